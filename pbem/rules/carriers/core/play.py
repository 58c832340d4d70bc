"""What orders and events are, and the turn in which they are played."""

from abc import abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from operator import attrgetter
from typing import ClassVar

from pbem.kit import Context, Events, Fate, Line, Outcome, Record, Throw, listed
from pbem.rules.carriers.core.board import Company
from pbem.rules.carriers.core.state import Carrier, Cost, State


class Event(Record):
    kind: ClassVar[str]
    sparse: ClassVar[tuple[str, ...]] = ()
    """Fields that the log leaves out while they are empty."""
    ends_the_stages: ClassVar[bool] = False
    """It comes after every carrier's last move of the turn."""

    @abstractmethod
    def apply(self, state: State) -> None: ...


EVENTS = Events()
event = EVENTS.declare


class Step(IntEnum):
    """When in the turn an order is played."""

    START = auto()
    LOANS = auto()
    DEALS = auto()
    SELL = auto()
    BEFORE_ATTACK = auto()
    ATTACK = auto()
    BEFORE_MOVE = auto()
    MOVE = auto()
    AFTER_MOVE = auto()
    BUILD = auto()
    BUY = auto()
    END = auto()


_STAGE_NAMED = {
    Step.SELL: "sell",
    Step.BEFORE_ATTACK: "attack",
    Step.ATTACK: "attack",
    Step.BEFORE_MOVE: "move",
    Step.MOVE: "move",
    Step.BUILD: "build",
    Step.BUY: "buy",
}


class Impossible(Exception):
    """B2: the order is skipped, at no cost. Raise it before emitting anything."""

    def __init__(self, rule: str, words: str, *, contingent: bool = False):
        super().__init__(words)
        self.rule, self.words, self.contingent = rule, words, contingent


class Done(Record):
    words: str
    cut: str = ""
    """Why less was done than was ordered."""
    luck: str = ""
    """What the dice made of it, which a rehearsal cannot know."""
    again: "Order | None" = None
    """What is left of the order for the power's next go."""


class Order(Record):
    when: ClassVar[Step]
    open_to_the_fallen: ClassVar[bool] = False

    @property
    def step(self) -> Step:
        return self.when

    @property
    def stage(self) -> str | None:
        """B2: the stage that this order bids for."""
        return _STAGE_NAMED.get(self.step)

    @property
    def bare(self) -> "Order":
        """The order without its conditions."""
        return self

    def applies(self, play: "Play", seat: str) -> bool:
        """B15: whether its conditions hold just now."""
        return True

    @abstractmethod
    def play(self, play: "Play", seat: str) -> Done | None:
        """None leaves the order to be settled, and reported, at the end of its stage."""

    @abstractmethod
    def __str__(self) -> str: ...


class Limit(Record):
    most: int
    rule: str
    words: str
    contingent: bool = False


_MOST = attrgetter("most")


def within(wanted: int | None, *limits: Limit) -> tuple[int, str]:
    """B2: cut a quantity (None is "all") to what is possible. Returns it, and why it was cut."""
    tightest = min(limits, key=_MOST)
    if tightest.most <= 0:
        raise Impossible(tightest.rule, tightest.words, contingent=tightest.contingent)
    if wanted is None or wanted <= tightest.most:
        return wanted or tightest.most, ""
    return tightest.most, f"{tightest.words} (Rule {tightest.rule})"


def priced(cost: Cost) -> str:
    """`300 and 1 set`, `4 grain`."""
    if cost.get("grain") and cost["grain"] == cost.get("oil") == cost.get("minerals"):
        cost = {"cash": cost.get("cash", 0), "set" if cost["grain"] == 1 else "sets": cost["grain"]}
    parts = [f"{n:,}" if item == "cash" else f"{n:,} {item}" for item, n in cost.items() if n]
    return listed(parts) or "nothing"


Card = Company | str
"""A company, "nuke" or "lstar"."""
_UNLIMITED = 10**12


class Lot(Record):
    """B5: an order that waits for the pooled market."""

    seat: str
    line: Line[Order]
    resource: str
    quantity: int
    limit: int | None
    cut: str


