"""Fetching by IMAP. The cursor is the folder's name and UIDVALIDITY, and the first new UID."""

import imaplib
import socket
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from imapclient import IMAPClient

from pbem.files import MAIL_LIMIT
from pbem.mail.connection import Connection, Patience
from pbem.mail.fetching import Errand, Fetched, Missed, headers_only, within_limit
from pbem.mail.settings import TIMEOUT, MailTrouble, Server, explained, login_refused
from pbem.text import printable


class _Failed(Exception):
    """One command has failed. The next may not."""


class _Wire(imaplib.IMAP4):
    def __init__(self, connection: Connection):
        self._connection = connection
        super().__init__(connection.server.host, connection.server.port)

    def _create_socket(self, *_: object) -> socket.socket:
        return self._connection.open()


class _Client(IMAPClient):  # type: ignore[misc]
    def __init__(self, connection: Connection):
        self.connection, server = connection, connection.server
        super().__init__(server.host, server.port, ssl=server.security == "tls", timeout=TIMEOUT)
        self.normalise_times = False

    def _create_IMAP4(self) -> _Wire:  # noqa: N802
        return _Wire(self.connection)


class _Session:
    """A folder, opened again whenever a command has cost the connection."""

    def __init__(self, server: Server):
        self._server = server
        self._client: _Client | None
        self._client, self.folder = _select(server)

    @contextmanager
    def command(self, size: int = 0) -> Iterator[Any]:
        if self._client is None:
            self._client, folder = _select(self._server)
            if folder.get(b"UIDVALIDITY") != self.folder.get(b"UIDVALIDITY"):
                raise MailTrouble(f"the {self._server} has just renumbered its mail.")
        try:
            with self._client.connection.promptly(size):
                yield self._client
        except Exception as error:  # An odd answer makes IMAPClient raise all sorts.
            if type(error) is not imaplib.IMAP4.error:  # Anything but a plain NO.
                self._client.connection.close()
                self.close()
            raise _Failed(printable(str(error))[:300]) from None

    def search(self, *criteria: object) -> set[int]:
        with self.command() as client:
            return set(client.search(list(criteria)))

    def fetch(self, uid: int, *items: str, size: int = 0) -> dict[bytes, Any]:
        with self.command(size) as client:
            return dict(client.fetch(uid, items).get(uid, {}))

    def close(self) -> None:
        if client := self._client:
            with suppress(Exception), client.connection.promptly():
                client.logout()
            client.connection.close()
            with suppress(OSError):
                client.shutdown()
        self._client = None


def _select(server: Server) -> tuple[_Client, dict[bytes, Any]]:
    secret, connection = server.secret(), Connection(server)
    try:
        with connection.promptly():
            client = _Client(connection)
            if server.security == "starttls":
                client.starttls(server.tls())
            _log_in(client, server, secret)
            return client, client.select_folder(server.folder)
    except Exception as error:
        connection.close()
        raise (error if isinstance(error, MailTrouble) else explained(server, error)) from None


def _log_in(client: _Client, server: Server, secret: str) -> None:
    try:
        if server.uses_token:
            client.oauth2_login(server.user, secret)
        elif secret.isascii():
            client.login(server.user, secret)
        else:
            client.plain_login(server.user, secret)
    except imaplib.IMAP4.abort:
        raise
    except imaplib.IMAP4.error:
        raise login_refused(server) from None


@dataclass(frozen=True)
class Imap:
    server: Server
    how_to_resubmit = "mark it as unread"

    def __str__(self) -> str:
        return str(self.server)

    @property
    def name(self) -> str:
        return f"{self.server.host}/{self.server.user}/{self.server.folder}/"

    def fetch(self, errand: Errand) -> Fetched:
        """What is unread, and what is new even if a person has opened it."""
        with closing(_Session(self.server)) as session:
            try:
                return _Visit(self, session, errand).make()
            except _Failed as failure:
                raise explained(self.server, failure) from None


