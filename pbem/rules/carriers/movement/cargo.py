"""B9 and C4: units board and land, free, between a light sea and its coast."""

from collections.abc import Mapping

from pbem.kit import Record, Unreadable
from pbem.rules.carriers.core.play import (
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
from pbem.rules.carriers.core.state import State, add
from pbem.rules.carriers.core.units import KINDS, SHIPS, Unit, counted
from pbem.rules.carriers.movement import routes, tracks
from pbem.rules.carriers.movement.unit_moves import check_airfield, present
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words
from pbem.rules.carriers.victory import conquest

Ship = str | int
"""The sea of the navies meant, or a carrier's number."""


@event("ferried")
class Ferried(Event):
    sparse = ("unit",)
    seat: str
    boarded: int  # Below zero for a landing.
    territory: str
    sea: str
    carrier: int | None
    unit: str = ""  # Armies, unless it says.

    def apply(self, state: State) -> None:
        power, kind = state.powers[self.seat], self.unit or "army"
        power.place(kind, self.territory, -self.boarded)
        if self.carrier is None:
            power.place(kind, self.sea, self.boarded)
        else:
            add(power.carriers[self.carrier].cargo, kind, self.boarded)


def room_for(state: State, cargo: Mapping[str, int], unit: Unit) -> int:
    """C4: a carrier has 16 spaces, of which armies and tanks may fill 2."""
    figures, units = state.figures, state.options.units
    filled = {kind: count * units[kind].spaces for kind, count in cargo.items()}
    spaces = figures.carrier_spaces - sum(filled.values())
    if not unit.aircraft:
        troops = sum(n for kind, n in filled.items() if not units[kind].aircraft)
        spaces = min(spaces, figures.carrier_armies - troops)
    return spaces // unit.spaces


class _Hold(Record):
    sea: str
    aboard: int
    room: int
    rule: str


def _named(ship: Ship) -> str:
    return f"carrier {ship}" if isinstance(ship, int) else ship


def _hold(play: Play, seat: str, ship: Ship, territory: str, kind: str) -> _Hold:
    """The ships meant, which must lie off the territory."""
    power, board = play.state.powers[seat], play.board
    if isinstance(ship, str):
        navies, _ = within(None, present(play, seat, "navy", ship))
        if territory not in board.coast(ship):
            raise Impossible("B9", f"{territory} is not the coast of a light sea {ship}.")
        aboard = power.armies.get(ship, 0)
        return _Hold(ship, aboard, navies * play.figures.armies_per_navy - aboard, "B9")
    carrier = play.carrier(seat, ship, "C4")
    if territory not in board.coast(carrier.at):
        words = f"Carrier {ship} is in {carrier.at}, not in a light sea off {territory}."
        if any(territory in board.coast(leg.start) for leg in carrier.legs):
            words += (
                " Carriers move before any other order of the stage, so it sails before your"
                " armies can use it. Load or land this turn, and move it next turn."
            )
        raise Impossible("C4", words)
    room = room_for(play.state, carrier.cargo, play.units[kind])
    return _Hold(carrier.at, carrier.cargo.get(kind, 0), room, "C4")


def _ferry(play: Play, seat: str, order: "Embark | Land", boarded: int, sea: str) -> None:
    number = order.ship if isinstance(order.ship, int) else None
    if number:
        tracks.reveal(play, seat, number, "cargo")
    unit = "" if order.kind == "army" else order.kind
    play.emit(Ferried(seat, boarded, order.territory, sea, number, unit))


class Embark(Order):
    when = Step.MOVE
    count: int | None
    territory: str
    ship: Ship
    kind: str = "army"

    def __str__(self) -> str:
        units = counted(self.count, self.kind)
        return f"embark {units} from {self.territory} onto {_named(self.ship)}"

    def play(self, play: Play, seat: str) -> Done:
        hold = _hold(play, seat, self.ship, self.territory, self.kind)
        full = f"There is room for {counted(hold.room, self.kind)} more."
        count, cut = within(
            self.count,
            present(play, seat, self.kind, self.territory),
            Limit(hold.room, hold.rule, full),
        )
        _ferry(play, seat, self, count, hold.sea)
        return Done(f"{counted(count, self.kind)} aboard in {hold.sea}.", cut)


class Land(Order):
    when = Step.MOVE
    count: int | None
    ship: Ship
    territory: str
    kind: str = "army"

    def __str__(self) -> str:
        units = counted(self.count, self.kind)
        return f"land {units} from {_named(self.ship)} in {self.territory}"

    def play(self, play: Play, seat: str) -> Done:
        hold = _hold(play, seat, self.ship, self.territory, self.kind)
        words = f"You have {counted(hold.aboard, self.kind)} aboard."
        count, cut = within(self.count, Limit(hold.aboard, hold.rule, words))
        if play.state.is_lost(self.territory, seat):
            raise routes.blocked(play.state, seat, "B9", self.territory)
        if play.units[self.kind].fare is None:
            check_airfield(play.state, seat, self.territory)
        _ferry(play, seat, self, -count, hold.sea)
        conquest.arrive(play, seat, self.territory)
        return Done(f"{counted(count, self.kind)} ashore from {hold.sea}.", cut)


def _ship(words: Words, kind: str) -> Ship:
    if kind != "army" and not words.at_carrier():
        raise Unreadable(f"navies carry only armies. Name a carrier. Write: {words.usage}")
    return words.carrier() if words.at_carrier() else words.sea()


def _units_from(words: Words) -> tuple[int | None, str]:
    count, kind = words.quantity(), words.kind([kind for kind in KINDS if kind not in SHIPS])
    words.expect("from")
    return count, kind


@verb("C4", "embark COUNT UNIT from TERRITORY onto (SEA | carrier N)")
def _embark(words: Words) -> Order:
    (count, kind), territory = _units_from(words), words.territory()
    words.expect("onto", "on", "to", "into")
    words.take("to")
    return Embark(count, territory, _ship(words, kind), kind)


@verb("C4", "land COUNT UNIT from (SEA | carrier N) in TERRITORY")
def _land(words: Words) -> Order:
    count, kind = _units_from(words)
    ship = _ship(words, kind)
    words.expect("in", "at", "on", "into", "onto", "to")
    return Land(count, ship, words.territory(), kind)
