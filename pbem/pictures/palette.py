"""Each side's colour and tag. The tag is on every counter, so colour is never the only clue."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, cycle

from pbem.kit.charts import Side

# Near the board's own colours, and moved as far apart as they go for red-, green- and blue-blind
# eyes.
COLOURS = {
    "dark green": "#017720",
    "orange": "#dc9000",
    "purple": "#9b33b9",
    "light green": "#8ad3a6",
    "pink-red": "#e23479",
    "yellow": "#ffdc1c",
    "brown": "#4a380b",
    "white": "#ffffff",
    "black": "#101114",
}
OTHER_WISHES = {
    "green": ("dark green", ""),
    "red": ("pink-red", ""),
    "gold": ("yellow", ""),
    "grey": ("black", ""),
    "pink": ("pink-red", ""),
    "blue": ("purple", "#0a14b4"),  # Some eyes cannot tell the two apart, so a game has only one.
}
INK, PAPER = "#1b2430", "#ffffff"
_TINT = 0.56  # Of white in a territory's colour, so that its name and counters stand out.


@dataclass(frozen=True)
class Livery:
    key: str
    name: str
    tag: str
    colour: str

    @property
    def ink(self) -> str:
        """What can be read on the colour."""
        red, green, blue = bytes.fromhex(self.colour[1:])
        return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else PAPER

    @property
    def tint(self) -> str:
        mixed = (round(part + (255 - part) * _TINT) for part in bytes.fromhex(self.colour[1:]))
        return "#" + bytes(mixed).hex()


def liveries(sides: Iterable[Side]) -> dict[str, Livery]:
    """Wishes are granted first. Past the ninth side colours repeat, and tags still differ."""
    by_key = {side.key: side for side in sides}
    spare, colours = dict(COLOURS), {}
    for key, side in by_key.items():
        wish = (side.colour or key).lower()  # A seat called "red" should not be purple.
        name, shade = OTHER_WISHES.get(wish, (wish, ""))
        if name in spare:
            usual = spare.pop(name)
            colours[key] = shade or usual
    rest, tags = chain(spare.values(), cycle(COLOURS.values())), _tags(list(by_key))
    return {
        key: Livery(key, side.name or key, tags[key], colours.get(key) or next(rest))
        for key, side in by_key.items()
    }


def _tags(keys: list[str]) -> dict[str, str]:
    tags: dict[str, str] = {}
    for key in keys:
        rivals = {other[:2].upper() for other in keys if other != key}
        tags[key] = next(t for t in _spellings(key.upper()) if t not in {*rivals, *tags.values()})
    return tags


def _spellings(key: str) -> Iterator[str]:
    yield key[:2]
    yield key[:4] if len(key) <= 4 else key[:3]
    yield key[:2] + key[-1:]
    yield from (f"{key[:2]}{number}" for number in count(2))
