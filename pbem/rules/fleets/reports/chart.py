"""A view laid out as cards on a table, for reports and pictures."""

from pbem.kit import Json
from pbem.rules.fleets.combat.shots import Shot
from pbem.rules.fleets.core.cards import AIR_STRIKES, DEFENCES, FIRED, Card, Kind, Ship
from pbem.rules.fleets.core.options import Figures
from pbem.rules.fleets.core.state import State, Vessel
from pbem.rules.fleets.core.view import View

_EFFECTS = {
    Kind.ASW: "sinks a submarine on {f.active_sunk_on} or more, {f.passive_sunk_on} if passive",
    Kind.MINEFIELD: "{c.damage} damage to each ship of a front row, on {f.mine_hits_on} or more",
    Kind.DAMAGE_CONTROL: "removes a ship's largest damage card",
    Kind.ADDITIONAL_SHIP: "brings the top ship of a pile",
    Kind.RETREAT: "takes a ship out of the battle, unscored",
    Kind.SURPRISE: "no defence stops the attack that it goes with",
    Kind.REFUELING: "{f.refueling_dice} more dice for an air strike",
    Kind.INTELLIGENCE: "shows a rival's hand, and takes a card",
    Kind.ESCORT: "Air Cover stops none of this turn's strikes",
    Kind.TACTICS: "{f.tactics_actions} more actions",
    Kind.DECK_FIRE: "Bad Luck: your best carrier cannot fly next turn",
    Kind.SIGNALS_FAILURE: "Bad Luck: {f.signals_actions} actions fewer next turn",
}


def effect(card: Card, figures: Figures) -> str:
    if card.kind in FIRED:
        return str(Shot(card.damage))
    if card.kind in AIR_STRIKES:
        return str(Shot(card.damage, card.dice, figures.aircraft_hit_on))
    if card.kind in DEFENCES:
        return f"stops {DEFENCES[card.kind]}"
    return _EFFECTS[card.kind].format(c=card, f=figures)


def chart(view: View) -> Json:
    box = view.box
    return {
        "seat": view.seat,
        "deck": view.deck_size,
        "sides": [{"key": seat} for seat in sorted(view.seats)],
        "figures": {"Points": {seat: view.points(seat) for seat in view.seats}},
        "forces": [_force(view, seat) for seat in view.seats],
        "piles": [
            {"number": n, "left": p.size, "top": _ship(box.ships[p.top]) if p.top else None}
            for n, p in sorted(view.piles.items())
        ],
    }


def _force(state: State, seat: str) -> Json:
    force = state.forces[seat]

    def row(number: int) -> list[Json]:
        return [_ship(state.box.ships[name], force.ships[name]) for name in force.row(number)]

    return {
        "seat": seat,
        "points": state.points(seat),
        "held": force.held,
        "laid": list(force.laid),
        "rows": [row(number + 1) for number in range(state.figures.rows)],
        "submarines": row(0),
        "sunk": list(force.sunk),
    }


def _ship(ship: Ship, vessel: Vessel | None = None) -> Json:
    ratings = [f"{label} {n}" for label, n in (("air", ship.air), ("ASW", ship.asw)) if n]
    marks = {
        "active": vessel and vessel.active,
        "passive": vessel and ship.submarine and not vessel.active,
        "DIESEL": ship.diesel,
        "LAUNCH": ship.launch,
        "on fire": vessel and vessel.on_fire,
    }
    return {
        "name": ship.name,
        "class": ship.ship_class,
        "navy": ship.navy,
        "type": ship.type,
        "hits": ship.hits,
        "damage": sum(vessel.damage) if vessel else 0,
        "points": ship.points,
        "weapons": [*ship.guns, *ship.missiles, *ratings],
        "marks": [mark for mark, holds in marks.items() if holds],
    }
