"""A letter that cannot go holds up no other, and the referee finds out."""

import pytest

from pbem.mail import connection
from tests.mail.scripted import HANG_UP, SmtpServer, serving
from tests.postroom.mailroom import FRIDAY_NIGHT, REFEREE, Letter, mail_from

USA, AFRICA = "usa@example.org", "africa@example.org"
DAILY_LIMIT = "550 5.4.5 Daily user sending limit exceeded"


@pytest.fixture
def smtp(room):
    with serving(SmtpServer()) as server:
        room.settle(f"outage_hours = 200\n{server.settings}")
        yield server


def delivered(smtp, to):
    return [Letter(raw) for recipients, raw in smtp.delivered if recipients == [to]]


def with_photo(size):
    mail = mail_from("spy@example.org", "My cat")
    mail.add_attachment(bytes(size), "image", "jpeg", filename="cat.jpg")
    return mail


@pytest.mark.slow
def test_a_daily_limit_loses_nothing(room, smtp):
    smtp.refuse("DATA", DAILY_LIMIT)
    room.tick(FRIDAY_NIGHT, status=1)
    for _ in range(6):
        room.tick(hours=4, status=1)
    room.tick(status=1)  # No letter is due, and none could tell the referee.
    assert "to the referee cannot be sent" in room.news
    assert DAILY_LIMIT in room.referee("status", "cape").err
    assert "FAILED Not sent: 4 letters, 2 to you" in room.referee("mail", "test", status=1).out
    smtp.refuse("", "")
    room.tick(hours=4)
    assert [len(delivered(smtp, to)) for to in (USA, AFRICA, REFEREE)] == [1, 1, 2]
    assert room.referee("status").err == ""


@pytest.mark.slow
def test_a_refusal_that_never_lifts_is_given_up_in_a_few_days(room, smtp):
    smtp.refuse("RCPT", "554 5.7.1 Not for you", holding=USA)
    room.tick(FRIDAY_NIGHT, status=1)
    for _ in range(25):
        room.tick(hours=4, status=1)
    room.tick()
    assert "It is given up" in delivered(smtp, REFEREE)[-1].said
    listed = room.referee("mail", "outbox").out
    assert listed.startswith(f"failed   {USA}: [cape] Report 1 for usa (letter ")
    room.referee("mail", "outbox", listed.split("(letter ")[1].split(")")[0], "--clear")
    assert room.referee("status").err == ""


def test_a_forward_that_is_too_large_goes_without_the_mail(room, smtp):
    def answer(step, line):
        if step == "MAIL" and int(line.split("=")[1]) > 200_000:
            return "552 5.3.4 Message size exceeds fixed limit"
        return None

    smtp.answer = answer
    photo = room.deliver(with_photo(300_000))
    room.mail_orders("usa")
    [forward], [_] = delivered(smtp, REFEREE), delivered(smtp, USA)
    assert ("pbem mail inbox 1 --save mail.eml" in forward.said, forward.files) == (True, {})
    room.referee("mail", "inbox", "1", "--save", "mail.eml")
    assert (room.folder / "mail.eml").read_bytes() == bytes(photo)


@pytest.mark.slow
def test_a_large_letter_that_keeps_breaking_the_line_goes_bare(room, smtp, monkeypatch):
    monkeypatch.setattr(connection, "MOST_TIME_LOST", 0)
    smtp.refuse(".", HANG_UP, holding='filename="mail.eml"')
    room.deliver(with_photo(700_000))
    room.deliver(mail_from(USA, room.sign("usa")))
    room.tick(status=1)
    room.tick(status=1)
    assert len(delivered(smtp, USA)) == 1
    assert [room.tick(hours=1, status=status) for status in (1, 1, 0)] == [[]] * 3
    assert "--save" in delivered(smtp, REFEREE)[0].said


def test_a_bounce_of_a_letter_to_the_referee_shows_until_it_is_sent_again(room, smtp):
    room.send("spy@example.org", "Hello")
    name = delivered(smtp, REFEREE)[0].mail["Message-ID"]
    room.send("mailer-daemon@example.org", f"Failed: {name[:8]}{'0' * 16}{name[24:]}")  # Forged.
    room.deliver(mail_from("mailer-daemon@example.org", f"Failed: {name}"))
    room.tick(status=1)
    assert "it has bounced" in room.referee("status").err
    room.referee("mail", "outbox", "--retry")
    room.tick()
    assert [letter.subject for letter in delivered(smtp, REFEREE)] == ["[pbem] Mail for you"] * 2


def test_a_stranger_cannot_write_the_judges_reply(room, smtp):
    word = "=?utf-8?q?=0D=0ABcc=3A_victim=40example=2Eorg=0D=0A=0D=0ABuy?="
    room.deliver(f"From: spy@example.org\nMessage-ID: <{word}@example.org>\n\nHi".encode())
    room.deliver(f"From: {word}@example.org\nSubject: Hi\n\nHi".encode())
    room.tick()
    assert {to for [to], _ in smtp.delivered} == {REFEREE, "spy@example.org"}
    assert b"victim" not in delivered(smtp, "spy@example.org")[0].raw
