"""A player that sees only its view. It writes each order, and tries it, as a person would."""

from collections import Counter
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from pbem.rules.fleets.combat import defence, shots
from pbem.rules.fleets.combat.attack import Fire
from pbem.rules.fleets.combat.defence import Lay, Stop
from pbem.rules.fleets.combat.shots import Shot
from pbem.rules.fleets.combat.specials import Escort, Repair, Spy, Tactics
from pbem.rules.fleets.core.cards import (
    AIR_STRIKES,
    ATTACKS,
    CARRIER_STRIKE,
    DEFENCES,
    STOPPED_BY,
    Card,
    Kind,
)
from pbem.rules.fleets.core.play import Order
from pbem.rules.fleets.core.state import Attack, Step
from pbem.rules.fleets.core.view import View
from pbem.rules.fleets.forces import hands, reinforcement, rows
from pbem.rules.fleets.forces.hands import Discard
from pbem.rules.fleets.forces.reinforcement import Reinforce, Retreat
from pbem.rules.fleets.forces.rows import Shift
from pbem.rules.fleets.rehearsal import DryRun
from pbem.rules.fleets.turn import Pause

_STANDING_ORDERS = ["defend default: from 2 damage"]
_WOUND_WORTH = 0.5
"""What damage that does not sink is worth, since a rival may repair it or take the last hit."""
_MOST_KEPT = 4
"""More than this, and a hand stops turning over."""


def bot_orders(view: View, seat: str, chance: Random) -> list[str]:
    if view.turn is None:
        return list(_STANDING_ORDERS)
    if seat in view.turn.asked:
        return [str(_answer(view, seat))]
    if seat != view.turn.seat or view.turn.step is Step.ANSWERS:
        return []
    return [str(order) for order in _Captain(view, seat, chance).take_turn()]


def _answer(view: View, seat: str) -> Stop:
    held = Counter(view.box.cards[card].kind for card in view.hands[seat].cards)
    numbers = []
    for attack in defence.by_danger(view, seat):
        kind, heavy = (
            shots.stoppable(view, attack),
            shots.shot(view, attack, attack.target).most > 1,
        )
        if kind and held[kind] and (heavy or defence.could_sink(view, seat, attack.target)):
            held[kind] -= 1
            numbers.append(attack.number)
    return Stop(tuple(numbers))


@lru_cache(maxsize=1024)
def _chances(shot: Shot) -> tuple[tuple[int, float], ...]:
    return tuple((damage, float(chance)) for damage, chance in shot.chances().items())


