"""C1 to C3: building carriers."""

from itertools import islice

from pbem.kit import Unreadable, listed
from pbem.rules.carriers.core.play import (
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
from pbem.rules.carriers.core.state import Carrier, State, sets
from pbem.rules.carriers.economy.build import check_slipway, ports
from pbem.rules.carriers.orders.verbs import CARRIER, verb
from pbem.rules.carriers.orders.words import CONDITIONS, Words


@event("carrier_built")
class CarrierBuilt(Event):
    seat: str
    number: int
    hull: int
    sea: str
    name: str
    cost: dict[str, int]

    def apply(self, state: State) -> None:
        state.powers[self.seat].pay(self.cost)
        state.launch(self.seat, self.number, Carrier(self.hull, self.sea, name=self.name))


def still_needed(state: State, seat: str) -> list[str]:
    """C1: which of a nuke and a navy the power has not built in an earlier turn."""
    built = state.powers[seat].first_built
    return [kind for kind in ("nuke", "navy") if built.get(kind, state.turn) >= state.turn]


def free_numbers(state: State, seat: str, wanted: int = 1) -> list[int]:
    """C1: the lowest of the numbers 1 to 3 that are free, up to so many."""
    numbers = range(1, state.figures.most_carriers + 1)
    return list(islice((n for n in numbers if n not in state.powers[seat].carriers), wanted))


def yards(state: State, seat: str) -> set[str]:
    """C3: the ports of the power's home, and of the homes of powers that it has captured."""
    homes = [state.board.powers[owner].home for owner in (seat, *state.powers[seat].captured)]
    return ports(state, (p for home in homes for p in home if not state.is_lost(p, seat)))


def check_yard(state: State, seat: str, sea: str) -> None:
    check_slipway(state, seat, sea, yards(state, seat), "C3", f"a home port that {seat} holds")


def carrier_price(state: State, seat: str) -> int:
    """C2, unless an expansion has made it cheaper."""
    price = state.figures.carrier_price
    for plugged in state.options.plugged:
        price = plugged.carrier_price(state, seat, price)
    return price


class BuildCarriers(Order):
    when = Step.BUILD
    count: int
    sea: str
    name: str

    def __str__(self) -> str:
        what = "carrier" if self.count == 1 else f"{self.count} carriers"
        return f"build {what} in {self.sea}" + (f' named "{self.name}"' if self.name else "")

    def play(self, play: Play, seat: str) -> Done:
        state, price = play.state, carrier_price(play.state, seat)
        if missing := still_needed(state, seat):
            kinds = listed(f"a {kind}" for kind in missing)
            raise Impossible("C1", f"You must have built {kinds} in an earlier turn.")
        check_yard(state, seat, self.sea)
        numbers = free_numbers(state, seat, self.count)
        full = f"A power has at most {play.figures.most_carriers} carriers of its own."
        count, cut = within(
            self.count,
            Limit(len(numbers), "C1", full),
            play.affordable(seat, "cash", price, "C2", "A carrier"),
            Limit(state.powers[seat].sets, "C2", play.sets_in_hand(seat, "A carrier")),
        )
        for number in numbers[:count]:
            cost = {"cash": price, **sets(1)}
            play.emit(CarrierBuilt(seat, number, state.hulls + 1, self.sea, self.name, cost))
            for plugged in play.plugged:
                plugged.launched(play, seat, number)
        total = priced({"cash": count * price, **sets(count)})
        return Done(f"Number {listed(numbers[:count])}, for {total}.", cut)


class NameRunsOn(Unreadable):
    def __init__(self, as_one_name: Order):
        super().__init__('put the name in "double quotes", to tell it from a condition.')
        self.as_one_name = as_one_name


@verb("C1", 'build carrier in SEA [named "NAME"]', about=CARRIER, near=3)
def _build_carrier(words: Words) -> Order:
    count = words.number() if words.at_number() else 1
    words.take("a", "an")
    words.unit("carrier")
    if words.at_number():
        raise Unreadable(f"a new carrier takes the lowest free number. Write: {words.usage}")
    named = words.take("named")
    words.expect("in", "at")
    sea = words.sea()
    words.take(",")
    name = words.carrier_name() if named or words.take("named") else ""
    if name and count > 1:
        raise Unreadable("one name cannot serve several carriers. Give each a line of its own.")
    order = BuildCarriers(count, sea, name)
    if not words.name_is_quoted and set(name.lower().split()) & set(CONDITIONS):
        raise NameRunsOn(order)
    return order
