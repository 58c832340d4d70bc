"""The words that carriers orders share: zones, powers, units and lists of them."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple, TypeVar

from pbem.rules.carriers.board import RESOURCES, Board
from pbem.rules.carriers.play import Order
from pbem.rules.carriers.state import Support, Target
from pbem.rules.contract import NoOrder, Unreadable
from pbem.rules.syntax import Names, Phrase
from pbem.text import (
    DOUBLE_QUOTES,
    did_you_mean,
    is_printable,
    listed,
    plain_spaces,
    plural,
    quoted,
)

T = TypeVar("T")
LONGEST_NAME = 120
_STOPS = {
    *(",", ":", "and", "from", "to", "with", "via", "in", "into", "onto", "on", "at", "for"),
    *("against", "target", "support", "occupy", "repeat", "before", "named", "join", "aircraft"),
    *("fight", "unpaid", "surrender", "clear"),
}
_NAMED = re.compile(r"(?i)\bnamed\b(.*)", re.DOTALL)
_QUOTED = re.compile(f"\\s*[{DOUBLE_QUOTES}](.*)[{DOUBLE_QUOTES}](.*)", re.DOTALL)
_RESOURCES = Names("resource", RESOURCES, {"grains": "grain", "oils": "oil"})
_KINDS = ("army", "navy", "carrier", "nuke", "lstar", "tank", "helicopter", "air", "submarine")
_UNITS = Names("unit", _KINDS, {plural(2, kind)[2:]: kind for kind in _KINDS})


class _Gazetteer(NamedTuple):
    zones: Names
    territories: Names
    seas: Names
    powers: Names


@cache
def _gazetteer(board: Board) -> _Gazetteer:
    return _Gazetteer(
        Names("territory or sea", board.zones),
        Names("territory", board.land),
        Names("sea", board.seas),
        Names("power", board.powers, {power.name: seat for seat, power in board.powers.items()}),
    )


class Words(Phrase):
    def __init__(self, text: str, board: Board):
        self.given_name = ""
        if named := _NAMED.search(text):
            # A name keeps its own spelling, so it is lifted out before the line is folded.
            inside = _QUOTED.fullmatch(named[1])
            self.given_name = (
                inside[1] if inside else named[1].strip(" '\u2018\u2019" + DOUBLE_QUOTES)
            )
            text = f"{text[: named.start()]} named {inside[2] if inside else ''}"
        super().__init__(text)
        self._board = board
        self._names = _gazetteer(board)

    def _place(self, names: Names) -> str:
        typed = self.name(f"a {names.kind}", _STOPS)
        zone = self._names.zones.exactly(typed)
        if zone and names.exactly(typed) is None:
            near = [place for place in self._board.zones[zone].borders if names.exactly(place)]
            hint = f" Next to it: {listed(near)}." if near else ""
            raise Unreadable(f"{zone} is not a {names.kind}.{hint}")
        return zone or names.find(typed)

    def zone(self) -> str:
        return self._place(self._names.zones)

    def territory(self) -> str:
        return self._place(self._names.territories)

    def sea(self) -> str:
        return self._place(self._names.seas)

    def power(self) -> str:
        return self._names.powers.find(self.name("a power", _STOPS))

    def resource(self) -> str:
        return _RESOURCES.find(self.word("grain, oil or minerals"))

    def unit(self, *allowed: str) -> str:
        typed = self.word(listed(allowed, "or") or "a kind of unit")
        if typed.lower() == "l" and self.take("star", "stars"):
            typed = "lstar"
        self.take(*(("carrier", "carriers") if typed.lower() == "aircraft" else ()))
        kind = "carrier" if typed.lower() == "aircraft" else _UNITS.find(typed)
        self.take("unit", "units")
        if allowed and kind not in allowed:
            raise Unreadable(
                f"expected {listed(allowed, 'or')}, not {quoted(typed)}. Write: {self.usage}"
            )
        return kind

    def quantity(self) -> int | None:
        """A number, or None for `all`."""
        return None if self.take("all") else 1 if self.take("a", "an") else self.number()

    def at_carrier(self) -> bool:
        return self.peek() in ("carrier", "carriers")

    def carrier(self) -> int:
        if not self.take("carrier", "carriers"):
            self.fail('"carrier"', ["carrier"])
        return self.number("the carrier's number")

    def carrier_name(self) -> str:
        name = plain_spaces(self.given_name).replace("\t", " ").strip()
        if not is_printable(name):
            raise Unreadable("a carrier's name must be printable text. Remove control characters.")
        if len(name) > LONGEST_NAME:
            raise Unreadable(f"a carrier's name is at most {LONGEST_NAME} characters. Shorten it.")
        return name

    def separator(self) -> bool:
        return any([self.take(","), self.take("and")])

    def several(self, item: Callable[[], T]) -> tuple[T, ...]:
        items = [item()]
        while self.separator() and self.peek() not in _STOPS:
            items.append(item())
        return tuple(items)

    def clauses(self, *keywords: str) -> Iterator[str]:
        """The rest of the line: each keyword met, in any order, for the caller to read on from."""
        met = set()
        while self.peek():
            self.separator()
            keyword = self.take(*keywords)
            if not keyword:
                return self.end(keywords)
            if keyword in met:
                raise Unreadable(f'"{keyword}" is given twice. Keep one.')
            met.add(keyword)
            yield keyword
        return None

    def target(self) -> Target:
        kind = self.unit()
        return Target(kind, self.number() if kind == "carrier" and self.at_number() else 0)

    def support(self) -> Support:
        if not self.at_number():
            self.take("from")
            return Support(self.territory())
        armies = self.number()
        self.take("army", "armies")
        self.expect("from")
        return Support(self.territory(), armies)


Reader = Callable[[Words], Order]
_VERBS: dict[str, tuple[Reader, str]] = {}


def verb(word: str, usage: str) -> Callable[[Reader], Reader]:
    """Register the reader of the lines that begin with `word`, a verb or a verb and a noun."""

    def register(reader: Reader) -> Reader:
        _VERBS[word] = (reader, usage)
        return reader

    return register


def usages() -> list[str]:
    return [usage for _, usage in _VERBS.values()]


def read_order(text: str, board: Board) -> Order:
    words = Words(text, board)
    first = words.word("an order")
    key = first.lower() if first.isascii() else Words(first, board).peek()
    about_carriers = any(words.peek(ahead) in ("carrier", "carriers") for ahead in range(3))
    if about_carriers and f"{key} carrier" in _VERBS:
        key += " carrier"
    if key not in _VERBS:
        raise _no_such_verb(first, key)
    reader, words.usage = _VERBS[key]
    order = reader(words)
    words.end()
    return order


def _no_such_verb(typed: str, key: str) -> Unreadable:
    if key == "nuke":
        return Unreadable("this version of pbem does not play strategic war (B8). Remove the line.")
    verbs = sorted({word.split()[0] for word in _VERBS})
    problem = f"no order begins with {quoted(typed)}."
    if hint := did_you_mean(typed, verbs):
        return Unreadable(problem + hint)
    return NoOrder(f"{problem} Orders begin with {listed(verbs, 'or')}; notes with #.")


def counted(count: int | None, kind: str) -> str:
    """`2 armies`, `all navies`."""
    return f"all {plural(2, kind)[2:]}" if count is None else plural(count, kind).replace(",", "")


def clause(keyword: str, value: object) -> str:
    """An optional part of an order as it is echoed, with its leading space."""
    if isinstance(value, tuple):
        value = ", ".join(map(str, value)) or None
    return "" if value is None else f" {keyword} {value}"
