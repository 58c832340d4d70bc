"""Mail that has come: kept first, and answered afterwards."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from pbem.errors import Refused
from pbem.intake import old_copies
from pbem.judge.core.office import Office
from pbem.judge.play.unattended import MailCoverage
from pbem.proof.encoding import from_timestamp, to_timestamp
from pbem.store.mailbag import IMAP_CURSOR, LAST_PASS

_TROUBLED_UNTIL = "troubled until"
_CLOCK_SLACK = timedelta(minutes=5)


@dataclass(frozen=True)
class StoredMail:
    number: int
    digest: str
    arrived: datetime
    raw: bytes


class Inbox:
    def __init__(self, office: Office):
        self._office = office

    def keep(self, raw: bytes, arrived: datetime) -> None:
        with self._office.mailbag() as bag:
            bag.receive(raw, to_timestamp(arrived))

    def unanswered(self) -> Iterator[StoredMail]:
        """Oldest first, and one at a time, since a mail may be large."""
        with self._office.mailbag() as bag:
            numbers = bag.unanswered()
        for number in numbers:
            with self._office.mailbag() as bag:
                row = bag.incoming(number)
            yield StoredMail(number, row.digest, from_timestamp(row.arrived), row.raw)

    def mark_answered(self, mail: StoredMail) -> None:
        with self._office.mailbag() as bag:
            bag.incoming(mail.number).answered = True

    def stop_old_copies(self, text: str) -> list[Refused]:
        return [*old_copies.inspect(self._office, text, patient=False)]

    def imap_cursor(self) -> str:
        with self._office.mailbag() as bag:
            return bag.fact(IMAP_CURSOR)

    def move_imap_cursor(self, cursor: str) -> None:
        with self._office.mailbag() as bag:
            bag.remember(IMAP_CURSOR, cursor)

    def last_pass(self) -> datetime | None:
        with self._office.mailbag() as bag:
            return _moment(bag.fact(LAST_PASS))

    def note_pass(self, read_until: datetime | None, outage: timedelta) -> MailCoverage:
        """A gap longer than `outage` since the last is an outage, or a jump of the clock."""
        with self._office.mailbag() as bag:
            if read_until:
                last = _moment(bag.fact(LAST_PASS))
                if last is None or not -_CLOCK_SLACK <= read_until - last <= outage:
                    bag.remember(_TROUBLED_UNTIL, to_timestamp(read_until + outage))
                bag.remember(LAST_PASS, to_timestamp(read_until))
            return MailCoverage(read_until, _moment(bag.fact(_TROUBLED_UNTIL)))


def _moment(fact: str) -> datetime | None:
    return from_timestamp(fact) if fact else None
