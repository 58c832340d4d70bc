"""A drawing for any board: a box for each area, and a line for each border."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from math import dist

from pbem.kit.charts import Area
from pbem.pictures.arranging import cells_for
from pbem.pictures.drawings import Border, Drawing, Place, borders_of
from pbem.pictures.geometry import Box, Point, aside, bend, between

MOST_BORDERS = 3000
"""Past this nobody could follow the lines, and the areas are drawn without them."""
_BOX = (128, 78)
_CELL = (172, 120)
_MARGIN = 24
_NARROWEST = 900  # The key must fit under it.
_BOWS = (0, 0.12, -0.12, 0.25, -0.25, 0.4, -0.4)
_LONGEST_LINE = 620

_Pair = tuple[str, str]


def schematic(areas: Sequence[Area]) -> Drawing:
    """The same board always gets the same drawing, whatever stands on it."""
    lands = tuple(sorted((area.name, area.kind == "land") for area in areas))
    borders = tuple(borders_of(areas))
    return _drawn(lands, borders if len(borders) <= MOST_BORDERS else ())


@lru_cache(maxsize=8)
def _drawn(lands: tuple[tuple[str, bool], ...], borders: tuple[_Pair, ...]) -> Drawing:
    names = [name for name, _ in lands]
    cells = cells_for(names, borders)
    left, top = (min(cell[axis] for cell in cells.values()) for axis in (0, 1))
    right, bottom = (max(cell[axis] for cell in cells.values()) for axis in (0, 1))
    width = max(round((right - left + 1) * _CELL[0]) + 2 * _MARGIN, _NARROWEST)
    height = round((bottom - top + 1) * _CELL[1]) + 2 * _MARGIN
    boxes = {
        name: Box(
            width // 2 + round((x - (left + right) / 2) * _CELL[0]),
            _MARGIN + round((y - top + 0.5) * _CELL[1]),
            *_BOX,
        )
        for name, (x, y) in cells.items()
    }
    return Drawing(
        width=width,
        height=height,
        places={name: _place(boxes[name], land) for name, land in lands},
        borders=tuple(_borders(borders, boxes, Box(width / 2, height / 2, width, height))),
    )


def _place(box: Box, land: bool) -> Place:
    """Land is square, and a sea has its corners cut."""
    cut = 0 if land else 12
    wide, tall = _BOX[0] - 2 * cut, _BOX[1] - 2 * cut
    sides = [(wide, 0), (cut, cut), (0, tall), (-cut, cut), (-wide, 0), (-cut, -cut), (0, -tall)]
    start = f"M{box.x - wide // 2} {box.y - _BOX[1] // 2}l"
    outline = start + " ".join(f"{x} {y}" for x, y in sides) + "z"
    return Place(outline, ((box.x, box.y - 12),), land, _BOX[0] - 12, box)


def _borders(pairs: Sequence[_Pair], boxes: Mapping[str, Box], page: Box) -> Iterator[Border]:
    sockets = {name: list(_sockets(box)) for name, box in boxes.items()}
    lines = {pair: _line(pair, boxes, page) for pair in pairs}
    for pair, line in lines.items():
        if line:
            yield Border(pair, line[len(line) // 2], line)
            for name in pair:
                sockets[name] = [s for s in sockets[name] if min(dist(s, p) for p in line) > 12]
    for pair in (pair for pair, line in lines.items() if not line):
        pegs = []
        for name, other in pair, pair[::-1]:
            sockets[name] = sockets[name] or list(_sockets(boxes[name].grown(16)))
            pegs.append(min(sockets[name], key=partial(dist, boxes[other][:2])))
            sockets[name].remove(pegs[-1])
        # Any port goes just outside the first peg.
        home = boxes[pair[0]][:2]
        yield Border(pair, between(home, pegs[0], 1 + 16 / dist(home, pegs[0])), pegs=tuple(pegs))


def _sockets(box: Box) -> Iterator[Point]:
    for side in -1, 1:
        yield from ((box.x + side * box.width / 2, box.y + down) for down in (-20, 0, 20))
        yield from ((box.x + x, box.y + side * box.height / 2) for x in range(-44, 45, 22))


def _line(pair: _Pair, boxes: Mapping[str, Box], page: Box) -> tuple[Point, ...]:
    """The straightest line that passes under no third box, if there is one and it is short."""
    start, end = (boxes[name][:2] for name in pair)
    length = dist(start, end)
    others = [b.grown(5) for n, b in boxes.items() if n not in pair and dist(b[:2], start) < length]
    for bow in _BOWS if length < _LONGEST_LINE else ():
        line = (start, *bend(start, aside(start, end, bow), end, 30))
        if all(map(page.holds, line)) and not any(box.holds(p) for box in others for p in line):
            return line
    return ()