class _Captain:
    def __init__(self, view: View, seat: str, chance: Random):
        self.seat, self.chance = seat, chance
        self.run = DryRun(view, seat)
        self.state, self.box = self.run.state, view.box
        self.force = self.state.forces[seat]
        self.orders: list[Order] = []
        self.expected: Counter[str] = Counter()  # Damage on its way to each ship, in tenths.

    def give(self, order: Order) -> None:
        order.play(self.run, self.seat)
        self.orders.append(order)

    def held(self, kind: Kind) -> list[str]:
        return self.state.holding(self.seat, kind)

    def take_turn(self) -> list[Order]:
        turn = self.state.now
        if turn.step is Step.SHIFT:
            self.shelter()
            rows.dive(self.run, self.seat)
        if turn.step <= Step.REINFORCE and not self.reinforce():
            return [*self.orders, Pause(after_attacks=False)]
        if turn.step <= Step.RETREAT:
            self.retreat()
        if turn.step <= Step.ACTIONS:
            self.repair()
            self.attack()
            self.lay_defences()
            self.spy()
        self.discard()
        return self.orders

    def peril(self, ship: str) -> float:
        """Points that a rival is close to taking."""
        spec = self.box.ships[ship]
        return spec.points * (1 - self.state.hits_left(ship) / spec.hits)

    def shelter(self) -> None:
        front = self.force.row(1)
        if front and rows.shifts(self.state, self.seat, 1):
            ship = max(front, key=lambda name: (self.peril(name), self.box.ships[name].points))
            self.give(Shift(ship, 2))

    def reinforce(self) -> bool:
        """Returns False if it must see a new top card before it can go on."""
        state = self.state
        for card in self.held(Kind.ADDITIONAL_SHIP):
            number = reinforcement.stocked(state, reinforcement.lowest_pile(state.now))
            if number is None:
                break
            if self.run.shown(top := state.piles[number].top) != top:
                return False
            self.give(Reinforce(card))
        return True

    def retreat(self) -> None:
        for card in self.held(Kind.RETREAT):
            doomed = [s for s in sorted(self.force.ships) if self.state.hits_left(s) <= 2]
            if len(self.force.ships) > 1 and any(map(self.peril, doomed)):
                self.give(Retreat(card, max(doomed, key=self.peril)))

    def repair(self) -> None:
        for card in self.held(Kind.DAMAGE_CONTROL):
            if hurt := [ship.name for ship, vessel in self.state.fleet(self.seat) if vessel.damage]:
                self.give(Repair(card, max(hurt, key=self.peril)))

    def attack(self) -> None:
        turn = self.state.now
        while options := self.attacks():
            if not turn.actions:
                if not (tactics := self.held(Kind.TACTICS)):
                    return
                self.give(Tactics(tactics[0]))
            _, card, attack = max(options, key=lambda option: option[0])
            self.fire(card, attack)

    def attacks(self) -> list[tuple[float, Card, Attack]]:
        state, found = self.state, []
        cards = [self.box.cards[name] for name in dict.fromkeys(state.holding(self.seat, *ATTACKS))]
        for card in (*cards, CARRIER_STRIKE):
            sources = shots.sources(state, card) if card.weapon else [""]
            for aim in shots.aims(state, card) if sources else ():
                attack = replace(aim, source=sources[0])
                if worth := sum(self.worth(attack, ship) for ship in self.targets(attack)):
                    found.append((worth * self.chance.uniform(0.9, 1.1), card, attack))
        return found

    def targets(self, attack: Attack) -> list[str]:
        return [attack.target] if attack.target else self.state.forces[attack.rival].row(1)

    def worth(self, attack: Attack, ship: str) -> float:
        spec, left = self.box.ships[ship], self.state.hits_left(ship) - self.expected[ship] / 10
        if left <= 0:
            return 0
        return spec.points * sum(
            chance * (1 if damage >= left else _WOUND_WORTH * damage / left)
            for damage, chance in _chances(shots.shot(self.state, attack, ship))
        )

    def fire(self, card: Card, attack: Attack) -> None:
        riders = []
        if card.kind in AIR_STRIKES:
            riders += self.held(Kind.REFUELING)[:1]
            if not self.state.now.escorted and (escorts := self.held(Kind.ESCORT)):
                self.give(Escort(escorts[0]))
        if card.kind in STOPPED_BY and shots.stoppable(self.state, attack) and card.damage > 1:
            riders += self.held(Kind.SURPRISE)[:1]
        self.give(Fire(card.name, attack.target or attack.rival, attack.source, tuple(riders)))
        for ship in self.targets(attack):
            chances = _chances(shots.shot(self.state, self.state.now.attacks[-1], ship))
            self.expected[ship] += round(10 * sum(damage * chance for damage, chance in chances))

    def lay_defences(self) -> None:
        """With an action to spare, lay a second copy, and keep one to answer with."""
        surface = len(self.force.ships) > len(self.force.row(0))
        for kind in DEFENCES:
            cards, laid = self.held(kind), {self.box.cards[name].kind for name in self.force.laid}
            spare = len(cards) > 1 or (cards and len(self.state.seats) > 3)
            if surface and spare and self.state.now.actions and kind not in laid:
                self.give(Lay(cards[0]))

    def spy(self) -> None:
        for card in self.held(Kind.INTELLIGENCE):
            rivals = [r for r in self.state.rivals(self.seat) if self.state.forces[r].held]
            if rivals:
                self.give(Spy(card, max(rivals, key=self.state.points)))

    def discard(self) -> None:
        state = self.state
        kept: list[str] = []
        chosen: list[str] = []
        most = min(_MOST_KEPT, state.options.figures.hand - 1)  # Or the deck might never run out.
        for name in sorted(state.hands[self.seat].cards, key=self.promise, reverse=True):
            if self.promise(name) and len(kept) < most and kept.count(name) < 2:
                kept.append(name)
            elif not hands.why_kept(state, self.seat, name, chosen):
                chosen.append(name)
        if chosen and state.deck_size:
            self.give(Discard(tuple(chosen)))

    def promise(self, name: str) -> int:
        """How much a card is worth keeping. A player with no ships wants only a new one."""
        card, state = self.box.cards[name], self.state
        if not self.force.ships:
            return 0
        if card.weapon and not any(card.weapon in s.weapons for s, _ in state.fleet(self.seat)):
            return 0
        if card.kind is Kind.ASW:
            return 3 * any(state.forces[rival].row(0) for rival in state.rivals(self.seat))
        return 3 if card.kind in DEFENCES else max(card.damage, 1)
