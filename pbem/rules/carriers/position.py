"""B1's opening position, and positions as game files and trials write them."""

from collections.abc import Sequence

from pbem.proof.encoding import Json
from pbem.rules.carriers.board import RESOURCES, Company, world
from pbem.rules.carriers.grammar import LONGEST_NAME, read_order
from pbem.rules.carriers.options import Options
from pbem.rules.carriers.stances import Defend, standing_orders
from pbem.rules.carriers.state import STAGES, STARTING_PRICE, STORES, Carrier, Power, State, add
from pbem.rules.contract import Unreadable
from pbem.tables import BadValue, Table
from pbem.text import is_printable, quoted

_USUAL_TURN = 5
_FIRSTS = {f"first_{kind}_turn": kind for kind in ("nuke", "navy", "lstar")}
_POWER_KEYS = (
    *("cash", "loans", *STORES, "armies", "navies", "companies", "carriers"),
    *(*_FIRSTS, "fallen_turn", "captured", "standing_orders"),
)


def _empty(options: Options, seats: Sequence[str], turn: int, where: Table, key: str) -> State:
    names = [where.one_of(key, seat, world().powers) for seat in seats]
    if names != list(seats):
        where.refuse(key, f"write the seats as {names}.")
    if len(names) < 2:
        where.refuse(key, "a game needs two powers or more. One with nothing is written {}.")
    prices = dict.fromkeys(RESOURCES, STARTING_PRICE)
    return State(options, turn, STAGES[0], prices, [], {seat: Power() for seat in sorted(names)})


def opening_position(options: Options, seats: Sequence[str]) -> State:
    """B1: cash, three sets, an army in each home territory, and the home companies."""
    state = _empty(options, seats, 1, Table({}), "seats")
    for seat, power in state.powers.items():
        homeland = state.board.powers[seat]
        power.cash = options.figures.starting_cash
        power.stores.update(dict.fromkeys(RESOURCES, options.figures.starting_sets))
        power.armies = dict.fromkeys(homeland.home, 1)
        power.companies = sorted(homeland.companies)
    return state


def read_position(
    options: Options, seats: Sequence[str], table: Table, *, public: bool = False
) -> State:
    """With `public`, hidden carriers may lack a sea."""
    table.only(("turn", "stage", "prices", "destroyed", "powers"))
    state = _empty(options, seats, table.number("turn", _USUAL_TURN, 1, 10_000), table, "powers")
    board = state.board
    state.stage = table.choice("stage", STAGES, STAGES[0])
    prices = table.table("prices").only(RESOURCES)
    for resource in prices:
        state.prices[resource] = prices.number(resource)
        if state.prices[resource] not in board.price_track:
            prices.refuse(resource, f"a price must be on the track: {list(board.price_track)}.")
    destroyed = {table.one_of("destroyed", place, board.land) for place in table.items("destroyed")}
    state.destroyed = sorted(destroyed)
    powers = table.table("powers").only(seats)
    for seat in state.powers:
        if seat not in powers:
            powers.refuse(seat, "each seat needs a table. One with nothing is written {}.")
        own = powers.table(seat).only(_POWER_KEYS)
        _read_power(state, seat, own)
        _read_forces(state, seat, own)
        _read_companies(state, seat, own)
        _read_carriers(state, seat, own.table("carriers"), public)
    return state


def _read_power(state: State, seat: str, table: Table) -> None:
    power = state.powers[seat]
    power.cash, power.loans = table.number("cash"), table.number("loans")
    power.stores = {item: table.number(item) for item in STORES}
    power.first_built = {kind: turn for key, kind in _FIRSTS.items() if (turn := table.number(key))}
    power.fallen_turn = table.number("fallen_turn") or None
    others = state.board.powers.keys() - {seat}
    power.captured = [table.one_of("captured", other, others) for other in table.items("captured")]
    for text in table.items("standing_orders"):
        try:
            order = read_order(str(text), state.board)
        except Unreadable as fault:
            table.refuse("standing_orders", str(fault))
        if not isinstance(order, Defend) or order.stance is None:
            table.refuse("standing_orders", f"{quoted(text)} is not a defend order.")
        power.stances[order.scope] = order.stance


