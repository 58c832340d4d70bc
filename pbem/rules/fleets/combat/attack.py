"""F6 to F9: declaring an attack."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from pbem.kit import Unreadable, plural
from pbem.rules.fleets.combat import shots
from pbem.rules.fleets.core.cards import AIR_STRIKES, CARRIER_STRIKE, RIDERS, STOPPED_BY, Card, Kind
from pbem.rules.fleets.core.play import CardOrder, Choice, Done, Impossible, Order, Play, event
from pbem.rules.fleets.core.state import Attack, State, Step
from pbem.rules.fleets.core.words import Words


@event("attack_declared")
class AttackDeclared(Choice):
    seat: str
    attack: Attack
    riders: tuple[str, ...]

    def apply(self, state: State) -> None:
        turn, attack = state.now, self.attack
        state.discard(self.seat, *self.cards_shown())
        turn.step, turn.actions = Step.ACTIONS, turn.actions - 1
        turn.attacks += (attack,)
        if attack.source:
            turn.fired += ((attack.source, state.box.card(attack.card).weapon),)
            vessel = state.vessel(attack.source)
            vessel.active = not vessel.row

    def cards_shown(self) -> tuple[str, ...]:
        return (*{self.attack.card} - {CARRIER_STRIKE.name}, *self.riders)

    def order(self) -> Order:
        attack = self.attack
        return Fire(attack.card, attack.target or attack.rival, attack.source, self.riders)


class Fire(CardOrder):
    step = Step.ACTIONS
    card: str
    target: str
    """A ship, or for a minefield a seat."""
    source: str = ""
    riders: tuple[str, ...] = ()

    @classmethod
    def read(cls, card: Card, words: Words) -> Self:
        source = _read_source(card, words)
        words.towards()
        target = words.seat() if card.kind is Kind.MINEFIELD else words.ship()
        source = source or _read_source(card, words)
        riders: list[Card] = []
        while words.take("with") or (riders and words.take(",", "and")):
            riders.append(words.card())
        if why := misfit(card, riders):
            raise Unreadable(why)
        return cls(card.name, target, source, tuple(rider.name for rider in riders))

    @classmethod
    def read_strike(cls, words: Words) -> Self:
        return cls.read(CARRIER_STRIKE, words)

    def __str__(self) -> str:
        verb = "strike" if self.card == CARRIER_STRIKE.name else f"play {self.card}"
        source = f" from {self.source}" if self.source else ""
        riders = f" with {' and '.join(self.riders)}" if self.riders else ""
        return f"{verb}{source} at {self.target}{riders}"

    def play(self, play: Play, seat: str) -> Done:
        state, card = play.state, play.box.card(self.card)
        for needed in self.riders if card is CARRIER_STRIKE else (self.card, *self.riders):
            play.must_hold(seat, needed)
        play.must_have_an_action()
        kinds = {play.box.cards[rider].kind for rider in self.riders}
        attack = replace(
            self._aim(play, seat, card),
            number=len(state.now.attacks) + 1,
            source=self._source(play, seat, card),
            surprise=Kind.SURPRISE in kinds,
            refueled=Kind.REFUELING in kinds,
        )
        if laid := shots.barrier(state, attack):
            raise Impossible(shots.rule_of(card), f"{attack.rival} has laid {laid} against it.")
        play.emit(AttackDeclared(seat, attack, self.riders))
        return Done(f"Attack {attack.number}{self._in_words(play, attack)}")

    def _aim(self, play: Play, seat: str, card: Card) -> Attack:
        state, rule = play.state, shots.rule_of(card)
        if card.kind is Kind.MINEFIELD:
            if self.target not in state.rivals(seat):
                raise Impossible(rule, "Mines are laid for a rival's task force.")
            if not state.forces[self.target].row(1):
                raise Impossible(rule, f"{self.target} has no surface ships.")
            return Attack(0, self.card, "", self.target, "")
        rival = state.owner(self.target)
        if rival is None or rival == seat:
            raise Impossible(rule, f"{self.target} is in no rival's task force.")
        if why := shots.out_of_reach(card, self.target, state.vessel(self.target).row):
            raise Impossible(rule, why)
        return Attack(0, self.card, "", rival, self.target)

    def _source(self, play: Play, seat: str, card: Card) -> str:
        rule = shots.rule_of(card)
        if not card.weapon:
            return ""
        if self.source:
            play.own_ship(seat, self.source, rule)
            if why := shots.cannot_fire(play.state, self.source, card):
                raise Impossible(rule, why)
            return self.source
        if able := shots.sources(play.state, card):
            return able[0]
        armed = [ship.name for ship, _ in play.state.fleet(seat) if card.weapon in ship.weapons]
        why = " ".join(shots.cannot_fire(play.state, name, card) for name in armed)
        raise Impossible(rule, why or f"None of your ships has the weapon for {self.card}.")

    def _in_words(self, play: Play, attack: Attack) -> str:
        state = play.state
        source = f", from {play.shown(attack.source)}" if attack.source and not self.source else ""
        if not attack.target:
            front = state.forces[attack.rival].row(1)
            each = shots.shot(state, attack, front[0])
            return f": for each ship of the front row, {each}."
        shot, left = shots.shot(state, attack, attack.target), state.hits_left(attack.target)
        against = "" if shot.sinks else f", against a ship with {plural(left, 'hit')} left"
        return f"{source}: {shot}{against}."


def _read_source(card: Card, words: Words) -> str:
    if not words.take("from"):
        return ""
    if not card.weapon:
        raise Unreadable(f'{card.name} is fired from no ship. Leave out "from".')
    return words.ship()


def misfit(card: Card, riders: Sequence[Card]) -> str:
    """F9: why these cards cannot go with this attack, if they cannot."""
    for rider in riders:
        if rider.kind not in RIDERS:
            return f"{rider.name} is not played with an attack. Give it a line of its own."
        if sum(other.kind is rider.kind for other in riders) > 1:
            return f"an attack takes one {rider.kind}. Keep the other."
        if rider.kind is Kind.REFUELING and card.kind not in AIR_STRIKES:
            return f"{rider.name} goes only with an air strike (F9). Leave it out."
        if card.kind not in STOPPED_BY:
            return f"nothing can stop {card.name}, so {rider.name} would be wasted (F9)."
    return ""
