"""F1: reading ships and action cards from CSV, ours or an owner's, and writing them plainly."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files

from msgspec.structs import replace

from pbem.kit import Row, did_you_mean, fold, letters, listed, quoted, read_rows, write_rows
from pbem.rules.fleets.core.cards import (
    CARRIER_STRIKE,
    FIRED,
    PILE_OF,
    TUBES,
    Box,
    Card,
    Kind,
    Ship,
)

MOST_ROWS = 1000
_SHIP_COLUMNS = {
    "name": ("ship", "ship name"),
    "class": ("ship class",),
    "navy": ("nation", "country", "nationality"),
    "type": ("ship type",),
    "hits": ("hits to sink", "hit points"),
    "points": ("point value", "value", "victory points", "vp"),
    "gun": ("guns", "calibre", "caliber", "gun calibre", "gun caliber"),
    "missiles": ("missile", "missile letters"),
    "air": ("air strike", "air strike rating", "air rating"),
    "asw": ("asw rating",),
    "launch": (),
}
_CARD_COLUMNS = {
    "name": ("card", "card name", "title"),
    "kind": ("type", "card type"),
    "count": ("copies", "quantity", "qty"),
    "weapon": ("calibre", "caliber", "letter"),
    "damage": ("hits",),
    "dice": (),
}
_KINDS = {letters(kind): kind for kind in Kind if kind is not Kind.CARRIER_STRIKE} | {
    "gun": Kind.GUNS,
    "missiles": Kind.MISSILE,
    "torpedoes": Kind.TORPEDO,
    "mines": Kind.MINEFIELD,
    "antisubmarinewarfare": Kind.ASW,
    "airtoairrefuelling": Kind.REFUELING,
    "badluckflightdeckfire": Kind.DECK_FIRE,
}
_WITH_DICE = (Kind.LAND_STRIKE, Kind.BOMBERS)
_WITH_DAMAGE = (*FIRED, Kind.MINEFIELD, *_WITH_DICE)
_CALIBRE = re.compile(r"""([0-9]{1,3}(?:[.,][0-9]{1,2})?)[ -]?(inch(?:es)?|in\.?|"|''|mm|)""")
_LARGEST_IN_INCHES = 20
_TAKEN_NAMES = {"default", "all", "nothing", letters(CARRIER_STRIKE.name)}


@lru_cache(maxsize=16)
def box(ships: tuple[str, ...], cards: tuple[str, ...]) -> Box:
    """From lines of CSV. Where there are none, ours stand in."""
    return Box(
        read_ships("\n".join(ships) or _ours("ships.csv")),
        read_cards("\n".join(cards) or _ours("actions.csv")),
    )


def _ours(name: str) -> str:
    return files("pbem.rules.fleets").joinpath(name).read_text(encoding="utf-8")


def read_ships(text: str) -> list[Ship]:
    needed = ("name", "type", "hits", "points", "gun", "missiles", "air")
    rows = read_rows(text, _SHIP_COLUMNS, needed, MOST_ROWS)
    ships = [_ship(row) for row in rows]
    _check_names(rows, [ship.name for ship in ships])
    return ships


def _ship(row: Row) -> Ship:
    name, hull = row.text("name"), row.text("type").upper()
    if hull not in PILE_OF:
        problem = f"{quoted(hull)} is in no pile" if hull else "it is empty"
        row.refuse("type", f"{problem}. Choose from {listed(PILE_OF, 'or')}.")
    guns = re.split(r" *[/+;&] *|, +", row.text("gun"))
    ship = Ship(
        name=name,
        ship_class=row.text("class"),
        navy=row.text("navy"),
        type=hull,
        hits=row.number("hits", 1, 99),
        points=row.number("points", 1, 99),
        guns=tuple(_calibre(row, "gun", gun) for gun in guns if gun not in ("", "0")),
        missiles=_missiles(row, "missiles"),
        air=row.number("air", 0, 12, default=0),
        asw=row.number("asw", 0, 12, default=0),
        launch=row.flag("launch"),
    )
    if ship.launch and not ship.submarine:
        row.refuse("launch", "only a submarine can have LAUNCH. Empty the cell.")
    return ship


