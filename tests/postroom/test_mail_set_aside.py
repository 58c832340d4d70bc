"""A mail that cannot be fetched or answered holds up no other, and defaults nobody in silence."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from pbem.api import Referee
from pbem.postroom import time_limit
from tests.databases import database  # noqa: F401
from tests.mail.scripted import ImapServer, serving
from tests.postroom import poison
from tests.postroom.mailroom import FRIDAY_NIGHT, REFEREE, mail_from

USA, HELD_UP = "usa@example.org", "[pbem] NOT USED: your mail is held up"


@pytest.fixture
def poisoned(room):
    with pytest.MonkeyPatch.context() as patch:
        poison.poison(patch.setattr)
        room.cure = patch.undo
        yield room


@pytest.fixture
def imap(room):
    with serving(ImapServer()) as server:
        room.settle(f"outage_hours = 200\n{server.settings}")
        room.tick()
        yield server


def told(letters):
    return [(letter.to, letter.subject) for letter in letters]


def doses(room):
    return len((room.folder / "doses").read_text())


@pytest.mark.skipif(not time_limit.has_alarm(), reason="it poisons only this process")
@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("fault in look", "pbem has a fault: KeyError"),
        pytest.param("fault in answer", "pbem has a fault: KeyError", marks=pytest.mark.slow),
        pytest.param("loop in look", "more than 2 seconds", marks=pytest.mark.slow),
        pytest.param("pattern in answer", "more than 2 seconds", marks=pytest.mark.slow),
    ],
)
def test_it_is_tried_once_and_both_its_sender_and_the_referee_hear(
    poisoned, monkeypatch, kind, cause
):
    room = poisoned
    monkeypatch.setattr(time_limit, "LONGEST_JOB", 2)
    bad = room.deliver(mail_from("spy@example.org", f"poison: {kind}"))
    room.deliver(mail_from(USA, room.sign("usa")))
    sender, referee, receipt = room.tick(status=1)
    assert told([sender, referee]) == [
        ("spy@example.org", HELD_UP),
        (REFEREE, "[pbem] Mail 1 is set aside"),
    ]
    assert (cause in referee.said, referee.files["mail.eml"]) == (True, bytes(bad))
    assert "OK" in receipt.subject
    assert cause in room.referee("mail", "inbox").out
    assert "Set aside unanswered: 1 mail" in room.referee("status").err
    assert "FAILED Set aside" in room.referee("mail", "test", status=1).out
    room.tick(FRIDAY_NIGHT)
    assert (room.turn, doses(room)) == (2, 1)


@pytest.mark.slow
def test_with_no_alarm_a_second_process_keeps_the_limit(room, monkeypatch):
    poison.in_each_new_process(room.folder, monkeypatch)
    monkeypatch.delattr("signal.SIGVTALRM", raising=False)  # As on Windows.
    monkeypatch.setattr(time_limit, "LONGEST_JOB", 8)
    for text in "poison: pattern in look", "poison: death in answer", "poison: fault in answer":
        room.deliver(mail_from("spy@example.org", text))
    room.deliver(mail_from(USA, room.sign("usa")))
    assert (USA, "[cape] Report 1 for usa") in told(room.tick(FRIDAY_NIGHT, status=1))
    assert room.report_json()["played"]["missed"] == ["africa"]
    causes = [mail.cause[:19] for mail in Referee(room.home).mail.inbox()]
    assert causes == ["it took more than 8", "pbem died while at ", "pbem has a fault: K"]


@pytest.mark.slow
@pytest.mark.skipif(not time_limit.has_alarm(), reason="with no alarm, no pass dies")
def test_a_mail_that_kills_the_judge_does_so_only_twice(empty_room, monkeypatch):
    room = empty_room
    room.now = datetime.now(UTC)
    room.found().seat_all().start()
    poison.in_each_new_process(room.folder, monkeypatch)
    room.deliver(mail_from("spy@example.org", "poison: death in answer"))
    room.deliver(mail_from(USA, room.sign("usa")))
    command = [sys.executable, "-m", "pbem", "tick", "--home", room.home]
    assert [subprocess.run(command).returncode for _ in range(4)] == [9, 9, 1, 0]
    assert room.log()[-1]["data"]["seat"] == "usa"
    assert "pbem died" in room.referee("mail", "inbox").out


def test_a_players_turn_is_held_until_the_mail_is_tried_again(poisoned):
    room = poisoned
    room.deliver(mail_from(USA, f"poison: fault in answer\n{room.sign('usa')}"))
    room.tick(status=1)
    [question] = room.tick(FRIDAY_NIGHT)
    assert (question.to, "mail 1 is set aside" in question.said) == (REFEREE, True)
    room.referee("mail", "inbox", "--retry")
    assert (room.tick(hours=1, status=1), room.turn) == ([], 1)
    room.cure()
    room.referee("mail", "inbox", "1", "--retry")
    assert "OK: usa" in room.tick(hours=1)[0].subject
    assert room.report_json()["played"]["missed"] == ["africa"]
    assert room.referee("status").err == ""


@pytest.mark.slow
def test_a_revision_that_is_set_aside_stops_an_early_run_until_it_is_dropped(poisoned):
    room = poisoned
    for seat in room.seats:
        room.mail_orders(seat)
    bad = room.deliver(mail_from("USA@example.org", "poison: fault in look", Return_Path="<x@y.z>"))
    room.tick(hours=2, status=1)
    assert room.turn == 1
    room.referee("mail", "inbox", "3", "--save", room.folder / "saved.eml")
    assert (room.folder / "saved.eml").read_bytes() == bytes(bad)
    assert room.referee("mail", "inbox", "--drop").out.startswith("dropped  mail 3")
    room.tick()
    assert (room.turn, room.referee("mail", "inbox").out) == (2, "No mail is set aside.\n")


@pytest.mark.slow
def test_it_holds_only_the_turn_in_which_it_came(poisoned):
    room = poisoned
    room.deliver(mail_from(USA, "poison: fault in look"))
    room.tick(status=1)
    room.tick(FRIDAY_NIGHT)
    assert "mail 1 is set aside" in room.run(status=1).err
    room.referee("run", "cape", "--turn", 1, "--force")
    room.tick()
    room.tick(days=7)
    assert room.turn == 3


@pytest.mark.slow
def test_a_player_who_sends_the_orders_again_needs_no_referee(poisoned):
    room = poisoned
    room.deliver(mail_from(USA, "poison: fault in look"))
    room.tick(status=1)
    room.tick(FRIDAY_NIGHT)
    room.now += timedelta(hours=1)
    room.mail_orders("usa")
    assert room.report_json()["played"]["missed"] == ["africa"]


@pytest.mark.parametrize(
    "words", ["inbox 7", "inbox --retry --drop", "inbox --save x", "inbox 7 --save x", "outbox 99"]
)
def test_a_wrong_number_or_option_is_refused(room, words):
    assert room.referee("mail", *words.split(), status=2).out == ""


@pytest.mark.slow
def test_a_strangers_message_that_imap_keeps_back_stops_no_game(room, imap):
    imap.deliver(mail_from("spy@example.org", "Hello"), room.now, fault="NO")
    imap.deliver(mail_from(USA, room.sign("usa")), room.now)
    assert "will not hand over its message 1" in room.referee("mail", "test", status=1).out
    assert (REFEREE, "[pbem] Mail 1 is set aside") in told(room.tick(status=1))
    assert REFEREE not in dict(told(room.tick(FRIDAY_NIGHT, status=1)))
    assert room.report_json()["played"]["missed"] == ["africa"]
    room.referee("mail", "inbox", "1", "--drop")
    room.tick()
    room.referee("mail", "test")


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("hides_headers", [False, True])
def test_orders_that_imap_keeps_back_hold_the_turn_until_they_come(room, imap, hides_headers):
    mail = mail_from(USA, room.sign("usa"))
    stuck = imap.deliver(mail, room.now, fault="NIL", seen=True, hides_headers=hides_headers)
    assert (REFEREE, "[cape] Turn 1 is held") in told(room.tick(FRIDAY_NIGHT, status=1))
    room.tick(days=3, status=1)
    imap.renumber()
    stuck.fault = ""
    room.tick(hours=1)
    assert room.report_json()["played"]["missed"] == ["africa"]
    assert room.referee("mail", "inbox").out == "No mail is set aside.\n"


@pytest.mark.slow
def test_the_referee_hears_daily_of_a_mailbox_that_stays_shut(room, imap):
    imap.faults["LOGIN"] = "TAG NO wrong"
    room.settle(f"outage_hours = 3\n{imap.settings}")
    room.deliver(mail_from(USA, room.sign("usa")))
    assert [letter.to for letter in room.tick(status=1)] == [USA]  # The Maildir still works.
    assert "refused the login" in room.referee("status").err
    assert [len(room.tick(hours=2, status=1)) for _ in range(3)] == [0, 1, 0]
    imap.faults.clear()
    room.tick()
    assert room.referee("status").err == ""


def test_a_first_pass_answers_no_old_mail_and_says_so(empty_room):
    room = empty_room
    room.deliver(mail_from("aunt@example.org", "Hello"), room.now - timedelta(days=365))
    assert "1 too old or already opened" in room.referee("mail", "test").out
    assert told(room.tick()) == [(REFEREE, "[pbem] Old mail is left alone")]
    assert room.tick() == []
