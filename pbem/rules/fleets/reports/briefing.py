"""What a report works out from a view: the table, and the plays that are legal now."""

from collections import Counter

from msgspec import Struct, field
from msgspec.structs import replace

from pbem.kit import Json, listed, to_json
from pbem.rules.fleets.combat import defence, shots
from pbem.rules.fleets.combat.attack import Fire
from pbem.rules.fleets.combat.defence import Lay, Stop
from pbem.rules.fleets.combat.specials import Escort, Repair, Spy, Tactics
from pbem.rules.fleets.combat.standing_orders import Defend
from pbem.rules.fleets.core.cards import (
    ATTACKS,
    BAD_LUCK,
    CARRIER_STRIKE,
    DEFENCES,
    PILES,
    RIDERS,
    WITHOUT_SHIPS,
    Card,
    Kind,
)
from pbem.rules.fleets.core.play import Order
from pbem.rules.fleets.core.state import Attack, Step, Turn
from pbem.rules.fleets.core.view import View, view_of
from pbem.rules.fleets.forces import reinforcement, rows
from pbem.rules.fleets.forces.reinforcement import Reinforce, Retreat
from pbem.rules.fleets.forces.rows import Shift
from pbem.rules.fleets.reports.chart import chart, effect
from pbem.rules.fleets.turn import last_round

_TOWARDS = {
    **dict.fromkeys(RIDERS, "with"),
    Kind.ADDITIONAL_SHIP: "for",
    Kind.RETREAT: "on",
    Kind.DAMAGE_CONTROL: "on",
}


class Use(Struct):
    """What can be done with a card. Out of turn, that is as the table stands now."""

    name: str
    copies: int
    effect: str
    costs_action: bool
    rider: bool
    """Whether it goes with an attack, and not on a line of its own."""
    towards: str
    sources: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    """Ships; or seats, for a card that is played on a player."""
    reach: str = ""
    """The targets in few words."""
    idle: str = ""
    """Why it cannot be played, if it cannot."""
    plays: list[str] = field(default_factory=list)
    """An order for each target, from the first source."""


def briefing(view: View) -> Json:
    turn, seat = view.turn, view.seat
    told = {
        "chart": chart(view),
        "last_round": bool(turn) and last_round(view),
        "threats": [_threat(view, attack) for attack in turn.attacks] if turn else [],
        "standing_orders": _standing_orders(view, seat) if seat else [],
        "task": _task(turn, seat),
        "hand": [],
        "strike": None,
        "shifts": [],
        "dead_cards": [],
    }
    if not (turn and seat):
        return told
    table = view_of(view, seat)
    if told["task"] != "play":
        table.turn = Turn(seat, fog=0, actions=1)  # As if it were the seat's, with no roll yet.
    copies = Counter(view.hands[seat].cards)
    told["hand"] = to_json([_use(table, seat, view.box.cards[c], n) for c, n in copies.items()])
    weapons = {"", *(weapon for ship, _ in view.fleet(seat) for weapon in ship.weapons)}
    told["dead_cards"] = [c for c in copies.elements() if view.box.cards[c].weapon not in weapons]
    if any(ship.air for ship, _ in view.fleet(seat)):
        told["strike"] = to_json(_use(table, seat, CARRIER_STRIKE, 0))
    if told["task"] == "play" and turn.step is Step.SHIFT:
        told["shifts"] = [
            str(Shift(ship.name, row))
            for ship, vessel in view.fleet(seat)
            for row in rows.shifts(view, seat, vessel.row)
        ]
    return told


def _standing_orders(view: View, seat: str) -> list[str]:
    gone = {ship for force in view.forces.values() for ship in force.sunk}
    return [str(Defend(stance)) for stance in view.hands[seat].stances if stance.ship not in gone]


def _task(turn: Turn | None, seat: str | None) -> str:
    if turn is None:
        return "deal"
    if seat in turn.asked:
        return "answer"
    if seat != turn.seat or turn.step is Step.ANSWERS:
        return "wait"
    return "discard" if turn.step is Step.DISCARD else "play"


def _threat(view: View, attack: Attack) -> Json:
    kind = shots.stoppable(view, attack)
    mine = attack.rival == view.seat and view.seat in view.now.asked
    held = view.holding(attack.rival, kind) if mine and kind else []
    ships = [attack.target] if attack.target else view.forces[attack.rival].row(1)
    return {
        "attack": to_json(attack),
        "shot": str(shots.shot(view, attack, ships[0])) if ships else "",
        "could_sink": bool(attack.target) and defence.could_sink(view, attack.rival, attack.target),
        "defence": kind.value if kind else "",
        "play": str(Stop((attack.number,), held[0])) if held else "",
    }