def _read_forces(state: State, seat: str, table: Table) -> None:
    power, board = state.powers[seat], state.board
    navies, armies = table.table("navies"), table.table("armies")
    for key in navies:
        add(power.navies, navies.one_of(key, key, board.seas), navies.number(key))
    for key in armies:
        zone = armies.one_of(key, key, board.zones)
        add(power.armies, zone, armies.number(key))
        berths = power.navies.get(zone, 0) * state.figures.armies_per_navy
        if zone in board.seas and power.armies.get(zone, 0) > berths:
            armies.refuse(key, f"armies at sea need navies, and those here carry {berths}.")
        if zone in board.land and zone in power.armies and state.is_lost(zone, seat):
            armies.refuse(key, "this territory is destroyed or holds another power's armies.")


def _read_companies(state: State, seat: str, table: Table) -> None:
    for row in table.items("companies"):
        if not (
            isinstance(row, list) and len(row) == 3 and type(row[2]) is int and 0 < row[2] < 100
        ):
            table.refuse("companies", f'expected ["Alaska", "oil", 2], not {quoted(row)}.')
        territory = table.one_of("companies", row[0], state.board.land)
        company = Company(territory, table.one_of("companies", row[1], RESOURCES), row[2])
        if any(company in power.companies for power in state.powers.values()):
            table.refuse("companies", f"{company} is held twice, and there is one such card.")
        state.powers[seat].companies.append(company)
    state.powers[seat].companies.sort()


def _read_carriers(state: State, seat: str, table: Table, public: bool) -> None:
    figures = state.figures
    numbers = range(1, figures.most_carriers + figures.most_prizes + 1)
    for key in sorted(table, key=lambda key: (len(key), key)):
        if not (key.isascii() and key.isdecimal() and len(key) < 8 and int(key) in numbers):
            table.refuse(key, f"carriers are numbered from 1 to {numbers.stop - 1}.")
        own = table.table(key).only(("sea", "hidden", "derelict", "name", "cargo"))
        derelict = own.flag("derelict")
        hidden = own.flag("hidden") and state.options.secret_carriers and not derelict
        sea = None if public and hidden else own.choice("sea", state.board.seas)
        name = own.text("name", "")
        if not is_printable(name) or len(name) > LONGEST_NAME:
            own.refuse("name", f"a name is printable text of up to {LONGEST_NAME} characters.")
        if derelict and state.powers[seat].stands:
            own.refuse("derelict", "only a fallen power's carrier is derelict. Give fallen_turn.")
        carrier = Carrier(state.hulls + 1, sea, hidden, derelict, name)
        cargo = own.table("cargo")
        for kind in cargo:
            if kind != "army" and cargo.number(kind):
                raise BadValue((*cargo.path, kind), "in this version only `army` can be cargo.")
        add(carrier.cargo, "army", cargo.number("army", most=figures.carrier_armies))
        state.launch(seat, int(key), carrier)


def write_position(state: State) -> Json:
    position: Json = {
        "turn": state.turn,
        "stage": state.stage,
        "prices": dict(state.prices),
        "destroyed": list(state.destroyed),
        "powers": {seat: _write_power(power) for seat, power in state.powers.items()},
    }
    if result := state.result:
        position["result"] = {
            "ending": result.ending,
            "winners": list(result.winners),
            "scores": dict(result.scores),
        }
    return position


def _write_power(power: Power) -> Json:
    written: Json = {
        "cash": power.cash,
        "loans": power.loans,
        **power.stores,
        "armies": dict(sorted(power.armies.items())),
        "navies": dict(sorted(power.navies.items())),
        "companies": [list(company) for company in power.companies],
        "carriers": {str(n): _write_carrier(ship) for n, ship in sorted(power.carriers.items())},
        "captured": list(power.captured),
    }
    optional = {key: power.first_built.get(kind) for key, kind in _FIRSTS.items()} | {
        "fallen_turn": power.fallen_turn,
        "standing_orders": standing_orders(power),
    }
    return written | {key: value for key, value in optional.items() if value}


def _write_carrier(carrier: Carrier) -> Json:
    return {
        **({"sea": carrier.sea} if carrier.sea else {}),
        "hidden": carrier.hidden,
        "derelict": carrier.derelict,
        "name": carrier.name,
        "cargo": dict(carrier.cargo),
    }
