"""F5: Additional Ships. F9: Retreat."""

from typing import Self

from pbem.kit import Unreadable
from pbem.rules.fleets.core.cards import ESCORTS, PILES, Card, Kind
from pbem.rules.fleets.core.play import CardOrder, Choice, Done, Impossible, Order, Play, event
from pbem.rules.fleets.core.state import State, Step, Turn, Vessel
from pbem.rules.fleets.core.words import Words
from pbem.rules.fleets.forces import piles, rows


def lowest_pile(turn: Turn) -> int:
    """F5: the unmodified roll names it, and each further card takes the next higher."""
    return min(turn.last_pile + 1 if turn.last_pile else turn.fog, ESCORTS)


def stocked(state: State, wanted: int) -> int | None:
    """F5: an empty pile passes to the next higher, and from an empty 4 back down."""
    tried = (*range(wanted, ESCORTS + 1), *range(wanted - 1, 0, -1))
    return next((number for number in tried if state.piles[number].top), None)


@event("ship_added")
class ShipAdded(Choice):
    seat: str
    card: str
    wanted: int
    pile: int
    ship: str
    row: int
    forced: bool

    def apply(self, state: State) -> None:
        state.discard(self.seat, self.card)
        state.piles[self.pile].top = ""
        state.forces[self.seat].ships[self.ship] = Vessel(self.row)
        state.now.step, state.now.last_pile = Step.REINFORCE, self.pile

    def order(self) -> Order | None:
        return None if self.forced else Reinforce(self.card, self.wanted, self.row)


class Reinforce(CardOrder):
    step = Step.REINFORCE
    card: str
    pile: int = 0
    row: int = 0

    @classmethod
    def read(cls, card: Card, words: Words) -> Self:
        pile = row = 0
        if words.take("from"):
            words.take("pile", "deck")
            if (pile := words.number("a pile's number")) not in PILES:
                raise Unreadable(f"there is no pile {pile}. Choose from 1 to {len(PILES)}.")
        if words.take("to", "in"):
            words.take("row")
            row = words.number("a row's number")
        return cls(card.name, pile, row)

    def __str__(self) -> str:
        pile, row = f" from pile {self.pile}", f" to row {self.row}"
        return f"play {self.card}{pile * bool(self.pile)}{row * bool(self.row)}"

    def play(self, play: Play, seat: str, *, forced: bool = False) -> Done:
        state, turn = play.state, play.state.now
        play.must_hold(seat, self.card)
        lowest = lowest_pile(turn)
        if (wanted := self.pile or lowest) < lowest:
            why = f"Your last ship came from pile {turn.last_pile}" if turn.last_pile else ""
            why = why or f"Your Fog of War roll was {turn.fog}"
            raise Impossible("F5", f"{why}, so the lowest pile open to you is {lowest}.")
        if (number := stocked(state, wanted)) is None:
            raise Impossible("F5", "Every pile is empty.")
        ship = play.box.ships[state.piles[number].top]
        row, cut = rows.usual_row(state, seat, ship), ""
        if row and self.row in rows.open_rows(state, seat):
            row = self.row
        elif row and self.row:
            cut = f"Row {self.row} has no room for it (F3)."
        name = play.shown(ship.name)
        play.emit(ShipAdded(seat, self.card, wanted, number, ship.name, row, forced))
        piles.turn_up(play, number)
        empty = f"Pile {wanted} is empty. " * (number != wanted)
        where = f"in row {row}" if row else "passive"
        return Done(f"{empty}{name} joins you from pile {number}, {where}.", cut)


def reinforce_if_bound_to(play: Play, seat: str) -> None:
    """F10: a player with no ships must play an Additional Ship as soon as able."""
    state = play.state
    if state.forces[seat].ships or state.now.step > Step.REINFORCE or not stocked(state, 1):
        return
    for card in state.holding(seat, Kind.ADDITIONAL_SHIP)[:1]:
        Reinforce(card).play(play, seat, forced=True)


@event("retreated")
class Retreated(Choice):
    seat: str
    card: str
    ship: str

    def apply(self, state: State) -> None:
        state.discard(self.seat, self.card)
        del state.forces[self.seat].ships[self.ship]
        piles.put_under(state, self.ship)
        state.now.step = Step.RETREAT

    def order(self) -> Order:
        return Retreat(self.card, self.ship)


class Retreat(CardOrder):
    step = Step.RETREAT
    card: str
    ship: str

    @classmethod
    def read(cls, card: Card, words: Words) -> Self:
        words.take("on", "with")
        return cls(card.name, words.ship())

    def __str__(self) -> str:
        return f"play {self.card} on {self.ship}"

    def play(self, play: Play, seat: str) -> Done:
        play.must_hold(seat, self.card)
        play.own_ship(seat, self.ship, "F9")
        if len(play.state.forces[seat].ships) == 1:
            raise Impossible("F9", "Your last ship may not retreat.")
        play.emit(Retreated(seat, self.card, self.ship))
        rows.close_up(play, seat)
        return Done(f"{self.ship} leaves the battle, and nobody scores it.")
