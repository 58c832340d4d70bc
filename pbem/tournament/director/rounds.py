"""Calling a round, drawing it, keeping it up to date, and closing the tournament."""

from datetime import UTC, date, datetime, time

from pbem.errors import Refused
from pbem.judge.play.relay import Relay, Wanted
from pbem.proof import beacon, chain
from pbem.proof.encoding import to_timestamp
from pbem.reports.documents import Notice
from pbem.text import listed, quoted, typewriter
from pbem.tournament import pairing, scoring, standings, words
from pbem.tournament.director import boards, games
from pbem.tournament.director.boards import HasPassed, News
from pbem.tournament.director.book import Book, Director, WrongClock
from pbem.tournament.entries import Call
from pbem.tournament.standings import Standings
from pbem.tournament.state import State


def moment(state: State, typed: str) -> str:
    """A date, meaning its last minute, or a date and a time; in the games' zone."""
    text = typewriter(typed).strip()
    try:
        when = (
            datetime.fromisoformat(text)
            if ":" in text
            else datetime.combine(date.fromisoformat(text), time(23, 59))
        )
        return to_timestamp(
            when.replace(tzinfo=when.tzinfo or words.zone_of(state)).astimezone(UTC)
        )
    except (ValueError, OverflowError):
        raise Refused(
            f'{quoted(typed)} is no date. Give 2027-01-31 or "2027-01-31 20:00".'
        ) from None


def call(director: Director, ends: str | None = None) -> None:
    """Close the field for the next round, unless it is closed already. With no beacon, draw it."""
    with director.book() as book:
        ledger, named = book.ledger, book.ledger.first.beacon
        if ledger.call:
            return
        number = named.round_for(book.now) if named else None
        if number and book.is_ahead_of_the_clock:  # The draw would wait for the log's own time.
            raise WrongClock(book.about_the_clock())
        if number and any(number <= (played.beacon_round or 0) for played in ledger.rounds):
            raise Refused(
                f"the draw would use the beacon's round {number}, which is known already. "
                "This machine's clock is behind: put it right."
            )
        book.append(Call(number, moment(ledger, ends) if ends else None))
        if notice := call_notice(book):
            book.send(ledger.called, notice.title, notice)
        else:
            _draw(book, None)


def call_notice(book: Book) -> Notice | None:
    """What players must hold before the beacon's round is due."""
    ledger = book.ledger
    if not (ledger.call and (number := ledger.call.beacon_round)):
        return None
    return book.notice(
        f"Round {len(ledger.rounds) + 1} is called",
        f"Its players are {listed(sorted(ledger.called))}.",
        f"It is drawn with round {number} of drand's beacon, which nobody can know until "
        f"{to_timestamp(beacon.due(number))}. If this reached you before then, the director cannot "
        "steer the draw. Keep it for `pbem audit DIR --against FILE`. If it came later, protest.",
    )


def draw_if_called(director: Director, relay: Relay | None = None) -> bool:
    """Raises `AwaitingRound` until the beacon's round is to be had. There is no other way."""
    with director.book() as book:
        called, notice = book.ledger.call, call_notice(book)
    if not (called and called.beacon_round and notice):
        return False
    advice = "Run `pbem tournament update` then."
    wanted = Wanted(called.beacon_round, notice, "the round is called", advice)
    signature = (relay or Relay()).signature(wanted, director.office.now())  # It may be slow.
    with director.book() as book:
        if book.ledger.call == called:
            _draw(book, signature)
    return True


def _draw(book: Book, signature: str | None) -> None:
    ledger, number = book.ledger, len(book.ledger.rounds) + 1
    book.append(draw := pairing.draw(ledger, chain.link(book.log.row.last_link, number), signature))
    notice = games.bye_notice(book)
    book.send(list(draw.byes), notice.title, notice)


def update(director: Director, has_passed: HasPassed, relay: Relay | None = None) -> News:
    """Do all that is due, short of calling a round. Doing it twice does no harm."""
    with director.book() as book:
        book.must_not_be_stopped()
        book.must_trust_the_clock()
        book.log.row.held = False
    if book.is_ahead_of_the_clock:
        yield f"Warning: {book.about_the_clock()}"
    if draw_if_called(director, relay):
        yield f"Round {len(director.ledger.rounds)} is drawn."
    yield from boards.tend_all(director, has_passed)


def finish(director: Director) -> Standings:
    with director.book() as book:
        ledger = book.ledger
        if not ledger.over:
            book.append(final := scoring.final_table(ledger))
            book.send(list(final.points), "Final standings", standings.of(ledger))
            won = f"First place: {listed(final.places[0])}."
            book.announce("The tournament is over", won, also=tuple(final.points))
        return standings.of(ledger)
