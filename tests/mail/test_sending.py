from datetime import UTC, datetime

import pytest

from pbem.home import Home
from pbem.mail import connection
from pbem.mail.composing import compose
from pbem.mail.sending import NotTaken, OutOfTime, Rejected, sender_for
from pbem.mail.settings import MailTrouble, Settings
from tests.mail.scripted import HANG_UP, TRICKLE, SmtpServer, serving


@pytest.fixture
def server():
    with serving(SmtpServer()) as server:
        yield server


@pytest.fixture
def settings(server, tmp_path):
    top = 'address = "judge@example.org"\nreferee = "referee@example.org"\n'
    (tmp_path / "mail.toml").write_text(top + server.settings)
    return Settings.of(Home(tmp_path))


def letter(to="usa@example.org", body="Filed.\n"):
    when = datetime(2027, 3, 1, tzinfo=UTC)
    return compose(sender="j@example.org", recipient=to, subject="", body=body, name="1", date=when)


def test_the_text_arrives_as_it_was_written(server, settings):
    with sender_for(settings) as send:
        send(mail := letter("a@bücher.example.", "From here on\n.\n..\nFrom there\n"))
    assert server.delivered == [(["a@xn--bcher-kva.example"], mail.data)]
    assert mail.data.endswith(b"\r\n\r\nFrom here on\r\n.\r\n..\r\nFrom there\r\n")


@pytest.mark.parametrize(
    ("machine", "said"),
    [
        ("judge.example.org", "judge.example.org"),
        ("Jörgs-PC.local", "xn--jrgs-pc-90a.local"),
        ("Jörgs PC.local", "[127.0.0.1]"),
        ("\udcf6.local", "[127.0.0.1]"),
        ("ПК", "[127.0.0.1]"),
    ],
)
def test_any_machine_can_say_hello(server, settings, monkeypatch, machine, said):
    monkeypatch.setattr("socket.getfqdn", lambda: machine)
    with sender_for(settings):
        assert server.commands == [f"ehlo {said}"]


def test_a_mailbox_with_accents_needs_a_server_that_takes_it(server, settings):
    with sender_for(settings) as send, pytest.raises(Rejected, match="only ASCII"):
        send(letter("jörg@example.org"))
    server.extensions.append("SMTPUTF8")
    with sender_for(settings) as send:
        send(letter("jörg@example.org"))
    assert server.delivered[0][0] == ["jörg@example.org"]


@pytest.mark.parametrize(
    ("step", "words", "for_good"),
    [
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", False),
        ("MAIL", "550 5.4.5 Daily user sending limit exceeded", False),
        (".", "554 5.2.0 STOREDRV.Submission.Exception", False),
        (".", "554 5.2.2 mailbox full", False),
        ("RCPT", "554 5.7.1 Relay access denied", False),
        ("RCPT", "552 Too many recipients", False),
        ("RCPT", "550 Hourly quota used up", False),
        ("MAIL", "553 Sender is not yours", False),
        ("MAIL", "530 5.7.0 Log in first", False),
        ("RCPT", "450 4.1.1 Unknown for now", False),
        ("RCPT", "421 4.7.0 Closing", False),
        ("RCPT", "550 5.1.1 No such user", True),
        ("RCPT", "556 5.1.10 Null MX", True),
        ("RCPT", "550 No such user", True),
        ("MAIL", "552 5.3.4 Message size exceeds fixed limit", True),
        ("MAIL", "552 Message size exceeds fixed limit", True),
        (".", "552 5.2.3 Too large", True),
    ],
)
def test_a_refusal_is_of_one_mail_and_final_only_if_it_blames_that_mail(
    server, settings, step, words, for_good
):
    with sender_for(settings) as send:
        server.refuse(step, words)
        with pytest.raises(Rejected, match=words) as refusal:
            send(letter())
        server.refuse("", "")
        send(letter("next@example.org"))
    assert refusal.value.for_good == for_good
    assert [to for to, _ in server.delivered] == [["next@example.org"]]


@pytest.mark.parametrize("fault", [TRICKLE, HANG_UP])
@pytest.mark.parametrize("step", ["RCPT", "."])
def test_a_mail_that_costs_the_connection_holds_up_no_other(
    server, settings, monkeypatch, step, fault
):
    server.refuse(step, fault, holding="usa@")
    with sender_for(settings) as send:
        with monkeypatch.context() as patch:
            patch.setattr(connection, "TIMEOUT", 0.3)
            with pytest.raises(NotTaken, match="broke off"):
                send(letter())
        send(letter("next@example.org"))
    assert [to for to, _ in server.delivered] == [["next@example.org"]]


@pytest.mark.parametrize("step", ["greeting", "EHLO"])
def test_a_server_that_trickles_from_the_start_is_given_up(server, settings, monkeypatch, step):
    monkeypatch.setattr(connection, "TIMEOUT", 0.3)
    server.refuse(step, TRICKLE)
    with pytest.raises(MailTrouble, match="no whole answer"), sender_for(settings):
        pass


def test_slow_failures_do_not_use_up_a_pass(server, settings, monkeypatch):
    monkeypatch.setattr(connection, "MOST_TIME_LOST", 0)
    server.refuse("RCPT", HANG_UP)
    with sender_for(settings) as send:
        for trouble in NotTaken, OutOfTime:
            with pytest.raises(trouble):
                send(letter())
