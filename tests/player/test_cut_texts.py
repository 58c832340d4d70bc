"""A text that is cut, split or out of order never passes for the latest report."""

import json
import shutil

import pytest

from pbem.api import Referee
from pbem.proof import dispatch
from pbem.proof.armour import blocks
from tests.player import lying


@pytest.fixture
def catch_up(club):
    """Reports 0, 1 and 2 of usa, encrypted, each by itself."""
    for _ in range(2):
        club.run("--force")
    text = Referee(club.home).game("cape").past_reports("usa")
    return [text[block.start : block.end] + "\n" for block in blocks(dispatch.LABEL, text)][::-1]


def read(club, text, *more, status=0):
    return club.player("usa", "read", club.write(text), "--key", "usa.key", *more, status=status)


def test_a_catch_up_gives_its_newest_report_or_says_that_it_lacks_it(club, catch_up):
    zero, one, two = catch_up
    for text in zero + one + two, two + one + zero:
        ran = read(club, text, "--json")
        assert (ran.json["turn"], "WARNING" in ran.err) == (2, False)
    assert "this is report 1, and not the latest. That is number 2" in read(club, zero + one).err
    clipped = read(club, zero + one + two[:2000] + "\n[Message clipped]", status=1)
    assert (clipped.out, "it is cut off" in clipped.err) == ("", True)
    assert "may be missing" in read(club, two + one[:2000]).err


@pytest.mark.slow
def test_so_does_one_of_the_last_release(club):
    old = []
    for _ in range(2):
        report = lying.unsigned(club.report_json("usa")) | {"text": "words"}
        old.append(lying.encrypted(json.dumps(report), club.referee_key, club.key("usa")))
        club.run("--force")
    assert "older than this game" in read(club, old[0], status=1).err
    shutil.rmtree(club.folder / "home-usa")  # So the game's age is unknown.
    assert read(club, old[1] + old[0], "--json").json["turn"] == 1
    assert "it is cut off" in read(club, old[0] + old[1][:900], status=1).err


@pytest.mark.slow
def test_a_plain_report_that_is_cut_anywhere_is_refused_or_called_unchecked(club):
    earlier, text = club.report("usa").out, club.play().report("usa").out
    for end in range(500, len(text) - 50, len(text) // 12):
        ran = read(club, text[:end], status=None)
        assert ran.status == 1 or "UNCHECKED" in ran.err
        assert "WARNING" in read(club, earlier + text[:end]).err