def _use(view: View, seat: str, card: Card, copies: int) -> Use:
    use = Use(
        name=card.name,
        copies=copies,
        effect=effect(card, view.figures) if copies else "no card needed",
        costs_action=card.kind in (*ATTACKS, *DEFENCES),
        rider=card.kind in RIDERS,
        towards=_TOWARDS.get(card.kind, "at"),
    )
    if card.kind in BAD_LUCK:
        use.idle = "It plays itself at the end of your turn."
    elif not (view.forces[seat].ships or card.kind in WITHOUT_SHIPS):
        use.idle = "Not while you have no ships."
    elif use.costs_action and not view.now.actions:
        use.idle = "You have no action left."
    elif card.kind in ATTACKS:
        _aim(view, use, card)
    elif card.kind is Kind.ADDITIONAL_SHIP and not view.now.fog:
        use.reach = "the pile that your next roll names, or a higher one"
    elif use.rider:
        use.reach = (
            "an air strike" if card.kind is Kind.REFUELING else "a gun, missile or air attack"
        )
    else:
        use.plays = [str(order) for order in _special_plays(view, seat, use, card)]
        use.reach = use.reach or listed(use.targets, "or")
        use.idle = "" if use.plays else "It has no use just now."
    return use


def _aim(view: View, use: Use, card: Card) -> None:
    use.sources = shots.sources(view, card) if card.weapon else []
    if card.weapon and not use.sources:
        use.idle = "None of your ships can fire it." if use.copies else "No carrier can fly."
        return
    source = use.sources[0] if use.sources else ""
    aims = [replace(aim, source=source) for aim in shots.aims(view, card)]
    use.targets = [aim.target or aim.rival for aim in aims]
    use.plays = [str(Fire(card.name, target, source)) for target in use.targets]
    if not aims:
        unaimed = (Attack(0, card.name, "", rival, "") for rival in view.rivals(view.now.seat))
        barred = any(shots.barrier(view, attack) for attack in unaimed)
        use.idle = "An area defence bars it." if barred else "It has no target."
    use.reach = _reach(view, aims)
    if aims and card is CARRIER_STRIKE:
        use.effect += f"; {shots.shot(view, aims[0], aims[0].target)}"


def _reach(view: View, aims: list[Attack]) -> str:
    """`any surface ship of red; Knox or Gray (green)`."""
    whole: dict[str, list[str]] = {"any ship": [], "any surface ship": []}
    parts = []
    for rival in dict.fromkeys(aim.rival for aim in aims):
        force, ships = view.forces[rival], [aim.target for aim in aims if aim.rival == rival]
        if ships == [""]:
            return listed((aim.rival for aim in aims), "or")
        if len(ships) > 2 and len(ships) == len(force.ships) > len(force.row(0)) > 0:
            whole["any ship"].append(rival)
        elif len(ships) > 2 and {*ships} == force.ships.keys() - force.row(0):
            whole["any surface ship"].append(rival)
        else:
            parts.append(f"{listed(ships, 'or')} ({rival})")
    return "; ".join([*(f"{k} of {listed(v, 'or')}" for k, v in whole.items() if v), *parts])


def _special_plays(view: View, seat: str, use: Use, card: Card) -> list[Order]:
    turn, force, name = view.now, view.forces[seat], card.name
    match card.kind:
        case Kind.ADDITIONAL_SHIP if turn.step <= Step.REINFORCE:
            wanted = range(reinforcement.lowest_pile(turn), len(PILES) + 1)
            found = {reinforcement.stocked(view, n): n for n in reversed(wanted)}
            piles = {view.piles[got].top: n for got, n in reversed(found.items()) if got}
            use.targets = list(piles)
            return [Reinforce(name, pile) for pile in piles.values()]
        case Kind.RETREAT if turn.step <= Step.RETREAT and len(force.ships) > 1:
            use.targets = sorted(force.ships, key=lambda ship: (view.hits_left(ship), ship))
            use.reach = "any ship of yours"
            return [Retreat(name, ship) for ship in use.targets]
        case Kind.DAMAGE_CONTROL:
            use.targets = [ship.name for ship, vessel in view.fleet(seat) if vessel.damage]
            return [Repair(name, ship) for ship in use.targets]
        case Kind.INTELLIGENCE:
            use.targets = [rival for rival in view.rivals(seat) if view.forces[rival].held]
            return [Spy(name, rival) for rival in use.targets]
        case Kind.TACTICS:
            return [Tactics(name)]
        case Kind.ESCORT if not turn.escorted:
            return [Escort(name)]
        case kind if kind in DEFENCES and not {*force.laid} & {*view.box.of_kind(kind)}:
            return [Lay(name)]
    return []
