"""What players keep must open in every later release."""

import shutil
from pathlib import Path

import pytest

from pbem.api import Player, Referee, audit

FIXTURES = Path(__file__).parents[1] / "fixtures"
SIGNED, FIRST = FIXTURES / "signed-1", FIXTURES / "format-1"
NAMES = [
    "invitation.txt",
    "welcome.txt",
    "answer.txt",
    "receipt.json",
    "report.txt",
    "encrypted.txt",
]


@pytest.fixture
def axis(tmp_path):
    return Player(shutil.copytree(SIGNED / "home", tmp_path / "home"), SIGNED / "axis.key")


@pytest.mark.parametrize("name", NAMES)
def test_each_signed_document_is_read(axis, name):
    [reading] = axis.read(SIGNED / name)
    assert reading.notes[0].startswith("The referee signed")
    assert not any("WARNING" in note for note in reading.notes)


def test_a_home_and_a_dispute_are_audited(axis):
    verdict = audit(SIGNED / "export", player=axis)
    assert (verdict.passed, verdict.complete) == (True, True)
    assert "your report 1" in " ".join(verdict.text.split())
    assert "signed a false receipt" in audit(SIGNED / "dispute.txt").text


@pytest.mark.parametrize("name", ["receipt.txt", "report.txt", "report.json"])
def test_the_first_releases_memory_opens_and_its_documents_are_called_unchecked(tmp_path, name):
    usa = Player(shutil.copytree(FIRST / "home-usa", tmp_path / "home"), FIRST / "usa.key")
    [reading] = usa.read(FIRST / name)
    assert reading.notes[-1].startswith("UNCHECKED")
    assert "text" in reading.unchecked
    verdict = audit(FIRST / "export", player=usa, against=[FIRST / name])
    assert verdict.passed
    assert "are UNCHECKED" in verdict.json["notices"][0]


@pytest.mark.slow
@pytest.mark.parametrize("stored", ["format-1", "home-0005"])
def test_what_is_signed_today_of_an_older_game_raises_no_alarm(stored, tmp_path):
    referee = Referee(shutil.copytree(FIXTURES / stored / "referee", tmp_path / "referee"))
    usa, read = Player(tmp_path / "usa", FIXTURES / stored / "usa.key"), 0
    for game in referee.games():
        for turn in range(game.turn if game.holders.get("usa") == usa.public_key else 0):
            [reading] = usa.read(text := game.report("usa", turn).text)
            assert reading.text == text
            assert not any("WARNING" in note for note in reading.notes)
            read += 1
    assert read > 1
