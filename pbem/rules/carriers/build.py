"""B10 and C3: building armies and navies, and where ships may be built."""

from collections.abc import Iterable
from dataclasses import dataclass

from pbem.rules.carriers.grammar import Words, counted, verb
from pbem.rules.carriers.play import (
    Done,
    Event,
    Impossible,
    Limit,
    Order,
    Play,
    Step,
    event,
    priced,
    within,
)
from pbem.rules.carriers.state import State, add, sets
from pbem.rules.carriers.weapons import WEAPONS, BuildWeapons
from pbem.rules.contract import Unreadable
from pbem.text import listed


@event("built")
class Built(Event):
    seat: str
    unit: str
    count: int
    zone: str
    cost: dict[str, int]

    def apply(self, state: State) -> None:
        power = state.powers[self.seat]
        power.pay(self.cost)
        add(power.navies if self.unit == "navy" else power.armies, self.zone, self.count)
        if self.unit == "navy":
            power.first_built.setdefault("navy", state.turn)


def barracks(state: State, seat: str) -> set[str]:
    """B10: armies appear at home or where the power has an army."""
    places = {*state.board.powers[seat].home, *state.powers[seat].armies}
    return {place for place in places & state.board.land if not state.is_lost(place, seat)}


def ports(state: State, territories: Iterable[str]) -> set[str]:
    return {sea for place in territories for sea in state.board.zones[place].ports}


def hindrance(state: State, seat: str, sea: str) -> str:
    """C3: why other powers' forces stop ships being built in this sea, if they do."""
    if rivals := [s for s, power in state.powers.items() if s != seat and sea in power.navies]:
        return f"Navies of {listed(rivals)} are in {sea}."
    if sea not in state.powers[seat].navies:
        for territory in state.board.coast(sea):
            if rivals := state.rivals_in(territory, seat):
                return (
                    f"Armies of {rivals[0]} in {territory} overlook {sea}. Sail a navy there first."
                )
    return ""


def check_slipway(state: State, seat: str, sea: str, seas: set[str], rule: str, whose: str) -> None:
    """Refuse a sea that is not among the builder's ports, or that C3 closes."""
    if sea not in seas:
        free = sorted(port for port in seas if not hindrance(state, seat, port))
        hint = f" Try {listed(free, 'or')}." if free else ""
        raise Impossible(rule, f"{sea} is not at {whose}.{hint}")
    if words := hindrance(state, seat, sea):
        raise Impossible("C3", words, contingent=True)


@dataclass(frozen=True, slots=True)
class BuildUnits(Order):
    when = Step.BUILD
    count: int | None
    unit: str
    zone: str

    def __str__(self) -> str:
        return f"build {counted(self.count, self.unit)} in {self.zone}"

    def _check_place(self, state: State, seat: str) -> None:
        places = barracks(state, seat)
        if self.unit == "navy":
            whose = "a port of your home or of a territory where you have an army"
            check_slipway(state, seat, self.zone, ports(state, places), "B10", whose)
        elif state.is_lost(self.zone, seat):
            words = f"{self.zone} is destroyed or holds another power's armies."
            raise Impossible("B10", words, contingent=self.zone not in state.destroyed)
        elif self.zone not in places:
            words = f"{self.zone} is not your home, and you have no army there. March one in first."
            raise Impossible("B10", words)

    def play(self, play: Play, seat: str) -> Done:
        self._check_place(play.state, seat)
        per_set, built = play.figures.units_per_set, play.tally[seat, "units"]
        already_supplied = -built % per_set
        supplied = already_supplied + play.state.powers[seat].sets * per_set
        count, cut = within(
            self.count,
            play.affordable(seat, "cash", play.figures.unit_price, "B10", f"One {self.unit}"),
            Limit(supplied, "B10", play.sets_in_hand(seat, f"Each {per_set} units or part")),
        )
        sets_needed = -((already_supplied - count) // per_set)
        cost = {"cash": count * play.figures.unit_price, **sets(sets_needed)}
        play.tally[seat, "units"] += count
        play.emit(Built(seat, self.unit, count, self.zone, cost))
        return Done(f"{counted(count, self.unit)}, for {priced(cost)}.", cut)


@verb("build", "build N armies in TERRITORY | N navies in SEA | N nukes | N lstars")
def _build(words: Words) -> Order:
    count = words.quantity() if words.at_number() or words.peek() in ("a", "an", "all") else 1
    unit = words.unit()
    if unit in WEAPONS:
        return BuildWeapons(count, unit)
    if unit == "carrier":
        raise Unreadable("write it in full: build carrier in SEA")
    if unit not in ("army", "navy"):
        raise Unreadable(f"this version of pbem has no {unit} units. Build armies or navies.")
    words.expect("in", "at")
    return BuildUnits(count, unit, words.sea() if unit == "navy" else words.territory())
