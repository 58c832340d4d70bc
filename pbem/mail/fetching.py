"""Fetching mail. Each message is handed over to be stored before it is marked as read."""

import imaplib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pbem.files import MAIL_LIMIT
from pbem.mail.settings import TIMEOUT, MailTrouble, Server, explained, login_refused

Keep = Callable[[bytes, datetime], None]
"""Stores a message for good, with the time at which it reached the mailbox."""
TOO_LARGE = b"X-Pbem-Too-Large: yes\r\n"


def headers_only(start: bytes) -> bytes:
    """What is kept of a mail that is over the limit: enough to answer it."""
    head = start[:100_000].replace(b"\r\n", b"\n").split(b"\n\n")[0]
    return TOO_LARGE + head + b"\n\n"


def from_maildir(folder: Path, keep: Keep, since: datetime | None) -> None:
    """Fetch what is new, and what came `since` even if a person has opened it."""
    try:
        (folder / "cur").mkdir(exist_ok=True)
        opened = [
            p
            for p in (folder / "cur").iterdir()
            if since and p.stat().st_mtime >= since.timestamp()
        ]
        waiting = [path for path in (folder / "new").iterdir() if not path.name.startswith(".")]
        for path in sorted(waiting + opened, key=lambda path: (path.stat().st_mtime, path.name)):
            with path.open("rb") as file:
                raw = file.read(MAIL_LIMIT + 1)
            arrived = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            keep(headers_only(raw) if len(raw) > MAIL_LIMIT else raw, arrived)
            seen = "!2,S" if folder.drive else ":2,S"  # Windows allows no colon in a name.
            if path.parent.name == "new":
                path.replace(folder / "cur" / (path.name + seen))
    except OSError as error:
        raise MailTrouble(f"the Maildir {folder} cannot be read: {error}.") from None


@contextmanager
def imap_session(server: Server) -> Iterator[tuple[Any, dict[bytes, Any]]]:
    """A client that is logged in with the folder selected, and what the server says of it."""
    from imapclient import IMAPClient
    from imapclient.exceptions import LoginError

    secret, client = server.secret(), None
    try:
        tls = server.security == "tls"
        client = IMAPClient(
            server.host, server.port, ssl=tls, ssl_context=server.tls(), timeout=TIMEOUT
        )
        client.normalise_times = False
        if server.security == "starttls":
            client.starttls(server.tls())
        try:
            if server.uses_token:
                client.oauth2_login(server.user, secret)
            elif secret.isascii():
                client.login(server.user, secret)
            else:
                client.plain_login(server.user, secret)
        except imaplib.IMAP4.abort:
            raise
        except (LoginError, imaplib.IMAP4.error):
            raise login_refused(server) from None
        yield client, client.select_folder(server.folder)
    except (OSError, imaplib.IMAP4.error, UnicodeError) as error:
        raise explained(server, error) from None
    finally:
        if client:
            with suppress(OSError, imaplib.IMAP4.error):
                client.logout()


def from_imap(server: Server, keep: Keep, cursor: str) -> str:
    """Fetch what is unread, and what came since `cursor` even if a person has read it.

    Returns the cursor for next time.
    """
    with imap_session(server) as (client, folder):
        validity = f"{server.host}/{server.user}/{server.folder}/{folder[b'UIDVALIDITY']}"
        known, _, first_new = cursor.rpartition(" ")
        wanted = set(client.search("UNSEEN"))
        if known == validity:
            newer = client.search(["UID", f"{first_new}:*"])
            wanted.update(uid for uid in newer if uid >= int(first_new))
        for uid in sorted(wanted):
            about = client.fetch(uid, ["RFC822.SIZE", "INTERNALDATE"]).get(uid)
            if about is None:  # Deleted since the search.
                continue
            large = about[b"RFC822.SIZE"] > MAIL_LIMIT
            section = "[HEADER]" if large else "[]"
            fetched = client.fetch(uid, [f"BODY.PEEK{section}"]).get(uid, {})
            if raw := fetched.get(f"BODY{section}".encode()):
                keep(headers_only(raw) if large else raw, about[b"INTERNALDATE"])
                client.add_flags(uid, [b"\\Seen"])
        return f"{validity} {max(folder.get(b'UIDNEXT', 1), max(wanted, default=0) + 1)}"
