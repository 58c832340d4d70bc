"""F6 to F9: what can fire, what it can reach, and what it needs on the dice."""

from fractions import Fraction
from math import comb

from pbem.kit import Record, plural
from pbem.rules.fleets.core.cards import AIR_STRIKES, AIRCRAFT, STOPPED_BY, Card, Kind
from pbem.rules.fleets.core.state import Attack, State

SIDES = 6
DIESEL_HUNTING, DIESEL_HUNTED, LAUNCHING = -1, 1, 2
"""The printed modifiers."""
_RULES = {Kind.GUNS: "F6", Kind.MISSILE: "F6", Kind.TORPEDO: "F7", Kind.ASW: "F8"}


def rule_of(card: Card) -> str:
    return _RULES.get(card.kind, "F9")


def cannot_fire(state: State, name: str, card: Card) -> str:
    """Why one of the player's ships cannot make this attack now, if it cannot."""
    weapon = {Kind.GUNS: f"{card.weapon} guns", Kind.MISSILE: f"missile {card.weapon}"}
    mounted, fired = state.box.ships[name].weapons.count(card.weapon), state.now.fired
    if not mounted:
        return f"{name} has no {weapon.get(card.kind, card.weapon)}."
    if fired.count((name, card.weapon)) >= mounted:
        return f"{name} has used its {weapon.get(card.kind, card.weapon)} this turn."
    if card.weapon == AIRCRAFT and state.vessel(name).on_fire:
        return f"The flight deck of {name} is on fire."
    return ""


def sources(state: State, card: Card) -> list[str]:
    """The ships that can, best first: a passive submarine comes last, as firing gives it away."""
    able = [
        (ship.submarine and not vessel.active, -ship.air * (card.weapon == AIRCRAFT), ship.name)
        for ship, vessel in state.fleet(state.now.seat)
        if card.weapon in ship.weapons and not cannot_fire(state, ship.name, card)
    ]
    return [name for *_, name in sorted(able)]


def out_of_reach(card: Card, name: str, row: int) -> str:
    if card.kind is Kind.ASW:
        return f"{name} is not a submarine." if row else ""
    if not row and card.kind is not Kind.TORPEDO:
        return f"{name} is a submarine, which only torpedoes and ASW can reach."
    if row > 1 and card.kind is Kind.GUNS:
        return f"{name} is in row {row}, and guns reach only the front row."
    return ""


def stoppable(state: State, attack: Attack) -> Kind | None:
    """The defence that works against an attack, if any does."""
    kind = state.box.card(attack.card).kind
    if attack.surprise or (kind in AIR_STRIKES and state.now.escorted):
        return None
    return STOPPED_BY.get(kind)


def barrier(state: State, attack: Attack) -> str:
    """The area defence that bars an attack, if one does."""
    defence, cards = stoppable(state, attack), state.box.cards
    return next((c for c in state.forces[attack.rival].laid if cards[c].kind is defence), "")


def aims(state: State, card: Card) -> list[Attack]:
    """Each attack that the card could make now, with no firing ship named."""
    found = []
    for rival in state.rivals(state.now.seat):
        if card.kind is Kind.MINEFIELD:
            found += [Attack(0, card.name, "", rival, "")] * bool(state.forces[rival].row(1))
        elif not barrier(state, Attack(0, card.name, "", rival, "")):
            found += [
                Attack(0, card.name, "", rival, ship.name)
                for ship, vessel in state.fleet(rival)
                if not out_of_reach(card, ship.name, vessel.row)
            ]
    return found


class Shot(Record):
    """One attack on one ship. With no dice it is sure to hit."""

    damage: int
    """Of each die that hits."""
    dice: int = 0
    needs: int = 0
    modifier: int = 0
    sinks: bool = False
    """ASW: any hit does, and `damage` is what that takes."""

    @property
    def hits_on(self) -> int:
        return self.needs - self.modifier

    @property
    def most(self) -> int:
        return self.damage_of(self.dice or 1)

    def damage_of(self, hits: int) -> int:
        return self.damage * (min(hits, 1) if self.sinks else hits)

    def chances(self) -> dict[int, Fraction]:
        """Each amount of damage that it can do, and how likely that is."""
        if not self.dice:
            return {self.damage: Fraction(1)}
        good = min(max(SIDES + 1 - self.hits_on, 0), SIDES)
        ways: dict[int, int] = {}
        for hits in range(self.dice + 1):
            count = comb(self.dice, hits) * good**hits * (SIDES - good) ** (self.dice - hits)
            ways[self.damage_of(hits)] = ways.get(self.damage_of(hits), 0) + count
        return {damage: Fraction(n, SIDES**self.dice) for damage, n in ways.items() if n}

    def __str__(self) -> str:
        if not self.dice:
            return f"{self.damage} damage"
        dice = plural(self.dice, "die").replace("dies", "dice")
        if self.sinks:
            return f"{dice}, to sink it on {self.hits_on} or more"
        return (
            f"{dice}, for {self.damage} damage on {'each ' * (self.dice > 1)}{self.hits_on} or more"
        )


def asw_dice(state: State, seat: str) -> int:
    """F8: one, or the best air strike rating, for which an ASW rating may stand in."""
    ratings = (
        max(ship.asw, 0 if vessel.on_fire else ship.air) for ship, vessel in state.fleet(seat)
    )
    return max(1, *ratings, 0)


def shot(state: State, attack: Attack, target: str) -> Shot:
    box, figures = state.box, state.figures
    card, ship, active = box.card(attack.card), box.ships[target], state.vessel(target).active
    if card.kind is Kind.TORPEDO and ship.submarine:
        needs = figures.active_hit_on if active else figures.passive_hit_on
        diesel = box.ships[attack.source].diesel
        return Shot(card.damage, 1, needs, DIESEL_HUNTING if diesel and not active else 0)
    if card.kind is Kind.ASW:
        needs = figures.active_sunk_on if active else figures.passive_sunk_on
        modifier = DIESEL_HUNTED * ship.diesel + LAUNCHING * (ship.launch and active)
        dice = asw_dice(state, state.now.seat)
        return Shot(state.hits_left(target), dice, needs, modifier, sinks=True)
    if card.kind is Kind.MINEFIELD:
        return Shot(card.damage, 1, figures.mine_hits_on)
    if card.kind in AIR_STRIKES:
        dice = card.dice or box.ships[attack.source].air
        dice += figures.refueling_dice * attack.refueled
        return Shot(card.damage or figures.carrier_damage, dice, figures.aircraft_hit_on)
    return Shot(card.damage)
