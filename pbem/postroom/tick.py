"""One pass of the unattended judge."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from filelock import FileLock, Timeout

from pbem.errors import PbemError, Refused, Unavailable
from pbem.judge import post, stale
from pbem.judge.office import Office
from pbem.mail import fetching
from pbem.mail.parts import all_text
from pbem.mail.settings import MailTrouble, Settings
from pbem.postroom import outbox, rounds
from pbem.postroom.answering import Answer
from pbem.proof.encoding import from_timestamp, to_timestamp
from pbem.reports.documents import Notice
from pbem.store.mailbag import IMAP_CURSOR, LAST_PASS, Mailbag
from pbem.store.models import InboxRow

News = Iterator[str | PbemError]
_TROUBLED_UNTIL = "troubled until"
_CLOCK_SLACK = timedelta(minutes=5)


def keep(office: Office, raw: bytes, arrived: datetime) -> None:
    with office.database.transaction() as session:
        Mailbag(session).receive(raw, to_timestamp(arrived))


def tick(office: Office, settings: Settings) -> News:
    """Tells what it does, and what goes wrong. No one fault ends the pass."""
    office.home.make()
    try:
        with FileLock(office.home.path / "tick.lock", timeout=120, mode=0o600):
            started, fetched = office.now(), True
            try:
                _fetch(office, settings)
            except MailTrouble as trouble:
                fetched = False
                yield trouble
            yield from _answer_all(office, settings)
            weather = _weather(office, settings, fetched, started)
            for name in office.names():
                try:
                    if done := rounds.mind(office, name, weather):
                        yield f"{name}: {done}"
                except Exception as error:  # One broken game must not hold up the others.
                    yield _tell_referee(
                        office, f"{name} cannot go on", error, f"{name}/{started:%F}"
                    )
            yield from outbox.send_waiting(office, settings)
    except Timeout:
        yield Refused(
            "another pbem has been at this home's mail for minutes. This pass is skipped."
        )


def _fetch(office: Office, settings: Settings) -> None:
    def store(raw: bytes, arrived: datetime) -> None:
        keep(office, raw, arrived)

    if settings.maildir:
        with office.database.transaction() as session:
            last = Mailbag(session).fact(LAST_PASS)
        fetching.from_maildir(settings.maildir, store, from_timestamp(last) if last else None)
    if settings.imap:
        with office.database.transaction() as session:
            cursor = Mailbag(session).fact(IMAP_CURSOR)
        cursor = fetching.from_imap(settings.imap, store, cursor)
        with office.database.transaction() as session:
            Mailbag(session).remember(IMAP_CURSOR, cursor)


def _unanswered(office: Office) -> Iterator[InboxRow]:
    with office.database.transaction() as session:
        numbers = Mailbag(session).unanswered()
    for number in numbers:
        with office.database.transaction() as session:
            row = Mailbag(session).incoming(number)
        yield row


def _answer_all(office: Office, settings: Settings) -> News:
    # Any mail may show that this home is an old copy, so look at all before signing anything.
    for row in _unanswered(office):
        with suppress(Refused, RecursionError):
            yield from stale.inspect(office, all_text(row.raw))
    for row in _unanswered(office):
        try:
            yield f"mail {row.id}: {Answer(office, settings, row).give()}"
        except Unavailable:
            raise
        except Exception as error:  # One strange mail must not block those behind it.
            yield _tell_referee(office, f"Mail {row.id} cannot be read", error, row.digest, row.id)
        with office.database.transaction() as session:
            Mailbag(session).incoming(row.id or 0).answered = True


def _tell_referee(
    office: Office, title: str, error: Exception, once: str, enclosure: int | None = None
) -> PbemError:
    cause = str(error) if isinstance(error, PbemError) else f"pbem has a fault: {error!r}"
    document = post.Letter.of(Notice("pbem", title, (cause,))).document
    with office.database.transaction() as session:
        letter = post.Letter(document, enclosure=enclosure)
        post.post(Mailbag(session), office.now(), post.REFEREE, f"[pbem] {title}", letter, once)
    return Refused(f"{title}: {cause}")


def _weather(office: Office, settings: Settings, fetched: bool, now: datetime) -> rounds.Weather:
    """Note this pass. A long gap since the last is an outage, or a jump of the clock."""
    margin = timedelta(hours=settings.outage_hours)
    with office.database.transaction() as session:
        bag = Mailbag(session)
        if fetched:
            last = from_timestamp(bag.fact(LAST_PASS)) if bag.fact(LAST_PASS) else None
            if last is None or not -_CLOCK_SLACK <= now - last <= margin:
                bag.remember(_TROUBLED_UNTIL, to_timestamp(now + margin))
            bag.remember(LAST_PASS, to_timestamp(now))
        until = bag.fact(_TROUBLED_UNTIL)
    return rounds.Weather(now if fetched else None, from_timestamp(until) if until else None)
