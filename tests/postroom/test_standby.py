"""A standby's catch-up: the latest report in the mail's body, and the others out of its way."""

import io
import zipfile

import pytest

GMAIL_CLIPS_AT = 102_000


def take_over(room, *options):
    room.play().play().tick()
    join = room.join("usa", "standby", "--email", "standby@example.org", *options)
    room.past = room.referee("reseat", "cape", room.write(join)).out
    [letter] = [letter for letter in room.tick() if "The reports" in letter.subject]
    return letter


def read(room, text, status=0):
    key = room.key_file("standby")
    return room.player("standby", "read", room.write(text), "--key", key, status=status)


@pytest.mark.slow
@pytest.mark.parametrize("options", [(), ("--encrypt",)])
def test_the_mail_shows_the_latest_report_or_none(room, options):
    letter = take_over(room, *options)
    assert ("BEGIN PBEM REPORT" in letter.text) == bool(options)
    assert len(letter.text) < GMAIL_CLIPS_AT
    for whole in letter.raw, letter.text:
        shown = read(room, whole).out
        assert ("turn: 3" in shown, "turn: 2" in shown) == (True, False)
    for tenths in 2, 5, 9:
        assert read(room, letter.text[: len(letter.text) * tenths // 10], status=1).out == ""

    with zipfile.ZipFile(io.BytesIO(letter.files["earlier-reports.zip"])) as earlier:
        assert earlier.namelist() == ["report-000.txt", "report-001.txt"]
        old = read(room, earlier.read("report-001.txt"), status=None)
    assert ("turn: 2" in old.out, "WARNING" in old.err) == (True, True)


@pytest.mark.slow
def test_reports_for_a_forum_that_are_cut_or_split_never_pass_for_the_latest(room):
    take_over(room)
    fence = "-----BEGIN PBEM REPORT-----"
    _, latest, *earlier = (fence + block for block in room.past.split(fence))
    assert "turn: 3" in read(room, latest).out
    assert "WARNING" in read(room, "".join(earlier), status=None).err
    assert "turn: 3" in read(room, room.past[: len(room.past) // 2], status=None).out
    assert read(room, room.past[: len(latest) // 2], status=1).out == ""
