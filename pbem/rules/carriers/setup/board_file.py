"""A referee's own board and companies, refused with the cause if they cannot be played."""

import re
from collections import Counter
from collections.abc import Collection
from typing import cast, get_args

from msgspec.structs import replace

from pbem.kit import (
    SEAT_PATTERN,
    Attached,
    BadValue,
    Refused,
    Row,
    Table,
    fold,
    is_printable,
    plain_spaces,
    read_rows,
    typewriter,
)
from pbem.rules.carriers.core.board import (
    LARGEST_YIELD,
    RESOURCES,
    Board,
    Company,
    Homeland,
    Kind,
    Zone,
    read_companies,
    world,
)
from pbem.rules.carriers.core.options import EVERYTHING
from pbem.rules.carriers.orders.words import STOPS, can_name_a_zone

MOST_ZONES = 400
MOST_POWERS = 8
_LONGEST_NAME = 60
_MOST_COMPANIES = 1000
_COLUMNS = {
    "zone": ("territory", "sea", "place"),
    "resource": (),
    "yield": ("output",),
    "power": ("owner", "seat"),
}
_KEYS = ("source", "zones", "powers", "neutral_companies", "sea_companies", "pirate_seas")


def referees_board(options: Table) -> Board:
    board = world()
    if isinstance(file := options.values.get("board"), Attached):
        with file.table() as table:
            board = _read_board(table)
    elif "board" in options:
        board = _read_board(options.table("board"))
    if isinstance(file := options.values.get("companies"), Attached):
        with file.reading() as text:
            return _with_companies(board, text)
    if "companies" in options:
        options.refuse("companies", 'name a CSV file, as in companies = "companies.csv".')
    return board


def _read_board(table: Table) -> Board:
    """With no zones of its own, it changes the usual board."""
    table.only((*_KEYS, "price_track"))
    usual = world().written()
    kept = {"price_track": usual["price_track"]} if "zones" in table else usual
    table = Table(kept | table.values, *table.path)
    board = Board({}, _read_zones(table), (), _read_track(table))
    pirate_seas = {
        table.one_of("pirate_seas", s, board.light_seas) for s in table.items("pirate_seas")
    }
    board = replace(
        board,
        powers=_read_powers(table, board),
        neutral_companies=read_companies(table, "neutral_companies", board.land),
        sea_companies=read_companies(table, "sea_companies", board.light_seas),
        pirate_seas=tuple(sorted(pirate_seas)),
    )
    if twice := _repeated_company(board):
        table.refuse("neutral_companies", twice)
    return board


def _read_zones(board: Table) -> dict[str, Zone]:
    table = board.table("zones")
    if not 2 <= len(table.values) <= MOST_ZONES:
        board.refuse("zones", f"a board has from 2 to {MOST_ZONES} zones.")
    spellings: dict[str, str] = {}
    for name in table:
        if not (len(name) <= _LONGEST_NAME and is_printable(name) and can_name_a_zone(name)):
            table.refuse(name, "no order could name this zone. Use a few plain words.")
        if (first := spellings.setdefault(re.sub(r"[\W_]", "", fold(name)), name)) != name:
            table.refuse(name, f"orders could not tell it from {first}. Rename one.")
    zones = {name: _read_zone(table.table(name), table.values) for name in sorted(table)}
    for name, zone in zones.items():
        _check_zone(table.table(name), name, zone, zones)
    return zones


def _read_zone(table: Table, names: Collection[str]) -> Zone:
    table.only(("kind", "borders", "ports"))
    kind = typewriter(table.text("kind")).strip().replace(" ", "_").replace("-", "_")
    borders, ports = (
        tuple(sorted({table.one_of(key, name, names) for name in table.items(key)}))
        for key in ("borders", "ports")
    )
    return Zone(cast(Kind, table.one_of("kind", kind, get_args(Kind))), borders, ports)


