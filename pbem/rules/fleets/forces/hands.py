"""F4: discarding and drawing. How many cards a hand holds is public; which, is not."""

from typing import Self

from pbem.kit import listed
from pbem.rules.fleets.core.cards import BAD_LUCK, Kind
from pbem.rules.fleets.core.play import Choice, Done, Event, Impossible, Order, Play, event
from pbem.rules.fleets.core.state import State, Step, including, without
from pbem.rules.fleets.core.words import Words


@event("drew")
class Drew(Event):
    seat: str
    count: int
    left: int

    def apply(self, state: State) -> None:
        state.forces[self.seat].held += self.count
        state.deck_size -= self.count


@event("cards_drawn")
class CardsDrawn(Event):
    """For its seat alone."""

    seat: str
    cards: tuple[str, ...]

    def apply(self, state: State) -> None:
        hand = state.hands[self.seat]
        hand.cards = including(hand.cards, *self.cards)
        state.deck = without(state.deck or (), *self.cards)


@event("discards_chosen")
class DiscardsChosen(Event):
    """For its seat alone, since the defenders answer before anything is discarded."""

    seat: str
    cards: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.hands[self.seat].discarding += self.cards


@event("discarded")
class Discarded(Choice):
    seat: str
    cards: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.discard(self.seat, *self.cards)
        if hand := state.hands.get(self.seat):
            hand.discarding = ()

    def order(self) -> Order:
        return Discard(self.cards)

    def cards_shown(self) -> tuple[str, ...]:
        return self.cards


class Discard(Order):
    step = Step.DISCARD
    cards: tuple[str, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        cards = [words.card().name]
        while words.take(",", "and"):
            words.take("and")
            cards.append(words.card().name)
        return cls(tuple(cards))

    def __str__(self) -> str:
        return f"discard {', '.join(self.cards)}"

    def play(self, play: Play, seat: str) -> Done:
        if play.paused:
            raise Impossible("F4", "You have paused. Discard in the file that ends your turn.")
        chosen: list[str] = []
        faults = []
        for card in self.cards:
            if fault := why_kept(play.state, seat, card, chosen):
                faults.append(fault)
            else:
                chosen.append(card)
        why = " ".join(dict.fromkeys(faults))
        if not chosen:
            raise Impossible("F4", why)
        play.emit(DiscardsChosen(seat, tuple(chosen)), to=(seat,))
        return Done(f"You give up {listed(chosen)}.", why)


def why_kept(state: State, seat: str, card: str, chosen: list[str]) -> str:
    """Why a card cannot be discarded as well as those `chosen`, if it cannot."""
    hand, kind = state.hands[seat], state.box.cards[card].kind
    if card not in without(hand.cards, *hand.discarding, *chosen):
        return f"You have no {card} left to discard."
    if kind in BAD_LUCK:
        return f"{card} is Bad Luck, and cannot be discarded."
    if kind is Kind.ADDITIONAL_SHIP and not state.forces[seat].ships:
        return f"With no ships, you must keep {card} and play it."
    return ""


def discard(play: Play, seat: str) -> None:
    if cards := play.state.hands[seat].discarding:
        play.emit(Discarded(seat, cards))


def pick_unseen(play: Play, cards: list[str], purpose: str) -> str:
    """The roll is veiled, as its face would tell what the other cards are."""
    face = play.ctx.roll(purpose, sides=len(cards), veiled=True).faces[0] if cards[1:] else 1
    return cards.pop(face - 1)


def draw(play: Play, seat: str) -> None:
    state = play.state
    count = min(play.figures.hand - state.forces[seat].held, state.deck_size)
    if count <= 0:
        return
    play.emit(Drew(seat, count, state.deck_size - count))
    if state.deck is not None:
        deck = list(state.deck)
        drawn = tuple(pick_unseen(play, deck, f"an action card for {seat}") for _ in range(count))
        play.emit(CardsDrawn(seat, drawn), to=(seat,))
