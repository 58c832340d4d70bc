"""What every kind of mailbox has in common. Each message is stored before it is marked as read."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from pbem.files import MAIL_LIMIT

TOO_LARGE = b"X-Pbem-Too-Large: yes\r\n"
OLDEST = timedelta(days=30)
"""Mail that had lain this long when the judge first saw the mailbox is not for the judge."""
_TELL_OF_THE_SENDER = (
    *("from", "return-path", "message-id", "subject"),
    *("auto-submitted", "precedence", "list-id", "x-autoreply", "x-autorespond"),
)


@dataclass(frozen=True)
class Missed:
    """A message that is in the mailbox, and cannot be had."""

    place: str
    cause: str
    arrived: datetime | None = None
    headers: bytes = b""


@dataclass(frozen=True)
class Errand:
    """What a mailbox is told of earlier passes, and where it hands over what it finds."""

    keep: Callable[[bytes, datetime], None]
    """Stores a message for good, with the time at which it reached the mailbox."""
    miss: Callable[[Missed], None]
    now: datetime
    read_to: datetime | None = None
    """All that came before this has been fetched. None before the first pass."""
    cursor: str = ""
    """What this mailbox returned last time."""
    missed: Collection[str] = ()
    """Places to try again."""
    dropped: Collection[str] = ()
    """Places that the referee has given up on."""
    marks: bool = True
    """False in a trial, which leaves the mailbox as it was."""

    @property
    def since(self) -> datetime:
        return min(self.now, self.read_to or self.now)  # The clock may have been put back.

    def is_old(self, arrived: datetime) -> bool:
        return arrived < self.since - OLDEST

    @property
    def opened_since(self) -> datetime | None:
        """With no cursor to go by, opened mail is fetched from here on. Clocks differ a little."""
        return self.read_to and self.since - timedelta(hours=1)


@dataclass(frozen=True)
class Fetched:
    cursor: str
    passed_over: int = 0
    """Messages that were old, or already opened, when the judge first looked."""


class Mailbox(Protocol):
    @property
    def name(self) -> str:
        """Each place in it begins with this."""

    @property
    def how_to_resubmit(self) -> str:
        """What makes a message that was passed over count as new."""

    def fetch(self, errand: Errand) -> Fetched:
        """Raises `MailTrouble` unless each waiting message has been either kept or missed."""


def within_limit(raw: bytes) -> bytes:
    return headers_only(raw) if len(raw) > MAIL_LIMIT else raw


def headers_only(start: bytes) -> bytes:
    """What is kept of a mail that is over the limit: enough to answer it."""
    return TOO_LARGE + _head(start) + b"\n\n"


def outline(raw: bytes, *only: str) -> bytes:
    """A few of a mail's headers, cut short, and nothing else: safe to read, whatever the mail."""
    found: dict[bytes, bytes] = {}
    for header in re.split(rb"\n(?![ \t])", _head(raw)):
        name = header.partition(b":")[0].lower()
        if name.decode("latin-1") in (only or _TELL_OF_THE_SENDER):
            found.setdefault(name, header[:500])
    return b"\n".join(found.values()) + b"\n\n"


def _head(raw: bytes) -> bytes:
    return raw[:100_000].replace(b"\r\n", b"\n").split(b"\n\n")[0]