def _calibre(row: Row, column: str, typed: str) -> str:
    """`5`, `5"` and `5 inch` are all `5in`; `76` is `76mm`."""
    found = _CALIBRE.fullmatch(fold(typed))
    if not found:
        row.refuse(column, f"expected a calibre such as 5in or 76mm, not {quoted(typed)}.")
    size = float(found[1].replace(",", "."))
    metric = found[2] == "mm" or (not found[2] and size > _LARGEST_IN_INCHES)
    return f"{size:g}{'mm' if metric else 'in'}"


def _missiles(row: Row, column: str) -> str:
    launchers = re.sub(r"[ ,;/+&]|^0$", "", row.text(column)).upper()
    if not re.fullmatch(r"[A-Z]{0,8}", launchers):
        row.refuse(column, f"expected up to 8 letters, such as A B, not {quoted(launchers)}.")
    return "".join(sorted(launchers))


def read_cards(text: str) -> list[Card]:
    """Rows that describe the same card add up, so a deck may be listed card by card."""
    first: dict[Card, Row] = {}
    counts: Counter[Card] = Counter()
    for row in read_rows(text, _CARD_COLUMNS, ("damage",), MOST_ROWS):
        card = _card(row)
        first.setdefault(card, row)
        counts[card] += row.number("count", 0, 99) if "count" in row.cells else 1
    shared = Counter(card.name for card in +counts)
    cards = [
        replace(card, count=count, name=_told_apart(card) if shared[card.name] > 1 else card.name)
        for card, count in (+counts).items()
    ]
    _check_names([first[card] for card in +counts], [card.name for card in cards])
    return cards


def _card(row: Row) -> Card:
    name = row.text("name")
    typed = row.text("kind") or name
    if (kind := _KINDS.get(letters(typed))) is None:
        kinds = list(dict.fromkeys(_KINDS.values()))
        hint = did_you_mean(typed, kinds) or f" Choose from {listed(kinds, 'or')}."
        row.refuse("kind", f"no kind of card is called {quoted(typed)}.{hint}")
    weapon, usual = TUBES if kind is Kind.TORPEDO else "", kind[0].upper() + kind[1:]
    if kind is Kind.GUNS:
        weapon = _calibre(row, "weapon", row.text("weapon"))
        usual = f"{weapon} Guns"
    elif kind is Kind.MISSILE:
        if len(weapon := _missiles(row, "weapon")) != 1:
            row.refuse("weapon", "a missile card needs one letter, such as A.")
        usual = f"Missile {weapon}"
    return Card(
        name=usual if not name or _KINDS.get(letters(name)) is kind else name,
        kind=kind,
        weapon=weapon,
        damage=_rating(row, "damage", kind, _WITH_DAMAGE),
        dice=_rating(row, "dice", kind, _WITH_DICE),
    )


def _rating(row: Row, column: str, kind: Kind, rated: Sequence[Kind]) -> int:
    if kind in rated:
        return row.number(column, 1, 20)
    if row.text(column) not in ("", "0"):
        row.refuse(column, f"{kind} takes no {column}. Empty the cell.")
    return 0


def _told_apart(card: Card) -> str:
    """`Torpedo (4)`, where a deck has torpedoes of several strengths."""
    return f"{card.name} ({f'{card.dice}x' * (card.dice > 0)}{card.damage})"


def _check_names(rows: Sequence[Row], names: Sequence[str]) -> None:
    """Orders must be able to name each card, and only it."""
    lines: dict[str, int] = {}
    for row, name in zip(rows, names, strict=True):
        if (key := letters(name)) in _TAKEN_NAMES:
            row.refuse("name", "that word has another meaning in orders. Choose another name.")
        if not name[:1].isalnum() or {*name} & {*"#|"}:
            row.refuse("name", "give a name that begins with a letter or digit, with no # or |.")
        if lines.setdefault(key, row.line) != row.line:
            row.refuse("name", f"line {lines[key]} has that name too. Rename one of them.")


def write_ships(ships: Iterable[Ship]) -> tuple[str, ...]:
    rows = [
        (
            *(s.name, s.ship_class, s.navy, s.type, s.hits, s.points),
            *("/".join(s.guns), s.missiles, s.air, s.asw, "yes" * s.launch),
        )
        for s in ships
    ]
    return write_rows([tuple(_SHIP_COLUMNS), *rows])


def write_cards(cards: Iterable[Card]) -> tuple[str, ...]:
    rows = [
        (c.name, c.kind, c.count, c.weapon.removeprefix(TUBES), c.damage, c.dice) for c in cards
    ]
    return write_rows([tuple(_CARD_COLUMNS), *rows])
