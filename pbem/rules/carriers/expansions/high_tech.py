"""X5: naval levels, which strengthen carriers and, once industry has them, make them cheaper."""

from collections.abc import Iterator, Sequence

from pbem.kit import Json, Table
from pbem.rules.carriers.bots.mind import Mind
from pbem.rules.carriers.core.expansion import Expansion
from pbem.rules.carriers.core.play import Done, Event, Impossible, Order, Play, Step, event
from pbem.rules.carriers.core.state import Power, State, add
from pbem.rules.carriers.core.units import Group, carriers_in
from pbem.rules.carriers.economy.shipyard import carrier_price, check_yard
from pbem.rules.carriers.movement import tracks
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words

TOP_LEVEL = 5
NAVAL, INDUSTRY = "naval_level", "industry_level"


@event("level_reached")
class LevelReached(Event):
    seat: str
    field: str
    level: int
    cost: int

    def apply(self, state: State) -> None:
        state.powers[self.seat].cash -= self.cost
        state.powers[self.seat].levels[self.field] = self.level


@event("refitted")
class Refitted(Event):
    seat: str
    number: int
    level: int
    cost: int

    def apply(self, state: State) -> None:
        state.powers[self.seat].cash -= self.cost
        state.powers[self.seat].carriers[self.number].level = self.level


def _level(state: State, seat: str, field: str) -> int:
    return state.powers[seat].levels.get(field, 0)


class HighTech(Expansion):
    power_keys = (NAVAL, INDUSTRY)
    carrier_keys = ("level",)

    def read_position(self, state: State, seat: str, table: Table) -> None:
        power, carriers = state.powers[seat], table.table("carriers")
        add(power.levels, NAVAL, table.number(NAVAL, most=TOP_LEVEL))
        add(power.levels, INDUSTRY, table.number(INDUSTRY, most=_level(state, seat, NAVAL)))
        for key in carriers:
            power.carriers[int(key)].level = carriers.table(key).number("level", most=TOP_LEVEL)

    def write_position(self, power: Power, table: Json) -> None:
        table |= power.levels
        for number, carrier in power.carriers.items():
            table["carriers"][str(number)]["level"] = carrier.level

    def fire_power(self, state: State, seat: str, force: Sequence[Group]) -> int:
        levels = sum(state.powers[seat].carriers[number].level for number in carriers_in(force))
        return levels * state.figures.fire_power_per_level

    def carrier_price(self, state: State, seat: str, price: int) -> int:
        level = _level(state, seat, INDUSTRY)
        return getattr(state.figures, f"carrier_price_at_level_{level}") if level else price

    def launched(self, play: Play, seat: str, number: int) -> None:
        if level := _level(play.state, seat, NAVAL):
            play.emit(Refitted(seat, number, level, 0))

    def plan(self, mind: Mind) -> Iterator[str]:
        naval, industry = (_level(mind.view, mind.seat, field) for field in (NAVAL, INDUSTRY))
        if mind.can_spare(3000) and mind.sometimes(40):
            yield "transfer naval level" if industry < naval else "research naval level"
        for number, carrier in sorted(mind.power.carriers.items()):
            if carrier.level + 1 < naval and mind.yards and mind.can_spare(2000):
                yield f"move carrier {number} to {mind.pick(mind.yards)}"
                yield f"refit carrier {number}"


class Advance(Order):
    when = Step.BUILD
    field: str

    def __str__(self) -> str:
        return "research naval level" if self.field == NAVAL else "transfer naval level"

    def play(self, play: Play, seat: str) -> Done:
        level, figures = _level(play.state, seat, self.field) + 1, play.figures
        if self.field == NAVAL:
            most, price = TOP_LEVEL, figures.naval_level_price
        else:
            most, price = _level(play.state, seat, NAVAL), figures.transfer_price
        if level > most:
            words = f"Your naval level is {most}, and there is no more to {str(self).split()[0]}."
            raise Impossible("X5", words)
        if play.tally[seat, self.field]:
            raise Impossible("X5", "You gain only one such level in a turn.")
        play.check_cash(seat, price, "X5", f"Level {level}")
        play.tally[seat, self.field] += 1
        play.emit(LevelReached(seat, self.field, level, price))
        cheaper = f" A carrier now costs you {carrier_price(play.state, seat):,}."
        return Done(f"Level {level}, for {price:,}.{cheaper * (self.field == INDUSTRY)}")


class Refit(Order):
    when = Step.BUILD
    number: int

    def __str__(self) -> str:
        return f"refit carrier {self.number}"

    def play(self, play: Play, seat: str) -> Done:
        state, carrier = play.state, play.carrier(seat, self.number, "X5")
        level, price = _level(state, seat, NAVAL), carrier_price(state, seat)
        if carrier.level >= level:
            raise Impossible("X5", f"It is at level {carrier.level}, and your navy at {level}.")
        check_yard(state, seat, carrier.at)
        play.check_cash(seat, price, "X5", "A refit")
        tracks.reveal(play, seat, self.number, "refit")
        play.emit(Refitted(seat, self.number, level, price))
        return Done(f"To level {level}, for {price:,}. It shows in {carrier.sea}.")


@verb("X5", "research naval level", about=("naval", "level"))
@verb("X5", "transfer naval level [to industry]")
def _advance(words: Words) -> Order:
    words.take("a")
    words.take("naval")
    words.expect("level", "technology")
    if words.verb == "transfer" and words.take("to"):
        words.expect("industry")
    return Advance(NAVAL if words.verb == "research" else INDUSTRY)


@verb("X5", "refit carrier N")
def _refit(words: Words) -> Order:
    return Refit(words.carrier())


EXPANSION = HighTech()
