"""F4, F6: area defences, and answers to attacks."""

from typing import Self

from pbem.kit import listed
from pbem.rules.fleets.combat import shots, standing_orders
from pbem.rules.fleets.core.cards import DEFENCES
from pbem.rules.fleets.core.play import (
    Choice,
    Done,
    Event,
    Impossible,
    Order,
    PlainCard,
    Play,
    event,
)
from pbem.rules.fleets.core.state import Attack, State, Step, including
from pbem.rules.fleets.core.words import Words


@event("defence_laid")
class DefenceLaid(Choice):
    seat: str
    card: str

    def apply(self, state: State) -> None:
        force, turn = state.forces[self.seat], state.now
        state.take_from_hand(self.seat, self.card)
        force.laid = including(force.laid, self.card)
        turn.step, turn.actions = Step.ACTIONS, turn.actions - 1

    def order(self) -> Order:
        return Lay(self.card)


class Lay(PlainCard):
    def play(self, play: Play, seat: str) -> Done:
        play.must_hold(seat, self.card)
        play.must_have_an_action()
        kind = play.box.cards[self.card].kind
        if set(play.state.forces[seat].laid) & set(play.box.of_kind(kind)):
            raise Impossible("F6", f"You have laid {kind} already.")
        play.emit(DefenceLaid(seat, self.card))
        return Done(f"An area defence: it bars {DEFENCES[kind]} until your next turn.")


@event("answers_awaited")
class AnswersAwaited(Event):
    seats: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.now.step, state.now.asked = Step.ANSWERS, self.seats


def answerable(state: State, seat: str) -> list[Attack]:
    """The attacks on a seat that some card could stop, whether or not the seat has it."""
    return [a for a in state.now.attacks if a.rival == seat and shots.stoppable(state, a)]


def to_ask(state: State) -> tuple[str, ...]:
    """Whoever might hold an answer, for all that the others can tell. It looks at no hand."""
    at_large = {state.box.cards[card].kind for card in +state.unseen()}
    return tuple(
        seat
        for seat in state.seats
        if state.forces[seat].held
        and any(shots.stoppable(state, a) in at_large for a in answerable(state, seat))
    )


@event("attack_stopped")
class AttackStopped(Choice):
    seat: str
    card: str
    attack: Attack

    def apply(self, state: State) -> None:
        state.discard(self.seat, self.card)
        state.now.attacks = tuple(a for a in state.now.attacks if a != self.attack)

    def order(self) -> Order:
        return Stop((self.attack.number,), self.card)


class Stop(Order):
    step = Step.ANSWERS
    numbers: tuple[int, ...]
    card: str = ""

    @classmethod
    def read(cls, words: Words) -> Self:
        if words.take("nothing", "none"):
            return cls(())
        words.take("attack", "attacks")
        numbers = [words.number("an attack's number")]
        while words.take(",", "and"):
            words.take("and")
            numbers.append(words.number("an attack's number"))
        return cls(tuple(dict.fromkeys(numbers)), words.card().name if words.take("with") else "")

    def __str__(self) -> str:
        numbers = ", ".join(map(str, self.numbers)) or "nothing"
        return f"stop {numbers}{f' with {self.card}' if self.card else ''}"

    def play(self, play: Play, seat: str) -> Done:
        done, faults = [], []
        for number in self.numbers:
            try:
                done.append(f"{self._stop(play, seat, number)} stops attack {number}")
            except Impossible as fault:
                faults.append(fault.words)
        if faults and not done:
            raise Impossible("F4", " ".join(faults))
        return Done(f"{listed(done) or 'You keep your cards'}.", " ".join(faults))

    def _stop(self, play: Play, seat: str, number: int) -> str:
        state = play.state
        attack = next((a for a in state.now.attacks if (a.number, a.rival) == (number, seat)), None)
        if attack is None:
            raise Impossible("F4", f"No attack {number} threatens you.")
        if (kind := shots.stoppable(state, attack)) is None:
            raise Impossible("F4", f"Nothing can stop attack {number}.")
        cards = [card for card in state.holding(seat, kind) if self.card in ("", card)]
        if not cards:
            wrong = self.card and play.box.cards[self.card].kind is not kind
            lack = f"not {self.card}" if wrong else "and you have none left"
            raise Impossible("F4", f"Attack {number} takes {kind}, {lack}.")
        play.emit(AttackStopped(seat, cards[0], attack))
        return cards[0]


def answer(play: Play, seat: str) -> None:
    """By the seat's `stop` lines if it sent any, and otherwise by its standing orders."""
    if (seat, Step.ANSWERS) in play.waiting:
        play.run(seat, Step.ANSWERS)
        return
    state = play.state
    for attack in by_danger(state, seat):
        kind = shots.stoppable(state, attack)
        if kind and (cards := state.holding(seat, kind)) and _wanted(state, attack, DEFENCES[kind]):
            play.emit(AttackStopped(seat, cards[0], attack))


def _most(state: State, attack: Attack) -> int:
    return shots.shot(state, attack, attack.target).most


def by_danger(state: State, seat: str) -> list[Attack]:
    """Attacks on the ship worth most come first, and of those the heaviest."""
    afloat = [a for a in answerable(state, seat) if a.target in state.forces[seat].ships]
    return sorted(afloat, key=lambda a: (-state.box.ships[a.target].points, -_most(state, a)))


def _wanted(state: State, attack: Attack, threat: str) -> bool:
    stance = standing_orders.stance_for(state.hands[attack.rival], attack.target, threat)
    if stance.when == standing_orders.SINKING:
        return could_sink(state, attack.rival, attack.target)
    return stance.when != standing_orders.NEVER and _most(state, attack) >= stance.least


def could_sink(state: State, seat: str, ship: str) -> bool:
    """Whether the attacks that still stand would sink a ship, if every die hit."""
    in_front = state.vessel(ship).row == 1
    aimed = (
        attack
        for attack in state.now.attacks
        if attack.target == ship or (in_front and not attack.target and attack.rival == seat)
    )
    return sum(shots.shot(state, a, ship).most for a in aimed) >= state.hits_left(ship)
