"""What pbem tells people. Each document is both its JSON form and its template's variables."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from pbem.proof.encoding import Json
from pbem.proof.entries import Roll
from pbem.proof.seals import Opening
from pbem.rules.contract import AnyRuleset, Fate, Outcome, Rehearsal
from pbem.rules.runner import NumberedLines, read_orders


class Document(Protocol):
    kind: ClassVar[str]


@dataclass(frozen=True)
class Understood:
    line: int
    order: str


@dataclass(frozen=True)
class Review:
    """A file of orders as the judge reads it and, given a view, as it would play."""

    kind: ClassVar[str] = "check"
    orders: tuple[Understood, ...]
    dropped: tuple[Outcome, ...]
    rehearsal: Rehearsal | None
    failing: tuple[Outcome, ...] = field(default=())
    """The lines that must fail whatever the other seats do."""


def review(rules: AnyRuleset, view: Any, numbered: NumberedLines) -> Review:
    lines, dropped = read_orders(rules, view, numbered)
    rehearsal = None if view is None else rules.check(view, lines)
    outcomes = [o for scene in (rehearsal.scenes if rehearsal else ()) for o in scene.outcomes]
    played = {outcome.line for outcome in outcomes if outcome.fate is not Fate.SKIPPED}
    return Review(
        orders=tuple(Understood(line.number, str(line.order)) for line in lines),
        dropped=tuple(dropped),
        rehearsal=rehearsal,
        failing=tuple(o for o in outcomes if o.line not in played and not o.contingent),
    )


@dataclass(frozen=True)
class Invitation:
    kind: ClassVar[str] = "invitation"
    game: str
    name: str
    rules: str
    referee: str
    seats: tuple[str, ...]
    free_seats: tuple[str, ...]
    options: Json
    policies: Json
    given_position: bool
    block: str


@dataclass(frozen=True)
class Welcome:
    kind: ClassVar[str] = "welcome"
    game: str
    name: str
    seat: str
    key: str
    repeat: bool
    has_address: bool
    free_seats: tuple[str, ...]
    checkpoint: str


@dataclass(frozen=True)
class Receipt:
    kind: ClassVar[str] = "receipt"
    game: str
    name: str
    turn: int
    seat: str
    revision: int
    stands: bool
    standing_revision: int
    superseded: bool
    """It stood when it was filed, and no longer does."""
    replaces: int | None
    withdrawn: tuple[str, ...]
    review: Review
    entry: Json
    salt: str
    proof: str
    checkpoint: str


@dataclass(frozen=True)
class Played:
    """The turn that a report tells of."""

    caption: str
    missed: tuple[str, ...]
    forced: bool
    revision: int | None
    orders: tuple[Outcome, ...]
    events: tuple[Json, ...]
    seed: str
    shares: tuple[str, ...]
    rolls: tuple[Roll, ...]


@dataclass(frozen=True)
class NextTurn:
    turn: int
    caption: str
    due: tuple[str, ...]
    deadline: str | None
    local_deadline: str | None
    seen: str
    referee: str


@dataclass(frozen=True)
class Report:
    kind: ClassVar[str] = "report"
    game: str
    name: str
    rules: str
    referee: str
    turn: int
    seat: str | None
    played: Played | None
    view: Json
    briefing: Json
    result: Json | None
    next: NextTurn | None
    checkpoint: str
    openings: tuple[Opening, ...]


@dataclass(frozen=True)
class SeatStatus:
    seat: str
    key: str | None
    address: str | None
    due: bool
    revision: int | None


@dataclass(frozen=True)
class GameStatus:
    kind: ClassVar[str] = "status"
    game: str
    name: str
    rules: str
    phase: str
    turn: int
    caption: str
    deadline: str | None
    local_deadline: str | None
    ready: bool
    seats: tuple[SeatStatus, ...]
    result: Json | None
    entries: int


@dataclass(frozen=True)
class TrialStory:
    kind: ClassVar[str] = "trial"
    name: str
    rules: str
    orders: dict[str, list[Outcome]]
    events: tuple[Json, ...]
    veiled: tuple[Roll, ...]
    view: Json | None
    briefing: Json | None
    expectations: int
    failures: tuple[str, ...]
