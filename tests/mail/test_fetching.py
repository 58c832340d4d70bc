"""What holds for any mailbox, and then what can go wrong with each kind."""

import os
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from pbem.home import Home
from pbem.mail import connection
from pbem.mail.fetching import Errand
from pbem.mail.imap import Imap
from pbem.mail.maildir import Maildir
from pbem.mail.settings import MailTrouble, Settings
from tests.mail.scripted import HANG_UP, TRICKLE, ImapServer, serving

NOW, DAY = datetime(2027, 3, 1, 12, tzinfo=UTC), timedelta(days=1)


class Reader:
    """Makes passes, and remembers between them what the judge would."""

    def __init__(self, mailbox, deliver):
        self.mailbox, self.deliver, self.kept, self.missed = mailbox, deliver, [], []
        self.errand = Errand(lambda raw, _: self.kept.append(raw), self.missed.append, NOW)

    def recall(self, **facts):
        self.errand = replace(self.errand, **facts)

    def fetch(self):
        self.kept.clear()
        self.missed.clear()
        self.fetched = self.mailbox.fetch(self.errand)
        places = {missed.place for missed in self.missed}
        self.recall(cursor=self.fetched.cursor, read_to=NOW, missed=places)
        return list(self.kept)


@pytest.fixture
def server():
    with serving(ImapServer()) as server:
        yield server


@pytest.fixture
def imap(server, tmp_path):
    (tmp_path / "mail.toml").write_text(server.settings)
    return Reader(Imap(Settings.of(Home(tmp_path)).imap), server.deliver)


@pytest.fixture
def maildir(tmp_path):
    def deliver(raw, arrived, seen=False):
        path = tmp_path / (f"cur/{raw.hex()}!2,S" if seen else f"new/{raw.hex()}")
        path.write_bytes(raw)
        os.utime(path, (arrived.timestamp(),) * 2)
        return path

    for name in "new", "cur":
        (tmp_path / name).mkdir()
    return Reader(Maildir(tmp_path), deliver)


@pytest.fixture(params=["imap", "maildir"])
def either(request):
    return request.getfixturevalue(request.param)


def test_a_first_look_passes_over_old_and_opened_mail_for_good(either):
    either.deliver(b"old", NOW - 365 * DAY)
    either.deliver(b"opened", NOW, seen=True)
    either.deliver(b"a join", NOW - 20 * DAY)
    assert (either.fetch(), either.fetched.passed_over) == ([b"a join"], 2)
    assert (either.fetch(), either.fetched.passed_over) == ([], 0)


def test_mail_is_not_old_for_having_waited_out_an_outage(either):
    either.recall(read_to=NOW - 100 * DAY)
    either.deliver(b"unread", NOW - 99 * DAY)
    either.deliver(b"opened", NOW - 98 * DAY, seen=True)
    assert either.fetch() == [b"unread", b"opened"]


def test_opened_mail_that_is_moved_in_from_spam_is_fetched_once(either):
    either.deliver(b"first", NOW)
    either.fetch()
    either.deliver(b"orders", NOW - 3 * DAY, seen=True)
    assert [either.fetch(), either.fetch()] == [[b"orders"], []]


def test_mail_that_could_not_be_stored_stays_unread(either):
    either.deliver(b"orders", NOW)
    with pytest.raises(ZeroDivisionError):
        either.mailbox.fetch(replace(either.errand, keep=lambda *_: 1 / 0))
    assert either.fetch() == [b"orders"]


def test_a_trial_marks_nothing(either):
    either.deliver(b"old", NOW - 365 * DAY)
    either.deliver(b"orders", NOW)
    either.mailbox.fetch(replace(either.errand, marks=False))
    assert (either.fetch(), either.fetched.passed_over) == ([b"orders"], 1)


@pytest.mark.parametrize("seen", [False, True])
@pytest.mark.parametrize("fault", ["NO", "NIL", "nothing", "nonsense", HANG_UP, TRICKLE])
def test_a_message_that_will_not_come_is_named_and_asked_for_again(imap, monkeypatch, fault, seen):
    if fault == TRICKLE:
        monkeypatch.setattr(connection, "TIMEOUT", 0.5)
    imap.deliver(b"first", NOW)
    imap.fetch()
    stuck = imap.deliver(b"From: usa@example.org\n\norders", NOW, fault=fault, seen=seen)
    imap.deliver(b"behind it", NOW)
    assert imap.fetch() == [b"behind it"]
    [missed] = imap.missed
    assert (missed.arrived, missed.headers) == (NOW, b"From: usa@example.org\n\n")
    assert "will not hand over its message 2" in missed.cause
    stuck.fault = ""
    assert (imap.fetch(), imap.missed) == ([stuck.raw], [])


