"""Everything that is true of a game between two events."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from pbem.rules.carriers.board import RESOURCES, Board, Company, world
from pbem.rules.carriers.options import Figures, Options

STAGES = ("pay", "produce", "sell", "attack", "move", "build", "buy")
BID_STAGES = STAGES[2:]
STORES = (*RESOURCES, "nukes", "lstars")
STARTING_PRICE = 500

Cost = Mapping[str, int]
"""An amount of "cash" and of any of the stores."""


def sets(count: int) -> dict[str, int]:
    return dict.fromkeys(RESOURCES, count) if count else {}


def add(counts: dict[str, int], key: str, change: int) -> None:
    """Change a count in a table that leaves out its zeros."""
    if total := counts.get(key, 0) + change:
        counts[key] = total
    else:
        counts.pop(key, None)


@dataclass(frozen=True, slots=True)
class Leg:
    """One move of a carrier: the seas that it entered from `start`."""

    stage: Literal["attack", "move"]
    start: str
    seas: tuple[str, ...]
    returned: bool = False


@dataclass(frozen=True, slots=True)
class Sighting:
    turn: int
    sea: str


@dataclass(slots=True)
class Carrier:
    hull: int
    """Names its track in the log. A carrier's number is reused; a hull's never is."""
    sea: str | None  # None only in the view of someone from whom it is hidden.
    hidden: bool = False
    derelict: bool = False
    name: str = ""
    cargo: dict[str, int] = field(default_factory=dict)
    legs: tuple[Leg, ...] = ()
    last_seen: Sighting | None = None

    @property
    def shows(self) -> bool:
        """C6, C13: only a revealed carrier with a crew blocks, blockades or defends."""
        return not (self.hidden or self.derelict)

    @property
    def at(self) -> str:
        """Its sea, for rules that only ask of carriers that they can see."""
        if self.sea is None:
            raise LookupError(f"hull {self.hull} is hidden")
        return self.sea


@dataclass(frozen=True, slots=True)
class Target:
    kind: str
    number: int = 0  # A particular carrier.

    def __str__(self) -> str:
        return f"{self.kind} {self.number}" if self.number else self.kind


@dataclass(frozen=True, slots=True)
class Support:
    territory: str
    armies: int | None = None  # None is all of them.

    def __str__(self) -> str:
        return f"{self.armies} from {self.territory}" if self.armies else self.territory


@dataclass(frozen=True, slots=True)
class Stance:
    """B7: a defender's standing choices."""

    answer: str = "fight"
    target: Target | None = None
    support: tuple[Support, ...] = ()
    join: bool = False
    aircraft: bool = False

    def __str__(self) -> str:
        words = [
            self.answer,
            self.target and f"target {self.target}",
            self.support and f"support {', '.join(map(str, self.support))}",
            self.join and "join",
            self.aircraft and "aircraft",
        ]
        return " ".join(str(word) for word in words if word)


@dataclass(slots=True)
class Power:
    cash: int = 0
    loans: int = 0
    stores: dict[str, int] = field(default_factory=lambda: dict.fromkeys(STORES, 0))
    armies: dict[str, int] = field(default_factory=dict)  # Those in a sea are aboard navies.
    navies: dict[str, int] = field(default_factory=dict)
    companies: list[Company] = field(default_factory=list)
    carriers: dict[int, Carrier] = field(default_factory=dict)
    first_built: dict[str, int] = field(default_factory=dict)  # "navy", "nuke", "lstar": turn.
    fallen_turn: int | None = None
    captured: list[str] = field(default_factory=list)
    stances: dict[str, Stance] = field(default_factory=dict)

    @property
    def stands(self) -> bool:
        return self.fallen_turn is None

    @property
    def sets(self) -> int:
        return min(self.stores[resource] for resource in RESOURCES)

    @property
    def units(self) -> int:
        """Armies and navies, cargo included."""
        aboard = sum(sum(carrier.cargo.values()) for carrier in self.carriers.values())
        return sum(self.armies.values()) + sum(self.navies.values()) + aboard

    def holds(self, item: str) -> int:
        return self.cash if item == "cash" else self.stores[item]

    def pay(self, cost: Cost) -> None:
        for item, amount in cost.items():
            if item == "cash":
                self.cash -= amount
            else:
                self.stores[item] -= amount

    def carriers_showing(self, sea: str) -> list[int]:
        return sorted(n for n, ship in self.carriers.items() if ship.shows and ship.sea == sea)

    def shows_in(self, zone: str) -> bool:
        return (
            zone in self.armies
            or zone in self.navies
            or any(ship.sea == zone and ship.shows for ship in self.carriers.values())
        )