class Play:
    """One turn in progress: the state, the orders still waiting, and counts that last the turn."""

    rehearsing: ClassVar[bool] = False
    line: Line[Order]
    """The one being played."""

    def __init__(self, state: State, orders: Mapping[str, Sequence[Line[Order]]], ctx: Context):
        self.state, self.orders, self.ctx = state, orders, ctx
        self.board, self.figures, self.units = state.board, state.figures, state.options.units
        self.plugged = state.options.plugged
        self.emit = ctx.emit
        self.bids = {seat: list(power.bids) for seat, power in state.powers.items()}
        self.waiting: defaultdict[tuple[Step, str], deque[Line[Order]]] = defaultdict(deque)
        self.tally: Counter[tuple[str, str]] = Counter()
        for seat, power in state.powers.items():
            for what, count in power.this_turn.items():
                self.tally[seat, what] = count
        self.housekeepers: Container[str] = state.powers
        """The powers whose stages 1 and 2 are played: all, but in a rehearsal."""
        self.lots: list[Lot] = []
        self.raiders: dict[int, tuple[str, int]] = {}
        """C5: hull -> (seat, number) of each carrier that owes an attack on the sea it entered."""

    def offers(self, step: Step, seat: str) -> Iterator[Line[Order]]:
        """A power's waiting orders that another's could match just now."""
        return (line for line in self.waiting[step, seat] if line.order.applies(self, seat))

    def settle(self, step: Step, seat: str, line: Line[Order], done: Done) -> None:
        """Another power's order has matched this waiting one, and carried out both."""
        self.waiting[step, seat].remove(line)
        self.report(seat, line, done)

    def roll(self, seat: str, purpose: str, dice: int = 1) -> Throw:
        """Open dice on which high is good for `seat`, and so count towards its luck."""
        lucky = None if self.state.powers[seat].neutral else seat
        return self.ctx.roll(purpose, dice=dice, seat=lucky)

    def report(self, seat: str, line: Line[Order], done: Done) -> None:
        words = " ".join(filter(None, (done.words, "" if self.rehearsing else done.luck, done.cut)))
        fate = Fate.CUT if done.cut else Fate.DONE
        self.ctx.tell(seat, Outcome(line.number, str(line.order), fate, words))

    def skip(self, seat: str, line: Line[Order], why: Impossible) -> None:
        order = str(line.order)
        outcome = Outcome(line.number, order, Fate.SKIPPED, why.words, why.rule, why.contingent)
        self.ctx.tell(seat, outcome)

    def turn_card(
        self, cards: list[Card], wanted: Callable[[Card], bool], purpose: str
    ) -> tuple[Card, Throw]:
        """Draw by rolling over the cards that remain. Only a rehearsal looks at `wanted`."""
        throw = self.ctx.roll(purpose, sides=len(cards))
        return cards.pop(throw.faces[0] - 1), throw

    def carrier(self, seat: str, number: int, rule: str) -> Carrier:
        carriers = self.state.powers[seat].carriers
        if number not in carriers:
            have = f" Yours: {listed(sorted(carriers))}." if carriers else ""
            raise Impossible(rule, f"You have no carrier {number}.{have}")
        return carriers[number]

    def check_rival(self, seat: str, other: str, rule: str) -> None:
        if other == seat or other not in self.state.survivors:
            raise Impossible(rule, f"{other} is not another surviving power in this game.")

    def check_hostilities(self) -> None:
        if self.state.turn == 1:
            raise Impossible("B2", "Turn 1 has no attacks. Wait a turn.")

    def check_dealings(self) -> None:
        if self.state.turn >= self.state.options.detente_turn:
            raise Impossible("B14", "Powers do not trade with each other in the last turn.")

    def check_cash(self, seat: str, price: int, rule: str, what: str) -> None:
        within(1, self.affordable(seat, "cash", price, rule, what))

    def affordable(self, seat: str, item: str, each: int, rule: str, what: str) -> Limit:
        """How many of something a power can pay for, at `each` of one item."""
        held = self.state.powers[seat].holds(item)
        if item == "cash":
            words = f"{what} costs {each:,}, and you have {held:,}. Borrow, or sell first."
        else:
            words = (
                f"{what} costs {each:,} {item}, and you have {held:,}. Keep more {item} in hand."
            )
        return Limit(held // each if each else _UNLIMITED, rule, words)

    def sets_in_hand(self, seat: str, what: str) -> str:
        """Why a power cannot spend a set."""
        stores = self.state.powers[seat].stores
        held = f"{stores['grain']} grain, {stores['oil']} oil and {stores['minerals']} minerals"
        return f"{what} takes a set, and you have {held}. Keep one of each in hand."
