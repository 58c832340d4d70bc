"""Only this machine's own clock can say that a player held a lock before its round."""

from datetime import timedelta
from email.utils import format_datetime

import pytest

from pbem.errors import Refused
from pbem.home import Home
from pbem.player import reading
from tests.judge.beacon_game import DUE
from tests.judge.beacon_game import locked as locked
from tests.player import lying

EARLY, LATE = DUE - timedelta(minutes=1), DUE + timedelta(minutes=1)


def notes(room, text, now, seat="usa"):
    [read] = reading.read(Home(room.folder / f"home-{seat}"), text.encode(), None, now)
    return " ".join(read.notes)


def test_a_notice_read_in_time_is_remembered_and_a_typed_received_line_is_not(locked):
    notice = locked.notice.out
    for now in EARLY, LATE:
        assert "You held this lock, of turn 1," in notes(locked, notice, now)
    post = f"Received: by mx.example.org; {format_datetime(EARLY)}\n\n{notice}"
    typed = notes(locked, post, LATE, "africa")
    assert ("You held" in typed, "Anyone can type such a line" in typed) == (False, True)
    assert "WARNING: this lock" in notes(locked, notice, LATE, "africa")


@pytest.mark.slow
def test_one_turns_notice_over_anothers_proof_is_refused(locked):
    fields, key = lying.inside(locked.notice.out), locked.referee_key
    with pytest.raises(Refused, match="tells of turn 2, and proves the lock of 1"):
        notes(locked, lying.as_text(fields | {"turn": 2}, key), EARLY)
    old = lying.without_signature(locked.notice.out).replace("turn 1", "turn 2")
    assert "this lock, of turn 1," in notes(locked, old, EARLY)
    for path, false in lying.alterations(fields, 3):
        try:
            data = lying.as_json(false, key).encode()
            [read] = reading.read(Home(locked.folder / "home-usa"), data, None, EARLY)
        except Refused:
            continue
        assert lying.is_named(path, read.unchecked), path
