"""The odds of an attack, for `pbem odds`."""

from collections.abc import Sequence
from fractions import Fraction

from pbem.kit import Forecast, Line, chance_of
from pbem.rules.fleets.combat import shots
from pbem.rules.fleets.combat.resolution import AttackResolved
from pbem.rules.fleets.core.play import Order
from pbem.rules.fleets.core.view import View
from pbem.rules.fleets.rehearsal import DryRun


def ahead(view: View, seat: str, lines: Sequence[Line[Order]]) -> list[Forecast]:
    """For each ship under attack, the damage that all the attacks on it add up to."""
    state = DryRun(view, seat, lines).played().state
    totals: dict[str, dict[int, Fraction]] = {}
    cards: dict[str, list[str]] = {}
    for attack in state.turn.attacks if state.turn else ():
        for ship in [attack.target] if attack.target else state.forces[attack.rival].row(1):
            after: dict[int, Fraction] = {}
            for before, chance in totals.get(ship, {0: Fraction(1)}).items():
                for damage, part in shots.shot(state, attack, ship).chances().items():
                    total = min(before + damage, state.hits_left(ship))
                    after[total] = after.get(total, Fraction(0)) + chance * part
            totals[ship] = after
            cards.setdefault(ship, []).append(attack.card)
    return [
        Forecast(
            f"{ship}, against {', '.join(cards[ship])}",
            tuple(
                chance_of("sunk" if damage == state.hits_left(ship) else _in_words(damage), chance)
                for damage, chance in sorted(chances.items())
            ),
        )
        for ship, chances in totals.items()
    ]


def behind(event: AttackResolved) -> Forecast:
    shot = event.shot
    return Forecast(
        f"{event.attack.card} against {event.ship}: {shot}",
        tuple(
            chance_of(
                "sunk" if shot.sinks and damage else _in_words(damage), p, damage == event.damage
            )
            for damage, p in shot.chances().items()
        ),
    )


def _in_words(damage: int) -> str:
    return f"{damage} damage" if damage else "no damage"
