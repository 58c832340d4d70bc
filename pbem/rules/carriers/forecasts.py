"""The exact odds of a battle: each side's dice alone decide what it destroys."""

from pbem.rules import odds
from pbem.rules.carriers.battle import Battle, Side, merged
from pbem.rules.carriers.gunnery import described, kills, primary_target
from pbem.rules.carriers.options import Figures
from pbem.rules.carriers.state import Target


def forecasts(battle: Battle, figures: Figures, *, fought: bool) -> list[odds.Forecast]:
    sides = (battle.attacker, battle.defender), (battle.defender, battle.attacker)
    return [_forecast(battle.zone, side, enemy, figures, fought) for side, enemy in sides]


def _forecast(zone: str, side: Side, enemy: Side, figures: Figures, fought: bool) -> odds.Forecast:
    units, (kind, _, number) = merged(enemy.force + enemy.support), side.target.partition(" ")
    primary = primary_target(units, Target(kind, int(number or 0)), figures)
    dice = len(side.throw.faces)
    return odds.forecast(
        f"{zone}: {side.seat} rolls {dice}d6 + {side.edge} at {described(units)}, and destroys",
        [6] * dice,
        lambda total: described(kills(total + side.edge, units, primary, figures)),
        sum(side.throw.faces) if fought else None,
    )
