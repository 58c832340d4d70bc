"""F6, F9: the special cards that are played among the actions, and cost none."""

from typing import Self

from pbem.kit import plural
from pbem.rules.fleets.core.cards import Card
from pbem.rules.fleets.core.play import (
    CardOrder,
    Choice,
    Done,
    Event,
    Impossible,
    Order,
    PlainCard,
    Play,
    event,
)
from pbem.rules.fleets.core.state import State, Step, including, without
from pbem.rules.fleets.core.words import Words
from pbem.rules.fleets.forces import hands


def _spend(state: State, seat: str, card: str) -> None:
    state.discard(seat, card)
    state.now.step = Step.ACTIONS


@event("repaired")
class Repaired(Choice):
    seat: str
    card: str
    ship: str
    damage: int

    def apply(self, state: State) -> None:
        _spend(state, self.seat, self.card)
        vessel = state.vessel(self.ship)
        place = vessel.damage.index(self.damage)
        vessel.damage = vessel.damage[:place] + vessel.damage[place + 1 :]

    def order(self) -> Order:
        return Repair(self.card, self.ship)


class Repair(CardOrder):
    step = Step.ACTIONS
    card: str
    ship: str

    @classmethod
    def read(cls, card: Card, words: Words) -> Self:
        words.take("on", "at", "to")
        return cls(card.name, words.ship())

    def __str__(self) -> str:
        return f"play {self.card} on {self.ship}"

    def play(self, play: Play, seat: str) -> Done:
        play.must_hold(seat, self.card)
        if not (damage := play.own_ship(seat, self.ship, "F6").damage):
            raise Impossible("F6", f"{self.ship} has no damage.")
        play.emit(Repaired(seat, self.card, self.ship, max(damage)))
        left = plural(play.state.hits_left(self.ship), "hit")
        return Done(f"It removes {max(damage)} damage, and {self.ship} has {left} left.")


@event("tactics_played")
class TacticsPlayed(Choice):
    seat: str
    card: str
    actions: int

    def apply(self, state: State) -> None:
        _spend(state, self.seat, self.card)
        state.now.actions += self.actions

    def order(self) -> Order:
        return Tactics(self.card)


class Tactics(PlainCard):
    def play(self, play: Play, seat: str) -> Done:
        play.must_hold(seat, self.card)
        play.emit(TacticsPlayed(seat, self.card, play.figures.tactics_actions))
        return Done(f"You have {plural(play.state.now.actions, 'action')} left.")


@event("escort_flown")
class EscortFlown(Choice):
    seat: str
    card: str

    def apply(self, state: State) -> None:
        _spend(state, self.seat, self.card)
        state.now.escorted = True

    def order(self) -> Order:
        return Escort(self.card)


class Escort(PlainCard):
    def play(self, play: Play, seat: str) -> Done:
        play.must_hold(seat, self.card)
        if play.state.now.escorted:
            raise Impossible("F9", "Your air strikes have their escort already.")
        play.emit(EscortFlown(seat, self.card))
        return Done("Air Cover cannot stop your air strikes this turn.")


@event("spied")
class Spied(Choice):
    seat: str
    card: str
    rival: str

    def apply(self, state: State) -> None:
        _spend(state, self.seat, self.card)
        state.forces[self.rival].held -= 1
        state.forces[self.seat].held += 1

    def order(self) -> Order:
        return Spy(self.card, self.rival)


@event("hand_seen")
class HandSeen(Event):
    """For the two seats alone."""

    seat: str
    rival: str
    cards: tuple[str, ...]
    taken: str

    def apply(self, state: State) -> None:
        own, theirs = state.hands[self.seat], state.hands[self.rival]
        own.cards, theirs.cards = (
            including(own.cards, self.taken),
            without(theirs.cards, self.taken),
        )


class Spy(CardOrder):
    step = Step.ACTIONS
    card: str
    rival: str

    @classmethod
    def read(cls, card: Card, words: Words) -> Self:
        words.take("at", "on", "against")
        return cls(card.name, words.seat())

    def __str__(self) -> str:
        return f"play {self.card} at {self.rival}"

    def play(self, play: Play, seat: str) -> Done:
        state = play.state
        play.must_hold(seat, self.card)
        if self.rival not in state.rivals(seat):
            raise Impossible("F9", f"{self.card} is played on a rival.")
        if not state.forces[self.rival].held:
            raise Impossible("F9", f"{self.rival} holds no cards.")
        play.emit(Spied(seat, self.card, self.rival))
        play.unforeseen = True
        if state.deck is not None:
            cards = state.hands[self.rival].cards
            taken = hands.pick_unseen(play, list(cards), f"the card that {seat} takes")
            play.emit(HandSeen(seat, self.rival, cards, taken), to=(seat, self.rival))
        return Done(f"You see the hand of {self.rival}, and take a card from it at random.")
