"""What one turn's entries and a seat's openings come to.

The judge writes a report with this, and a player's pbem works it out again.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from pbem.proof.encoding import Json, from_json
from pbem.proof.entries import (
    End,
    Entry,
    Event,
    Extension,
    Lock,
    Orders,
    Roll,
    Rollback,
    Seal,
    Seed,
    Turn,
)
from pbem.proof.notices import notice
from pbem.proof.requests import CONCEDE, DRAW, rollback_vote
from pbem.proof.seals import Opening
from pbem.reports.documents import Played
from pbem.rules.results import SeatSecrets, interleave, seat_label

T = TypeVar("T")


def all_of(entries: Iterable[Entry], shape: type[T]) -> list[T]:
    return [entry.data for entry in entries if isinstance(entry.data, shape)]


def locked_orders(entries: Sequence[Entry], seat: str | None) -> Entry | None:
    """The `orders` entry that was played for a seat."""
    locked = [lock.orders.get(seat or "") for lock in all_of(entries, Lock)]
    return next((e for e in entries if e.n in locked and isinstance(e.data, Orders)), None)


def played(
    entries: Sequence[Entry], seat: str | None, openings: Mapping[int, Opening], caption: str
) -> Played | None:
    """`openings` are the seat's own, by entry."""
    if not all_of(entries, Seed):
        return None
    [opened], [lock], [seed] = all_of(entries, Turn), all_of(entries, Lock), all_of(entries, Seed)
    secrets, filed = SeatSecrets([], []), locked_orders(entries, seat)
    for entry in entries:
        if isinstance(entry.data, Seal) and seat and entry.data.label == seat_label(seat):
            secrets = from_json(openings[entry.n].value, SeatSecrets)
    events = interleave(all_of(entries, Event), secrets.events)
    return Played(
        caption=caption,
        missed=tuple(due for due in opened.due if due not in lock.orders),
        forced=lock.forced,
        revision=all_of([filed], Orders)[0].revision if filed else None,
        orders=tuple(sorted(secrets.orders, key=lambda outcome: outcome.line)),
        events=tuple({**event.flat(), "secret": secret} for event, secret in events),
        seed=seed.seed,
        shares=tuple(sorted(seed.shares)),
        beacon_round=lock.beacon_round,
        rolls=tuple(all_of(entries, Roll)),
    )


def votes_behind(entry: Entry) -> dict[str, Json]:
    """By seat, the signed votes on which an ending or a rollback rests."""
    match entry.data:
        case End(votes=votes) | Rollback(consents=votes):
            return votes
    return {}


def motion_of(entry: Entry) -> str:
    if isinstance(entry.data, Rollback):
        return rollback_vote(entry.data.to)
    return DRAW if all_of([entry], End)[0].result.get("ending") == DRAW else CONCEDE


def notices(entries: Iterable[Entry]) -> tuple[str, ...]:
    return tuple(filter(None, map(notice, entries)))


def past_notices(entries: Iterable[Entry]) -> tuple[str, ...]:
    """Once a turn is closed, its deadline is no news."""
    return notices(entry for entry in entries if not isinstance(entry.data, Extension))