def _check_zone(table: Table, name: str, zone: Zone, zones: dict[str, Zone]) -> None:
    if not zone.borders or name in zone.borders:
        table.refuse("borders", f"list the other zones that {name} touches.")
    for other in zone.borders:
        if name not in zones[other].borders:
            table.refuse(
                "borders",
                f"a one-way border: {name} touches {other}, but {other} does not list {name}. "
                "Add it there, or remove it here.",
            )
    for sea in zone.ports:
        if zone.kind != "land":
            table.refuse("ports", f"{name} is a sea. Give the port to a territory on its coast.")
        if zones[sea].kind != "light_sea":
            what = "a dark sea" if zones[sea].kind == "dark_sea" else "land"
            table.refuse("ports", f"a port on {what}: {sea}. Ports lie on light seas.")
        if sea not in zone.borders:
            table.refuse("ports", f"{name} has a port on {sea}, which it does not touch.")


def _read_track(table: Table) -> tuple[int, ...]:
    track = table.items("price_track")
    whole = all(type(price) is int and 0 < price <= 1_000_000 for price in track)
    if not (whole and 1 < len(track) <= 200 and track == sorted(set(track))):
        table.refuse("price_track", "expected 2 to 200 rising prices, as in [100, 300, 500].")
    return tuple(track)


def _read_powers(board_table: Table, board: Board) -> dict[str, Homeland]:
    table, powers = board_table.table("powers"), {}
    if not 2 <= len(table.values) <= MOST_POWERS:
        board_table.refuse("powers", f"a board has from 2 to {MOST_POWERS} powers.")
    owners: dict[str, str] = {}
    for seat in sorted(table):
        if not re.fullmatch(SEAT_PATTERN, seat) or seat in (*STOPS, *EVERYTHING.neutrals):
            table.refuse(seat, "this cannot name a seat. Use another word, in lower case.")
        own = table.table(seat).only(("name", "colour", "home", "optional", "companies"))
        home = tuple(sorted({own.one_of("home", place, board.land) for place in own.items("home")}))
        if not home:
            own.refuse("home", "list the power's home territories.")
        for place in home:
            if owners.setdefault(place, seat) != seat:
                own.refuse("home", f"{place} is already the home of {owners[place]}.")
        name, colour = _words(own, "name", seat), _words(own, "colour", "")
        companies = read_companies(own, "companies", home)
        powers[seat] = Homeland(name, colour, home, companies, own.flag("optional"))
    return powers


def _words(table: Table, key: str, default: str) -> str:
    words = plain_spaces(table.text(key, default)).strip() or default
    if not is_printable(words) or len(words) > _LONGEST_NAME:
        table.refuse(key, f"give printable text of up to {_LONGEST_NAME} characters.")
    return words


def _repeated_company(board: Board) -> str:
    """An optional power's cards replace the neutral ones, and so may match them."""
    twice = [card for card, n in Counter(board.companies(())).items() if n > 1]
    return f"{twice[0]} is a power's card too. Keep one." if twice else ""


def _with_companies(board: Board, text: str) -> Board:
    """Every card: its zone, resource and yield, and any power that starts with it."""
    cards: dict[str, list[Company]] = {owner: [] for owner in ("", *board.powers)}
    for row in read_rows(text, _COLUMNS, ("zone", "resource", "yield"), _MOST_COMPANIES):
        owner, company = _company_in(row, board)
        if company in cards[owner]:
            row.refuse("zone", f"{company} is listed twice, and each card must be unlike the rest.")
        cards[owner].append(company)
    board = replace(
        board,
        powers={s: replace(p, companies=tuple(sorted(cards[s]))) for s, p in board.powers.items()},
        neutral_companies=tuple(sorted(c for c in cards[""] if c.territory in board.land)),
        sea_companies=tuple(sorted(c for c in cards[""] if c.territory in board.seas)),
    )
    if twice := _repeated_company(board):
        raise Refused(twice)
    return board


def _company_in(row: Row, board: Board) -> tuple[str, Company]:
    def choice(column: str, choices: Collection[str]) -> str:
        try:
            return Table({}).one_of(column, row.text(column, _LONGEST_NAME), choices)
        except BadValue as fault:
            row.refuse(column, fault.message.removeprefix(f"{column}: "))

    owner = choice("power", board.powers) if row.text("power") else ""
    zone = choice("zone", board.land | board.light_seas)
    if owner and zone not in board.powers[owner].home:
        row.refuse("power", f"{zone} is not the home of {owner}. Leave the cell empty.")
    output = row.number("yield", 1, LARGEST_YIELD)
    return owner, Company(zone, choice("resource", RESOURCES), output)
