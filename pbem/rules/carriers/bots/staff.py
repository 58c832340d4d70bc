"""A bot's war: standing orders, attacks and moves."""

from collections.abc import Iterator

from pbem.rules.carriers.bots.mind import RESERVE, Mind
from pbem.rules.carriers.core.units import SHIPS, counted
from pbem.rules.carriers.war.reach import within_reach

_RETALIATION = 2  # The nukes with which it answers a strike, and expects to be answered.


def plan(mind: Mind) -> Iterator[str]:
    """In the last turns it saves its sets, which count at détente, unless it is invaded."""
    at_war = mind.turns_left > 1 or mind.invaders
    attacks = (_invade, _assault, _patrol, _sortie) if at_war else ()
    for part in _defend, _strike, *attacks, _steam, _sail, _march:
        yield from part(mind)


def _defend(mind: Mind) -> Iterator[str]:
    power = mind.power
    if not power.stances or mind.sometimes(10):
        coast = mind.chance.sample(mind.garrisons, min(2, len(mind.garrisons)))
        yield (
            f"defend default: fight{' support ' * bool(coast)}{', '.join(coast)} aircraft"
            f"{' join' * mind.sometimes(50)}{' counterattack' * mind.sometimes(40)}"
            f"{f' retaliate with {_RETALIATION} nukes' * mind.sometimes(50)}"
        )
    if mind.threats and mind.front and mind.garrisons and mind.sometimes(20):
        rear = max(mind.garrisons, key=mind.own_strength)
        yield f"defend {mind.pick(mind.front)}: fight reinforce 2 armies from {rear}"
    for number in sorted(power.carriers):
        if mind.sometimes(10):
            answer = "fight" if power.sets else mind.pick(("surrender", "unpaid"))
            yield f"defend carrier {number}: {answer} join aircraft"
        if mind.sometimes(3):
            yield f"reveal carrier {number}"


def _strike(mind: Mind) -> Iterator[str]:
    """It goes nuclear once half its home is lost; and, rarely, when it trails near the end."""
    view, stores = mind.view, mind.power.stores
    desperate = 2 * len(mind.lost_homes) >= len(mind.board.powers[mind.seat].home)
    rash = mind.turns_left < 6 and not mind.leads and mind.sometimes(4)
    if not (mind.rivals and (rash or (desperate and mind.sometimes(50)))):
        return
    enemy = mind.pick(mind.invaders or mind.rivals)
    if stores["lstars"] and enemy in mind.in_orbit:
        yield f"clash with {enemy}"
    if stores["nukes"] and enemy in mind.in_orbit:
        yield f"blast {enemy} with 1 nuke"
    homes = [place for place in mind.board.powers[enemy].home if not view.is_lost(place, enemy)]
    room = mind.figures.territories_for_winter - len(view.destroyed) - _RETALIATION - 1
    doomed = len(mind.lost_homes) + 1 == len(mind.board.powers[mind.seat].home)
    count = stores["nukes"] if doomed else min(stores["nukes"], room)
    if count > 0 and homes:
        yield f"nuke {', '.join(sorted(homes, key=mind.strength, reverse=True)[:count])}"


def _all_in(mind: Mind, zone: str) -> str:
    groups = mind.view.showing(mind.seat, zone)
    return ", ".join(counted(None, group.kind) for group in groups if group.kind != "carrier")


def _invade(mind: Mind) -> Iterator[str]:
    for start in mind.garrisons:
        own, armies = mind.own_strength(start), mind.power.armies.get(start, 0)
        if weak := [z for z in within_reach(mind.board, start) if 0 < mind.strength(z) < own - 2]:
            zone, rear = mind.pick(weak), mind.pick(mind.garrisons)
            help_ = f" reinforce 1 army from {rear}" * (rear != start and mind.sometimes(15))
            yield (
                f"attack {zone} from {start} with {_all_in(mind, start)} "
                f"occupy {max(armies // 2, 1)}{help_} repeat 3 until {start} holds at most 2"
            )
            if zone in mind.board.land and mind.can_spare(600):
                yield f"build 3 armies in {zone} if the attack took {zone}"