def test_a_dropped_message_is_not_asked_for(imap, server):
    imap.deliver(b"bad", NOW, fault="NO")
    imap.fetch()
    imap.recall(dropped=imap.errand.missed, missed=())
    assert (imap.fetch(), imap.missed, server.downloads) == ([], [], [1])


def test_slow_failures_end_a_pass_and_go_last_in_the_next(imap, monkeypatch):
    monkeypatch.setattr(connection, "MOST_TIME_LOST", 0)
    imap.deliver(b"bad", NOW, fault=HANG_UP)
    imap.deliver(b"good", NOW)
    with pytest.raises(MailTrouble, match="too slow"):
        imap.fetch()
    imap.recall(missed={imap.missed[0].place})
    assert imap.fetch() == [b"good"]


def test_opened_mail_is_fetched_after_the_folder_is_renumbered(imap, server):
    imap.deliver(b"old", NOW - 365 * DAY, seen=True)
    imap.fetch()
    imap.deliver(b"orders", NOW, seen=True)
    server.renumber()
    assert [imap.fetch(), imap.fetch()] == [[b"orders"], []]


def test_with_no_uidnext_nothing_is_downloaded_twice(imap, server):
    server.gives_uidnext = False
    imap.deliver(b"opened", NOW, seen=True)
    imap.deliver(b"orders", NOW)
    assert [imap.fetch() for _ in range(4)] == [[b"orders"], [], [], []]


@pytest.mark.parametrize("first_new", [2, 1])  # 1 is what it stored with no UIDNEXT.
def test_a_cursor_of_an_earlier_release_holds(imap, first_new):
    imap.deliver(b"old", NOW - 365 * DAY, seen=True)
    imap.deliver(b"orders", NOW, seen=True)
    imap.recall(cursor=f"127.0.0.1/judge/INBOX/1 {first_new}", read_to=NOW)
    assert (imap.fetch(), imap.fetched.cursor) == ([b"orders"], "127.0.0.1/judge/INBOX/1 3")


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("step", ["greeting", "LOGIN", "SELECT", "SEARCH"])
def test_a_server_that_trickles_is_given_up(imap, server, monkeypatch, step):
    monkeypatch.setattr(connection, "TIMEOUT", 0.3)
    server.faults[step] = TRICKLE
    with pytest.raises(MailTrouble, match="no whole answer"):
        imap.fetch()


def test_mail_that_cannot_be_marked_holds_up_no_other(imap, server):
    server.faults["STORE"] = "TAG NO over quota"
    imap.deliver(b"one", NOW)
    imap.deliver(b"two", NOW)
    assert (imap.fetch(), imap.missed) == ([b"one", b"two"], [])


@pytest.mark.skipif(os.name == "nt", reason="needs pipes and links")
@pytest.mark.parametrize("make", ["mkdir", "mkfifo", "symlink"])
def test_a_file_that_cannot_be_read_is_named_and_holds_up_no_other(maildir, tmp_path, make):
    getattr(os, make)(*["nowhere"] * (make == "symlink"), tmp_path / "new" / "odd")
    maildir.recall(cursor="\n")
    maildir.deliver(b"orders", NOW)
    assert maildir.fetch() == [b"orders"]
    assert ["odd in the Maildir" in missed.cause for missed in maildir.missed] == [True]


def test_a_file_that_a_mail_program_moves_during_the_pass_is_still_fetched(maildir, tmp_path):
    def keep(raw, _):
        maildir.kept.append(raw)
        with suppress(FileNotFoundError):
            second.rename(tmp_path / "cur" / "opened!2,S")

    maildir.fetch()
    maildir.deliver(b"one", NOW - DAY)
    second = maildir.deliver(b"two", NOW)
    maildir.recall(keep=keep)
    assert set(maildir.fetch()) == {b"one", b"two"}
