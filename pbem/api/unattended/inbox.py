"""Mail that has come: kept first, and answered afterwards or else set aside."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from pbem.errors import Refused
from pbem.intake import old_copies
from pbem.judge.core import post
from pbem.judge.core.office import Office
from pbem.mail.fetching import Errand, Mailbox, Missed
from pbem.mail.maildir import Maildir
from pbem.proof.encoding import from_timestamp, to_timestamp
from pbem.reports.documents import Notice
from pbem.store.mailbag import IMAP_CURSOR, LAST_PASS, MAILBOX_TROUBLE, MAILDIR_CURSOR, Troubled

_TROUBLED_UNTIL = "troubled until"
_FAILING_SINCE = "mailbox failing since"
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

    # Fetching

    def errand(
        self,
        mailbox: Mailbox,
        keep: Callable[[bytes, datetime], None],
        miss: Callable[[Missed], None],
    ) -> Errand:
        errand = Errand(keep, miss, self._office.now())
        if not self._office.home.has_database:
            return errand
        with self._office.mailbag() as bag:
            cursor, read_to = bag.fact(_cursor_of(mailbox)), _moment(bag.fact(LAST_PASS))
            places = [mail for mail in bag.troubled() if mail.place.startswith(mailbox.name)]
        missed = {mail.place: from_timestamp(mail.arrived) for mail in places if not mail.answered}
        return replace(
            errand,
            read_to=read_to and min([read_to, *missed.values()]),
            cursor=cursor,
            missed=missed.keys(),
            dropped={mail.place for mail in places if mail.answered},
        )

    def keep(self, raw: bytes, arrived: datetime) -> None:
        with self._office.mailbag() as bag:
            bag.receive(raw, to_timestamp(arrived))

    def stand_in_for(self, missed: Missed) -> StoredMail:
        """Give a number to a message that is still in the mailbox, to list or drop it by."""
        arrived = to_timestamp(missed.arrived or self._office.now())
        with self._office.mailbag() as bag:
            number = bag.stand_in(missed.place, missed.headers, arrived, missed.cause)
        return self.mail(number)

    def note_fetch(self, mailbox: Mailbox, cursor: str, found: Collection[str]) -> None:
        """What was missed at the places `found` has since been fetched, or deleted."""
        with self._office.mailbag() as bag:
            bag.remember(_cursor_of(mailbox), cursor)
            for mail in bag.troubled() if found else ():
                if mail.place in found:
                    row = bag.incoming(mail.id)
                    row.answered, row.trouble = True, ""

    def note_pass(self, read_until: datetime, outage: timedelta) -> datetime | None:
        """Returns when the doubt ends that follows an outage, or a jump of the clock."""
        with self._office.mailbag() as bag:
            last = _moment(bag.fact(LAST_PASS))
            if last is None or not -_CLOCK_SLACK <= read_until - last <= outage:
                bag.remember(_TROUBLED_UNTIL, to_timestamp(read_until + outage))
            bag.remember(LAST_PASS, to_timestamp(read_until))
            bag.forget(MAILBOX_TROUBLE, _FAILING_SINCE)
            return _moment(bag.fact(_TROUBLED_UNTIL))

    def note_failure(self, cause: str) -> timedelta:
        """For a pass that could not read the mail. Returns for how long that has been so."""
        now = self._office.now()
        with self._office.mailbag() as bag:
            since = min(now, _moment(bag.fact(_FAILING_SINCE)) or now)
            bag.remember(_FAILING_SINCE, to_timestamp(since))
            bag.remember(MAILBOX_TROUBLE, cause)
        return now - since

    # Answering

    def unanswered(self) -> list[int]:
        """The numbers of those that are not set aside, oldest first."""
        with self._office.mailbag() as bag:
            return bag.unanswered()

    def aside(self) -> list[Troubled]:
        with self._office.mailbag() as bag:
            return bag.aside()

    def mail(self, number: int) -> StoredMail:
        with self._office.mailbag() as bag:
            row = bag.incoming(number)
        return StoredMail(number, row.digest, from_timestamp(row.arrived), row.raw)

    def stop_old_copies(self, text: str) -> list[Refused]:
        return [*old_copies.inspect(self._office, text, patient=False)]

    def mark_answered(self, number: int) -> None:
        with self._office.mailbag() as bag:
            bag.incoming(number).answered = True

    def set_aside(self, number: int, cause: str, sender: str) -> None:
        """The referee is told once for each mail."""
        title = f"Mail {number} is set aside"
        with self._office.mailbag() as bag:
            row = bag.incoming(number)
            row.trouble, row.sender = cause, sender
            again = "Each pass asks for it again" if row.place else "`--retry` tries it again"
            paragraphs = (
                f"It came at {row.arrived} from {sender or 'nobody known'} (unverified), and "
                f"cannot be read: {cause.removesuffix('.')}.",
                "Other mail goes on, but a turn that may lack its orders is held. See `pbem mail "
                f"inbox {number}`. {again}, and `--drop` gives it up.",
            )
            letter = post.Letter.of(Notice("pbem", title, paragraphs))
            letter = replace(letter, enclosure=None if row.place else number)
            post.post(bag, self._office.now(), post.REFEREE, f"[pbem] {title}", letter, row.digest)


def _cursor_of(mailbox: Mailbox) -> str:
    return f"{MAILDIR_CURSOR} {mailbox.name}" if isinstance(mailbox, Maildir) else IMAP_CURSOR


def _moment(fact: str) -> datetime | None:
    return from_timestamp(fact) if fact else None