def _assault(mind: Mind) -> Iterator[str]:
    board, power = mind.board, mind.power
    for sea in sorted(power.armies.keys() & board.seas):
        if weak := [z for z in board.coast(sea) if 0 < mind.strength(z) < power.armies[sea] + 1]:
            force = f"all armies, {_all_in(mind, sea)}"
            yield f"attack {mind.pick(weak)} from {sea} with {force} occupy 4 repeat 2"
    crowded = [place for place in mind.garrisons if power.armies.get(place, 0) > 5]
    if crowded and power.stores["oil"] > 2 * RESERVE and mind.rivals and mind.sometimes(40):
        zone = mind.pick(board.powers[mind.pick(mind.rivals)].home)
        order = f"attack {zone} from {mind.pick(crowded)} with 4 armies by air occupy 4"
        yield f"{order} if {zone} holds at most 1"


def _patrol(mind: Mind) -> Iterator[str]:
    board, powers = mind.board, mind.view.powers.values()
    unseen = any(ship.sea is None for power in powers for ship in power.carriers.values())
    for sea in sorted({sea for kind in SHIPS for sea in mind.power.stack(kind)}):
        own, force = mind.own_strength(sea), _all_in(mind, sea)
        reach = [zone for zone in within_reach(board, sea) if zone in board.seas]
        if weak := [zone for zone in reach if 0 < mind.strength(zone) < own]:
            yield f"attack {mind.pick(weak)} from {sea} with {force} occupy {own}"
        elif unseen and mind.power.sets > RESERVE and mind.sometimes(30):
            yield f"attack {sea} from {sea} with {force} target carrier"


def _sortie(mind: Mind) -> Iterator[str]:
    guns = mind.view.options.carrier_fire_power
    for number, carrier in sorted(mind.power.carriers.items()):
        sea = mind.cruise(carrier.at, 2)
        if weak := [z for z in within_reach(mind.board, sea) if 0 < mind.strength(z) <= guns]:
            cargo = "".join(f", {counted(None, kind)}" for kind in sorted(carrier.cargo))
            yield f"move carrier {number} to {sea} before attack"
            yield f"attack {mind.pick(weak)} from {sea} with carrier {number}{cargo} occupy 2"


def _steam(mind: Mind) -> Iterator[str]:
    for number, carrier in sorted(mind.power.carriers.items()):
        if mind.sometimes(60):
            yield f"move carrier {number} to {mind.cruise(carrier.at, 3)}"
        else:
            yield from _ferry(mind, f"carrier {number}", carrier.at, carrier.cargo)


def _sail(mind: Mind) -> Iterator[str]:
    for kind in SHIPS:
        for sea in sorted(mind.power.stack(kind)):
            if mind.sometimes(40):
                if kind == "navy":
                    yield from _ferry(mind, sea, sea, {"army": mind.power.armies.get(sea, 0)})
                yield f"sail {counted(None, kind)} from {sea} to {mind.cruise(sea, 2)}"


def _ferry(mind: Mind, ship: str, sea: str, aboard: dict[str, int]) -> Iterator[str]:
    coast = [place for place in mind.board.coast(sea) if place not in mind.closed]
    if aboard.get("army") and (empty := [place for place in coast if place not in mind.garrisons]):
        yield f"land all armies from {ship} in {mind.pick(empty)}"
    for place in coast:
        for group in mind.power.groups_in(place):
            spare = group.count - (group.kind == "army")
            if spare and (ship != sea or group.kind == "army"):
                yield f"embark {counted(min(spare, RESERVE), group.kind)} from {place} onto {ship}"


def _march(mind: Mind) -> Iterator[str]:
    """Towards one of the nearest enemies; by air to an empty land if no road leads to any."""
    board, power = mind.board, mind.power
    hostile = sorted(mind.closed & board.land - set(mind.view.destroyed))
    for start in mind.garrisons:
        group = mind.pick(power.groups_in(start))
        spare = min(group.count - (group.kind == "army"), RESERVE)
        if not (spare and group.kind != "air" and start not in mind.front and mind.sometimes(60)):
            continue
        goals = mind.chance.sample(hostile, min(4, len(hostile)))
        routes = (board.route(start, goal, board.land.__contains__) or [] for goal in goals)
        empty = sorted(board.land - mind.closed - power.zones())
        if route := min((route for route in routes if len(route) > 1), key=len, default=None):
            yield f"march {counted(spare, group.kind)} from {start} to {route[0]}"
        elif empty and power.stores["oil"] > 2 * RESERVE:
            yield f"airlift 1 army from {start} to {mind.pick(empty)}"
