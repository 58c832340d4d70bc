"""B9 and C4: armies board and land, free, between a light sea and its coast."""

from dataclasses import dataclass

from pbem.rules.carriers import conquest, routes, tracks
from pbem.rules.carriers.grammar import Words, counted, verb
from pbem.rules.carriers.movement import present
from pbem.rules.carriers.play import (
    Done,
    Event,
    Impossible,
    Limit,
    Order,
    Play,
    Step,
    event,
    within,
)
from pbem.rules.carriers.state import State, add

Ship = str | int
"""The sea of the navies meant, or a carrier's number."""


@event("ferried")
class Ferried(Event):
    seat: str
    boarded: int  # Armies; below zero for a landing.
    territory: str
    sea: str
    carrier: int | None

    def apply(self, state: State) -> None:
        power = state.powers[self.seat]
        add(power.armies, self.territory, -self.boarded)
        if self.carrier is None:
            add(power.armies, self.sea, self.boarded)
        else:
            add(power.carriers[self.carrier].cargo, "army", self.boarded)


@dataclass(frozen=True, slots=True)
class _Hold:
    sea: str
    aboard: int
    berths: int
    rule: str


def _named(ship: Ship) -> str:
    return f"carrier {ship}" if isinstance(ship, int) else ship


def _hold(play: Play, seat: str, ship: Ship, territory: str) -> _Hold:
    """The ships meant, which must lie off the territory."""
    power, board = play.state.powers[seat], play.board
    if isinstance(ship, str):
        navies, _ = within(None, present(play, seat, "navy", ship))
        if territory not in board.coast(ship):
            raise Impossible("B9", f"{territory} is not the coast of a light sea {ship}.")
        return _Hold(ship, power.armies.get(ship, 0), navies * play.figures.armies_per_navy, "B9")
    carrier = play.carrier(seat, ship, "C4")
    if territory not in board.coast(carrier.at):
        words = f"Carrier {ship} is in {carrier.at}, not in a light sea off {territory}."
        if any(territory in board.coast(leg.start) for leg in carrier.legs):
            words += (
                " Carriers move before any other order of the stage, so it sails before your"
                " armies can use it. Load or land this turn, and move it next turn."
            )
        raise Impossible("C4", words)
    return _Hold(carrier.at, carrier.cargo.get("army", 0), play.figures.carrier_armies, "C4")


def _ferry(play: Play, seat: str, boarded: int, territory: str, ship: Ship, sea: str) -> None:
    if isinstance(ship, int):
        tracks.reveal(play, seat, ship, "cargo")
    play.emit(Ferried(seat, boarded, territory, sea, ship if isinstance(ship, int) else None))


@dataclass(frozen=True, slots=True)
class Embark(Order):
    when = Step.MOVE
    count: int | None
    territory: str
    ship: Ship

    def __str__(self) -> str:
        armies = counted(self.count, "army")
        return f"embark {armies} from {self.territory} onto {_named(self.ship)}"

    def play(self, play: Play, seat: str) -> Done:
        hold = _hold(play, seat, self.ship, self.territory)
        full = f"There is room for {counted(hold.berths, 'army')}, with {hold.aboard} aboard."
        count, cut = within(
            self.count,
            present(play, seat, "army", self.territory),
            Limit(hold.berths - hold.aboard, hold.rule, full),
        )
        _ferry(play, seat, count, self.territory, self.ship, hold.sea)
        return Done(f"{counted(count, 'army')} aboard in {hold.sea}.", cut)


@dataclass(frozen=True, slots=True)
class Land(Order):
    when = Step.MOVE
    count: int | None
    ship: Ship
    territory: str

    def __str__(self) -> str:
        return f"land {counted(self.count, 'army')} from {_named(self.ship)} in {self.territory}"

    def play(self, play: Play, seat: str) -> Done:
        hold = _hold(play, seat, self.ship, self.territory)
        aboard = Limit(hold.aboard, hold.rule, f"You have {counted(hold.aboard, 'army')} aboard.")
        count, cut = within(self.count, aboard)
        if play.state.is_lost(self.territory, seat):
            raise routes.blocked(play.state, seat, "B9", self.territory)
        _ferry(play, seat, -count, self.territory, self.ship, hold.sea)
        conquest.arrive(play, seat, self.territory)
        return Done(f"{counted(count, 'army')} ashore from {hold.sea}.", cut)


def _ship(words: Words) -> Ship:
    return words.carrier() if words.at_carrier() else words.sea()


def _armies_from(words: Words) -> int | None:
    count = words.quantity()
    words.unit("army")
    words.expect("from")
    return count


@verb("embark", "embark N armies from TERRITORY onto SEA | carrier N")
def _embark(words: Words) -> Order:
    count, territory = _armies_from(words), words.territory()
    words.expect("onto", "on", "to", "into")
    words.take("to")
    return Embark(count, territory, _ship(words))


@verb("land", "land N armies from SEA | carrier N in TERRITORY")
def _land(words: Words) -> Order:
    count, ship = _armies_from(words), _ship(words)
    words.expect("in", "at", "on", "into", "onto", "to")
    return Land(count, ship, words.territory())
