"""A home's mail: handing one in, and seeing to whatever is held up."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from pbem.errors import WrongUse
from pbem.judge.core import post
from pbem.judge.core.office import Office
from pbem.mail.fetching import within_limit
from pbem.proof.encoding import from_timestamp, to_timestamp
from pbem.store.mailbag import MAILBOX_TROUBLE, Mailbag, Troubled
from pbem.store.states import Delivery
from pbem.text import plural

_LONG_UNANSWERED = timedelta(hours=1)


@dataclass(frozen=True)
class AsideMail:
    """A mail that could not be fetched or answered."""

    number: int
    arrived: datetime
    sender: str
    """As the mail itself says. Empty if it is not known."""
    cause: str


@dataclass(frozen=True)
class UnsentLetter:
    number: int
    status: str
    """One of waiting, failed and dropped."""
    recipient: str
    """Empty for the referee."""
    subject: str
    attempts: int
    cause: str


class Mail:
    def __init__(self, office: Office):
        self._office = office

    def receive(self, raw: bytes) -> None:
        """Store a mail for good. The next pass answers it."""
        with self._office.mailbag() as bag:
            bag.receive(within_limit(raw), to_timestamp(self._office.now()))

    def inbox(self, *numbers: int, retry: bool = False, drop: bool = False) -> list[AsideMail]:
        """The mails that are set aside, or those named, which may also have been dropped.

        `retry` has the next pass answer them. `drop` gives them up, so that no turn waits.
        """
        _one_of(retry, drop)
        with self._office.database.transaction() as session:
            bag = Mailbag(session)
            chosen = _chosen(bag, numbers)
            for mail in chosen if retry or drop else ():
                row = bag.incoming(mail.id)
                row.answered = drop
                if retry and not row.place:  # One that has a place is still to be fetched.
                    row.trouble = ""
        return [AsideMail(m.id, from_timestamp(m.arrived), m.sender, m.trouble) for m in chosen]

    def original(self, number: int) -> bytes:
        """Any mail that has come, as it came. Of one that cannot be fetched, only its headers."""
        with self._office.mailbag() as bag:
            if not bag.has_mail(number):
                raise WrongUse(f"no mail has the number {number}.")
            return bag.incoming(number).raw

    def outbox(self, *numbers: int, retry: bool = False, drop: bool = False) -> list[UnsentLetter]:
        """The letters that have not gone, or those named. `retry` makes them due at once."""
        _one_of(retry, drop)
        with self._office.database.transaction() as session:
            rows = {r.id: r for r in Mailbag(session).outgoing(Delivery.WAITING, Delivery.FAILED)}
            _must_be_among(rows, numbers, "no unsent letter")
            chosen = [row for number, row in rows.items() if not numbers or number in numbers]
            for row in chosen if retry or drop else ():
                row.status, row.next_try = Delivery.WAITING if retry else Delivery.DROPPED, ""
        return [
            UnsentLetter(r.id or 0, r.status.value, r.recipient, r.subject, r.attempts, r.trouble)
            for r in chosen
        ]

    def troubles(self) -> list[str]:
        """A sentence for each way in which mail is held up, coming in or going out."""
        if not self._office.home.has_database:
            return []
        with self._office.mailbag() as bag:
            return [*_coming_in(bag, self._office.now()), *_going_out(bag)]


def _one_of(retry: bool, drop: bool) -> None:
    if retry and drop:
        raise WrongUse("mail can be tried again or dropped, but not both.")


def _must_be_among(known: Iterable[int | None], numbers: Iterable[int], none: str) -> None:
    if unknown := set(numbers).difference(known):
        raise WrongUse(f"{none} has the number {min(unknown)}. Give no number to list them.")


def _chosen(bag: Mailbag, numbers: tuple[int, ...]) -> list[Troubled]:
    troubled = bag.troubled()
    _must_be_among((mail.id for mail in troubled), numbers, "no mail that is set aside")
    return [mail for mail in troubled if mail.id in numbers] if numbers else bag.aside()


def _coming_in(bag: Mailbag, now: datetime) -> Iterable[str]:
    if cause := bag.fact(MAILBOX_TROUBLE):
        yield f"The last pass could not read the mail, so no turn runs: {cause}"
    if aside := bag.aside():
        yield f"Set aside unanswered: {plural(len(aside), 'mail')}. See `pbem mail inbox`."
    if (since := bag.unanswered_since()) and now - from_timestamp(since) > _LONG_UNANSWERED:
        yield f"Mail has lain unanswered since {since}. Run `pbem tick` to see why."


def _going_out(bag: Mailbag) -> Iterable[str]:
    # An answer that a stranger prompted is not worth the referee's time.
    stuck = [row for row in bag.stuck() if row.recipient == post.REFEREE or not row.prompted_by]
    if stuck:
        own = sum(row.recipient == post.REFEREE for row in stuck)
        count = plural(len(stuck), "letter") + f", {own:,} to you" * bool(own)
        yield f"Not sent: {count}. See `pbem mail outbox`. The last cause: {stuck[-1].trouble}"