@dataclass(slots=True)
class Track:
    """C6: the turns for which a hull's route and position have been sealed."""

    first: int
    last: int | None = None  # Set when a sale or a ruling ends it unopened.

    def until(self, turn: int) -> int:
        """Its last sealed turn, if it is still being sealed in `turn`."""
        return turn if self.last is None else self.last


@dataclass(frozen=True, slots=True)
class Result:
    ending: str
    winners: tuple[str, ...]
    scores: dict[str, int]


@dataclass(slots=True)
class State:
    options: Options
    turn: int
    stage: str  # Where the turn starts: "pay", but for a given position.
    prices: dict[str, int]
    destroyed: list[str]
    powers: dict[str, Power]  # In alphabetical order of seat, as every tie is settled.
    hulls: int = 0
    tracks: dict[int, Track] = field(default_factory=dict)
    result: Result | None = None

    @property
    def board(self) -> Board:
        return world()

    @property
    def figures(self) -> Figures:
        return self.options.figures

    @property
    def standing(self) -> list[str]:
        return [seat for seat, power in self.powers.items() if power.stands]

    def gives_orders(self, seat: str) -> bool:
        """C13: a fallen power commands its carriers for one more turn."""
        power = self.powers[seat]
        if power.fallen_turn is None:
            return True
        return self.turn <= power.fallen_turn + 1 and bool(power.carriers)

    def store_limit(self, seat: str) -> int:
        """B4: a full store for the power, and one for each that it has captured."""
        return self.figures.store_limit * (1 + len(self.powers[seat].captured))

    def rivals_in(self, zone: str, seat: str) -> list[str]:
        """The other powers that show in a zone."""
        return [s for s, power in self.powers.items() if s != seat and power.shows_in(zone)]

    def closed_to(self, seat: str) -> set[str]:
        """B9, C5: where this power may not go. Dark seas are shared."""
        closed = set(self.destroyed)
        for other, power in self.powers.items():
            if other != seat:
                closed.update(power.armies, power.navies)
                closed.update(ship.at for ship in power.carriers.values() if ship.shows)
        board = self.board
        return {zone for zone in closed if zone in board.land or zone in board.light_seas}

    def is_lost(self, territory: str, seat: str) -> bool:
        """B13: destroyed, or with another power's armies in it."""
        return territory in self.destroyed or bool(self.rivals_in(territory, seat))

    def is_foreign(self, territory: str, seat: str) -> bool:
        """B11, B12: lost, or a standing rival's home in which this power has no army."""
        if territory in self.powers[seat].armies:
            return False
        owner = self.board.home_of.get(territory, seat)
        rival_home = owner != seat and owner in self.powers and self.powers[owner].stands
        return rival_home or self.is_lost(territory, seat)

    def launch(self, seat: str, number: int, carrier: Carrier) -> None:
        """Put a carrier with a new hull into a power's service, and begin its track."""
        self.powers[seat].carriers[number] = carrier
        self.hulls = carrier.hull
        self.tracks[carrier.hull] = Track(self.turn)

    def strike_off(self, seat: str, number: int) -> Carrier:
        """The number is free again, and the next carrier to bear it starts with no stance."""
        self.powers[seat].stances.pop(f"carrier {number}", None)
        return self.powers[seat].carriers.pop(number)
