"""One pass of the unattended judge.

Workers that share a database take turns at the mailbox, so that mail is answered in order. They
mind the games and send the letters side by side.
"""

from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial

from filelock import FileLock, Timeout

from pbem.errors import PbemError, Refused, Unavailable
from pbem.home import Home
from pbem.judge import stale
from pbem.judge.core import post
from pbem.judge.core.office import Office
from pbem.mail import fetching
from pbem.mail.parts import all_text
from pbem.mail.settings import MailTrouble, Settings
from pbem.postroom import outbox, rounds, tournaments
from pbem.postroom.answering import Answer
from pbem.postroom.shift import Overran, SetAside, Shift, time_limit
from pbem.proof.encoding import from_timestamp, to_timestamp
from pbem.reports.documents import Notice
from pbem.store.database import Renew
from pbem.store.mailbag import IMAP_CURSOR, LAST_PASS, Mailbag
from pbem.store.models import InboxRow
from pbem.tournament.director import stale as stale_tournaments

News = Iterator[str | PbemError]
_TROUBLED_UNTIL = "troubled until"
_CLOCK_SLACK = timedelta(minutes=5)
_WAIT_FOR_MAILBOX = 120  # Seconds.


@contextmanager
def _mailbag(office: Office) -> Iterator[Mailbag]:
    with office.database.transaction(alone=False) as session:
        yield Mailbag(session)


def keep(office: Office, raw: bytes, arrived: datetime) -> None:
    with _mailbag(office) as bag:
        bag.receive(raw, to_timestamp(arrived))


@contextmanager
def between_passes(home: Home) -> Iterator[None]:
    """Keep this home from making a pass, or another, during the block."""
    home.make()
    try:
        with FileLock(home.path / "tick.lock", timeout=_WAIT_FOR_MAILBOX, mode=0o600):
            yield
    except Timeout:
        raise Refused("another pbem has been at this home's mail for minutes. Try later.") from None


def tick(office: Office, settings: Settings) -> News:
    """Tells what it does, and what goes wrong. No fault of one mail or game ends the pass."""
    with between_passes(office.home):
        shift = Shift(office)
        weather = yield from _read_mail(shift, settings)
        for name in shift.names():
            yield from _mind(shift, name, weather)
        yield from tournaments.mind_all(shift, weather, partial(_tell_referee, shift))
        yield from outbox.send_waiting(shift, settings)


def _read_mail(
    shift: Shift, settings: Settings
) -> Generator[str | PbemError, None, rounds.Weather]:
    with shift.database.claim("mailbox", _WAIT_FOR_MAILBOX) as renew:
        if not renew:
            yield Refused("another worker has been at the mailbox for minutes, so deadlines wait.")
            return rounds.Weather(None, None)
        if not shift.is_unused():
            _ = shift.key  # With a wrong one or none, good orders would be answered "not used".
        started, fetched = shift.now(), True
        try:
            _fetch(shift, settings, renew)
        except MailTrouble as trouble:
            fetched = False
            yield trouble
        for news in _answer_all(shift, settings):
            yield news
            renew()
        return _weather(shift, settings, fetched, started)


def _fetch(office: Office, settings: Settings, renew: Renew) -> None:
    def store(raw: bytes, arrived: datetime) -> None:
        keep(office, raw, arrived)
        renew()

    with _mailbag(office) as bag:
        last, cursor = bag.fact(LAST_PASS), bag.fact(IMAP_CURSOR)
    if settings.maildir:
        fetching.from_maildir(settings.maildir, store, from_timestamp(last) if last else None)
    if settings.imap:
        cursor = fetching.from_imap(settings.imap, store, cursor)
        with _mailbag(office) as bag:
            bag.remember(IMAP_CURSOR, cursor)


def _unanswered(office: Office) -> Iterator[InboxRow]:
    with _mailbag(office) as bag:
        numbers = bag.unanswered()
    for number in numbers:
        with _mailbag(office) as bag:
            row = bag.incoming(number)
        yield row


def _answer_all(office: Office, settings: Settings) -> News:
    # Any mail may show that this home is an old copy, so look at all before signing anything.
    for row in _unanswered(office):
        with suppress(Refused, RecursionError):
            shown = stale.checkpoints_in(all_text(row.raw))
            yield from stale.inspect(office, shown, despite=SetAside)
            yield from stale_tournaments.inspect(office, shown, despite=SetAside)
    for row in _unanswered(office):
        try:
            with time_limit():
                done = Answer(office, settings, row).give()
            yield f"mail {row.id}: {done}"
        except SetAside as aside:
            yield Refused(f"mail {row.id} is kept, since {aside}")
            continue
        except Unavailable:
            raise
        except Exception as error:  # One strange mail must not block those behind it.
            yield _tell_referee(office, f"Mail {row.id} cannot be read", error, row.digest, row.id)
        with _mailbag(office) as bag:
            bag.incoming(row.id or 0).answered = True


def _mind(shift: Shift, name: str, weather: rounds.Weather) -> News:
    with shift.database.claim(f"game {name}") as ours:
        if not ours or shift.is_aside(name):
            return
        try:
            try:
                with time_limit():
                    done = rounds.mind(shift, name, weather)
            except Overran:
                rounds.shelve(shift, name)
                raise
            if done:
                yield f"{name}: {done}"
        except SetAside as aside:
            yield aside
        except Unavailable:
            raise
        except Exception as error:  # One broken game must not hold up the others.
            yield _tell_referee(shift, f"{name} cannot go on", error, f"{name}/{shift.now():%F}")


def _tell_referee(
    office: Office, title: str, error: Exception, once: str, enclosure: int | None = None
) -> PbemError:
    plain = isinstance(error, PbemError | Overran)
    cause = str(error) if plain else f"pbem has a fault: {error!r}"
    letter = post.Letter(
        post.Letter.of(Notice("pbem", title, (cause,))).document, enclosure=enclosure
    )
    with _mailbag(office) as bag:
        post.post(bag, office.now(), post.REFEREE, f"[pbem] {title}", letter, once)
    return Refused(f"{title}: {cause}")


def _weather(office: Office, settings: Settings, fetched: bool, now: datetime) -> rounds.Weather:
    """Note this pass. A long gap since the last is an outage, or a jump of the clock."""
    margin = timedelta(hours=settings.outage_hours)
    with _mailbag(office) as bag:
        if fetched:
            last = from_timestamp(bag.fact(LAST_PASS)) if bag.fact(LAST_PASS) else None
            if last is None or not -_CLOCK_SLACK <= now - last <= margin:
                bag.remember(_TROUBLED_UNTIL, to_timestamp(now + margin))
            bag.remember(LAST_PASS, to_timestamp(now))
        until = bag.fact(_TROUBLED_UNTIL)
    return rounds.Weather(now if fetched else None, from_timestamp(until) if until else None)
