"""What orders and events are, and the turn in which they are played."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import ClassVar, Self

from pbem.kit import Context, Events, Fate, Line, Outcome, Record
from pbem.rules.fleets.core.cards import WITHOUT_SHIPS, Card
from pbem.rules.fleets.core.state import State, Step, Vessel
from pbem.rules.fleets.core.words import Words


class Event(Record):
    kind: ClassVar[str]

    @abstractmethod
    def apply(self, state: State) -> None: ...


class Choice(Event):
    """A public event that shows what its seat ordered, so that an onlooker can play it again."""

    seat: str

    @abstractmethod
    def order(self) -> "Order | None": ...

    def cards_shown(self) -> tuple[str, ...]:
        """Those that left the seat's hand."""
        return (card,) if (card := getattr(self, "card", "")) else ()


EVENTS = Events()
event = EVENTS.declare


class Impossible(Exception):
    """F4: the order is skipped, and costs no card or action. Raise it before emitting anything."""

    def __init__(self, rule: str, words: str):
        super().__init__(words)
        self.rule, self.words = rule, words


class Done(Record):
    words: str
    cut: str = ""
    """Why less was done than was ordered."""


class Order(Record):
    step: ClassVar[Step | None]
    """A standing order has none, and may come in any turn."""
    ends_the_file: ClassVar[bool] = False

    @abstractmethod
    def play(self, play: "Play", seat: str) -> Done: ...

    @abstractmethod
    def __str__(self) -> str: ...


class CardOrder(Order):
    """An order that begins with the card that it plays."""

    card: str

    @classmethod
    @abstractmethod
    def read(cls, card: Card, words: Words) -> Self:
        """From the words after the card's name."""


class PlainCard(CardOrder):
    """A card that is played with nothing more said."""

    step = Step.ACTIONS

    @classmethod
    def read(cls, card: Card, words: Words) -> Self:
        return cls(card.name)

    def __str__(self) -> str:
        return f"play {self.card}"


_TOO_LATE = {
    Step.SHIFT: "A ship shifts only at the start of your turn.",
    Step.DIVE: "Submarines dive only at the start of your turn.",
    Step.REINFORCE: "An Additional Ship comes before any retreat or action.",
    Step.RETREAT: "A retreat comes before any action.",
    Step.ACTIONS: "Your attacks have been resolved. Only your discards are left.",
}


class Play:
    """One of the judge's turns in progress: the state, and the orders still waiting."""

    def __init__(self, state: State, orders: Mapping[str, Sequence[Line[Order]]], ctx: Context):
        self.state, self.ctx, self.emit = state, ctx, ctx.emit
        self.box, self.figures = state.box, state.figures
        self.paused = False
        self.staying_active: set[str] = set()
        self.unforeseen = False
        """Whether a card has come up that the player could not see when writing the orders."""
        self._spent_before = self._spent()
        self.waiting: defaultdict[tuple[str, Step | None], list[Line[Order]]] = defaultdict(list)
        for seat, lines in orders.items():
            self._queue(seat, lines)

    def _queue(self, seat: str, lines: Sequence[Line[Order]]) -> None:
        ended = False
        for line in lines:
            step = line.order.step
            if step and ended:
                self._skip(seat, line, Impossible("F5", "It comes after `pause`. Send it next."))
            elif step and (why := self.out_of_turn(seat, step)):
                self._skip(seat, line, Impossible("F5" if step is Step.REINFORCE else "F4", why))
            else:
                self.waiting[seat, step].append(line)
            ended |= line.order.ends_the_file

    def out_of_turn(self, seat: str, step: Step) -> str:
        """Why a seat may not give orders for this step now, if it may not."""
        turn = self.state.turn
        if turn is None:
            return "This turn is the deal. Only standing orders count in it."
        if step is Step.ANSWERS:
            return "" if seat in turn.asked else "You have not been asked to answer an attack."
        if seat != turn.seat:
            return f"It is the turn of {turn.seat}."
        if turn.step is Step.ANSWERS:
            return "Your attacks are declared, and wait for their answers."
        return _TOO_LATE[step] if step < turn.step else ""

    def run(self, seat: str, step: Step | None) -> None:
        for line in self.waiting.pop((seat, step), ()):
            try:
                done = line.order.play(self, seat)
            except Impossible as why:
                self._skip(seat, line, why)
            else:
                words = f"{done.words} {done.cut}".strip()
                fate = Fate.CUT if done.cut else Fate.DONE
                self.ctx.tell(seat, Outcome(line.number, str(line.order), fate, words))

    def _skip(self, seat: str, line: Line[Order], why: Impossible) -> None:
        told = (line.number, str(line.order), Fate.SKIPPED, why.words, why.rule, self.unforeseen)
        self.ctx.tell(seat, Outcome(*told))

    def _spent(self) -> tuple[int, int]:
        return len(self.state.discards), self.state.turn.actions if self.state.turn else 0

    @property
    def has_moved_on(self) -> bool:
        """Whether a card or an action has been spent in this turn of the judge's."""
        return self._spent() != self._spent_before

    def shown(self, ship: str) -> str:
        """How to speak of a ship that has just come off a pile."""
        return ship

    def own_ship(self, seat: str, ship: str, rule: str) -> Vessel:
        if ship not in self.state.forces[seat].ships:
            raise Impossible(rule, f"{ship} is not in your task force.")
        return self.state.forces[seat].ships[ship]

    def must_hold(self, seat: str, card: str) -> None:
        """Raises `Impossible` unless the seat has the card and may play it."""
        if card not in self.state.hands[seat].cards:
            raise Impossible("F4", f"You have no {card} left to play.")
        if not (self.state.forces[seat].ships or self.box.cards[card].kind in WITHOUT_SHIPS):
            raise Impossible("F10", f"With no ships, you cannot play {card}.")

    def must_have_an_action(self) -> None:
        if not self.state.now.actions:
            raise Impossible("F4", "You have no action left this turn.")