class _Visit:
    def __init__(self, mailbox: Imap, session: _Session, errand: Errand):
        self.mailbox, self.session, self.errand = mailbox, session, errand
        self.numbering = f"{mailbox.name}{session.folder.get(b'UIDVALIDITY')}"
        numbering, _, first_new = errand.cursor.rpartition(" ")
        self.first_new = int(first_new) if numbering == self.numbering else None
        self.passed_over = 0

    def make(self) -> Fetched:
        session, errand, patience = self.session, self.errand, Patience()
        following = session.folder.get(b"UIDNEXT") or max(session.search("ALL"), default=0) + 1
        unread, again = session.search("UNSEEN"), self._uids(errand.missed)
        wanted = (unread | self._recent() | again) - self._uids(errand.dropped)
        if self.first_new is None and errand.read_to is None:
            self.passed_over = max(session.folder.get(b"EXISTS", 0) - len(unread), 0)
        # Those that have failed before go last, or they could use up every pass.
        for uid in sorted(wanted, key=lambda uid: (uid in again, uid)):
            if not patience.is_spent:
                with suppress(_Failed), patience.lost_on_failure():
                    self._take(uid, is_unread=uid in unread)
            elif uid in again:
                self._miss(uid, "there was no time to try it again")
            else:
                raise MailTrouble(f"the {self.mailbox} is too slow. Its other mail waits.")
        return Fetched(f"{self.numbering} {following}", self.passed_over)

    def _uids(self, places: Collection[str]) -> set[int]:
        pairs = (place.rpartition(" ") for place in places)
        return {int(uid) for numbering, _, uid in pairs if numbering == self.numbering}

    def _recent(self) -> set[int]:
        # A cursor of 1 says nothing: earlier releases stored it if the server gave no UIDNEXT.
        if (first_new := self.first_new or 1) > 1:
            # "*" is the last message, even if that is below the range's start.
            return {uid for uid in self.session.search("UID", f"{first_new}:*") if uid >= first_new}
        if (since := self.errand.opened_since) is None:
            return set()
        # IMAP searches by the day, in the server's own time zone.
        return self.session.search("SINCE", (since - timedelta(days=1)).date())

    def _take(self, uid: int, *, is_unread: bool) -> None:
        errand, arrived = self.errand, None
        try:
            about = self.session.fetch(uid, "RFC822.SIZE", "INTERNALDATE")
            if not about and uid not in self.session.search("UID", uid):
                return  # Deleted since it was listed.
            arrived = about.get(b"INTERNALDATE")
            if self.first_new is None and arrived and is_unread and errand.is_old(arrived):
                self.passed_over += 1
            else:
                raw = self._body(uid, about.get(b"RFC822.SIZE"))
                errand.keep(raw, arrived or errand.since)
        except _Failed as failure:
            self._miss(uid, str(failure), arrived, self._headers(uid))
            raise
        if errand.marks and is_unread:  # If this fails it is fetched again, and known for a repeat.
            with self.session.command() as client:
                client.add_flags(uid, [b"\\Seen"])

    def _body(self, uid: int, size: object) -> bytes:
        known = size if isinstance(size, int) else MAIL_LIMIT
        if known > MAIL_LIMIT:
            return headers_only(self._section(uid, "[HEADER]"))
        return within_limit(self._section(uid, "[]", known))

    def _section(self, uid: int, section: str, size: int = 0) -> bytes:
        fetched = self.session.fetch(uid, f"BODY.PEEK{section}", size=size)
        if not isinstance(raw := fetched.get(f"BODY{section}".encode()), bytes) or not raw:
            raise _Failed("it sends nothing in its place")
        return raw

    def _headers(self, uid: int) -> bytes:
        """They tell whose turn to hold. Once is enough, if they can be had at all."""
        if f"{self.numbering} {uid}" not in self.errand.missed:
            with suppress(_Failed, MailTrouble):
                return self._section(uid, "[HEADER]")
        return b""

    def _miss(
        self, uid: int, cause: str, arrived: datetime | None = None, headers: bytes = b""
    ) -> None:
        words = f"the {self.mailbox} will not hand over its message {uid}: {cause}"
        self.errand.miss(Missed(f"{self.numbering} {uid}", words, arrived, headers))
