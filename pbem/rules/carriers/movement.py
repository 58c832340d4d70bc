"""B9: armies march or fly, and navies sail."""

from dataclasses import dataclass

from pbem.rules.carriers import conquest, prizes, routes
from pbem.rules.carriers.grammar import Words, clause, counted, verb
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
from pbem.rules.carriers.state import State, add


@event("moved")
class Moved(Event):
    seat: str
    how: str
    armies: int
    navies: int
    start: str
    route: tuple[str, ...]
    cost: dict[str, int]

    def apply(self, state: State) -> None:
        power = state.powers[self.seat]
        power.pay(self.cost)
        for held, count in (power.armies, self.armies), (power.navies, self.navies):
            add(held, self.start, -count)
            add(held, self.route[-1], count)


def present(play: Play, seat: str, kind: str, zone: str) -> Limit:
    power = play.state.powers[seat]
    count = (power.navies if kind == "navy" else power.armies).get(zone, 0)
    there = counted(count, kind) if count else f"no {kind}"
    return Limit(count, "B9", f"You have {there} in {zone}.")


def move_armies(
    play: Play, seat: str, how: str, wanted: int | None, start: str, route: list[str]
) -> Done:
    figures = play.figures
    fuel = "oil" if how == "airlift" else "grain"
    each = figures.airlift_oil if how == "airlift" else figures.march_grain * len(route)
    count, cut = within(
        wanted,
        present(play, seat, "army", start),
        play.affordable(seat, fuel, each, "B9", "Each army"),
    )
    cost = {fuel: count * each}
    play.emit(Moved(seat, how, count, 0, start, tuple(route), cost))
    conquest.arrive(play, seat, route[-1])
    return Done(f"{counted(count, 'army')} to {routes.charted(route)}, for {priced(cost)}.", cut)


def move_navies(
    play: Play,
    seat: str,
    how: str,
    wanted: int | None,
    start: str,
    route: list[str],
    carrying: int | None = None,
) -> Done:
    power, berths = play.state.powers[seat], play.figures.armies_per_navy
    each = play.figures.sail_oil * len(route)
    count, cut = within(
        wanted,
        present(play, seat, "navy", start),
        play.affordable(seat, "oil", each, "B9", "Each navy"),
    )
    aboard = power.armies.get(start, 0)
    armies = min(aboard, count * berths, aboard if carrying is None else carrying)
    armies = max(armies, aboard - (power.navies[start] - count) * berths)  # None are left to swim.
    cost = {"oil": count * each}
    play.emit(Moved(seat, how, armies, count, start, tuple(route), cost))
    prizes.salvage(play, seat, route[-1])
    ships = counted(count, "navy") + (f" with {counted(armies, 'army')}" if armies else "")
    return Done(f"{ships} to {routes.charted(route)}, for {priced(cost)}.", cut)


@dataclass(frozen=True, slots=True)
class March(Order):
    when = Step.MOVE
    count: int | None
    start: str
    goal: str
    via: tuple[str, ...]

    def __str__(self) -> str:
        armies = counted(self.count, "army")
        return f"march {armies} from {self.start} to {self.goal}{clause('via', self.via)}"

    def play(self, play: Play, seat: str) -> Done:
        within(self.count, present(play, seat, "army", self.start))
        route = routes.plot(play.state, seat, "B9", (self.start, *self.via, self.goal))
        return move_armies(play, seat, "march", self.count, self.start, route)


@dataclass(frozen=True, slots=True)
class Airlift(Order):
    when = Step.MOVE
    count: int | None
    start: str
    goal: str

    def __str__(self) -> str:
        return f"airlift {counted(self.count, 'army')} from {self.start} to {self.goal}"

    def play(self, play: Play, seat: str) -> Done:
        if self.start == self.goal:
            raise Impossible("B9", f"It starts and ends in {self.start}. Name somewhere else.")
        if play.state.is_lost(self.goal, seat):
            raise routes.blocked(play.state, seat, "B9", self.goal)
        return move_armies(play, seat, "airlift", self.count, self.start, [self.goal])


@dataclass(frozen=True, slots=True)
class Sail(Order):
    when = Step.MOVE
    count: int | None
    start: str
    goal: str
    via: tuple[str, ...]
    carrying: int | None

    def __str__(self) -> str:
        cargo = "" if self.carrying is None else f" with {counted(self.carrying, 'army')}"
        navies = counted(self.count, "navy")
        return f"sail {navies} from {self.start} to {self.goal}{clause('via', self.via)}{cargo}"

    def play(self, play: Play, seat: str) -> Done:
        within(self.count, present(play, seat, "navy", self.start))
        route = routes.plot(play.state, seat, "B9", (self.start, *self.via, self.goal))
        return move_navies(play, seat, "sail", self.count, self.start, route, self.carrying)


def _journey(words: Words, kind: str) -> tuple[int | None, str, str]:
    place = words.sea if kind == "navy" else words.territory
    count = words.quantity()
    words.unit(kind)
    words.expect("from")
    start = place()
    words.expect("to", "into")
    return count, start, place()


@verb("march", "march N armies from TERRITORY to TERRITORY [via TERRITORY, ...]")
def _march(words: Words) -> Order:
    journey = _journey(words, "army")
    return March(*journey, words.several(words.territory) if words.take("via") else ())


@verb("airlift", "airlift N armies from TERRITORY to TERRITORY")
def _airlift(words: Words) -> Order:
    return Airlift(*_journey(words, "army"))


@verb("sail", "sail N navies from SEA to SEA [via SEA, ...] [with N armies]")
def _sail(words: Words) -> Order:
    if words.at_carrier():
        words.usage = "move carrier 1 to SEA"
    journey = _journey(words, "navy")
    via: tuple[str, ...] = ()
    carrying = None
    for keyword in words.clauses("via", "with"):
        if keyword == "via":
            via = words.several(words.sea)
        else:
            carrying = 0 if words.take("no") else words.number(least=0)
            words.unit("army")
    return Sail(*journey, via, carrying)
