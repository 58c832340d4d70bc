"""The structure that a text template gives its sentences, so that a page can use the same ones.

For a page, the calls that would lay out text (`heading`, `para`, `format`) say what each line is
instead. Deeper lines belong to the one above. Nothing here makes or trusts any markup.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import groupby
from textwrap import dedent

from jinja2.filters import do_format

from pbem.text import printable

# What a call leaves in its line. UTF-8 cannot hold a lone surrogate, so no player can write one.
_MARKS = _HEADING, _NAME, _WORDS, _CELL, _SECRET = "\ud801\ud802\ud803\ud804\ud805"
_UNMARKED = dict.fromkeys(map(ord, _MARKS))
_LAYOUT = dict.fromkeys(map(ord, _MARKS.replace(_SECRET, "")))
_COLUMNS = re.compile(r" *(?:%[-+]?[1-9][\d.]*[sdf] +)+%[-+]?[\d.]*[sdf] *")
_USUAL_TAG = "(secret)"
"""Needs no call to `secret`, since referees have copies of templates that make none."""


class Kind(StrEnum):
    LINE = "line"
    ROW = "row"
    TABLE = "table"
    TYPED = "typed"
    """Lines that a template spaced out by hand."""
    GROUP = "group"
    """A line outside any call, over deeper ones."""
    PANEL = "panel"
    """A line over rows."""
    CONTEST = "contest"
    """A line over panels."""


@dataclass
class Node:
    words: str = ""
    label: str = ""
    secret: str = ""
    """The tag on words that only this seat sees."""
    table: list[list[str]] = field(default_factory=list)
    written_as: Kind = Kind.LINE
    children: list["Node"] = field(default_factory=list)

    @property
    def kind(self) -> Kind:
        if self.written_as not in (Kind.LINE, Kind.GROUP):
            return self.written_as
        asides = all(child.secret and not child.children for child in self.children)
        if not self.children or (asides and self.written_as is Kind.LINE):
            return Kind.LINE  # A sentence, and perhaps what only this seat saw of it.
        kinds = {child.kind for child in self.children}
        if Kind.ROW in kinds:
            return Kind.PANEL
        return Kind.CONTEST if kinds == {Kind.PANEL} else Kind.GROUP


@dataclass(frozen=True)
class Section:
    title: str
    nodes: list[Node]
    name: str = ""
    """What an HTML template knows it by, however its title is worded."""


def heading(written: str) -> str:
    """What the macro `heading` wrote, less its ruled lines."""
    return f"\n{_HEADING}{_flat(' '.join(filter(_has_words, written.splitlines())))}"


def section(heading: str, name: str) -> str:
    return f"\n{_NAME}{name}\n{heading}"


def secret(tag: str) -> str:
    return f"{_SECRET}{tag}{_SECRET}"


def paragraph(text: str, first: str = "", rest: str | None = None) -> str:
    """Whatever was laid out inside a paragraph is only words in it."""
    return f"{first}{_WORDS}{' '.join(str(text).translate(_LAYOUT).split())}\n"


def columns(form: str, *values: object, **named: object) -> str:
    """Jinja's `format`, which marks the cells if `form` is nothing but padded columns."""
    marked = form.replace("%", f"{_CELL}%") if _COLUMNS.fullmatch(str(form)) else form
    return do_format(marked, *values, **named)


def sections(written: str) -> list[Section]:
    """What a template wrote with these calls. The first may have no title."""
    found: list[tuple[str, str, list[str]]] = [("", "", [])]
    name = ""
    for line in written.split("\n"):
        if line.startswith(_NAME):
            name = _flat(line)
        elif line.startswith(_HEADING):
            found.append((_flat(line), name, []))
            name = ""
        else:
            found[-1][2].append(line)
    made = (Section(title, _nested(lines), name) for title, name, lines in found)
    return [section for section in made if section.title or section.nodes]


def named(found: Sequence[Section], usual: Mapping[str, str]) -> list[Section]:
    """Give the sections of a template that names none the names in `usual`, by title or by place.

    A name that fits no section gets an empty one, so that what is drawn under it is never lost.
    """
    if any(section.name for section in found):
        return list(found)
    titles = [section.title for section in found if section.title]
    names = {title.upper(): name for name, title in usual.items() if title.upper() in titles}
    reworded = [title for title in titles if title not in names]
    left = [name for name in usual if name not in names.values()]
    if len(reworded) == len(left):
        names, left = names | dict(zip(reworded, left, strict=True)), []
    kept = [replace(section, name=names.get(section.title, "")) for section in found]
    return kept + [Section(usual[name].upper(), [], name) for name in left]


def _nested(lines: Sequence[str]) -> list[Node]:
    root = Node()
    open_nodes = [(-1, root)]
    for first, node in _nodes(_lined_up(lines)):
        depth = _depth(first)
        while open_nodes[-1][0] >= depth:
            open_nodes.pop()
        open_nodes[-1][1].children.append(node)
        if node.written_as not in (Kind.TABLE, Kind.TYPED):
            open_nodes.append((depth, node))
    return root.children


def _lined_up(lines: Sequence[str]) -> Iterator[str]:
    """A line that was spaced by hand to match the labels of some `para` has a label too."""
    firsts = (line.partition(_WORDS)[0] for line in lines if _WORDS in line)
    widths = {_depth(first): len(first) for first in firsts if _has_words(first)}
    for line in lines:
        at = widths.get(_depth(line), 0) if _written_as(line) is Kind.GROUP else 0
        fits = line[:at].endswith("  ") and line[at : at + 1].strip()
        yield line[:at] + _WORDS + line[at:] if fits else line


def _nodes(lines: Iterable[str]) -> Iterator[tuple[str, Node]]:
    """Each after its first line."""
    for kind, group in groupby(lines, key=_written_as):
        run = list(group)
        if kind is Kind.TABLE:
            yield from _table(run)
        elif kind is Kind.GROUP and any(map(_is_drawn, run)):
            typed = dedent(printable("\n".join(run).translate(_UNMARKED)))
            yield run[0], Node(typed, written_as=Kind.TYPED)
        elif kind:
            yield from ((line, _sentence(line, kind)) for line in run)


def _written_as(line: str) -> Kind | None:
    if not _flat(line):
        return None
    return Kind.TABLE if _CELL in line else Kind.LINE if _WORDS in line else Kind.GROUP


def _is_drawn(line: str) -> bool:
    """Spaced out or ruled by hand, so that only a fixed-width font will do it justice."""
    return "  " in line.strip() or not _has_words(line)


def _table(lines: Sequence[str]) -> Iterator[tuple[str, Node]]:
    """A table needs a head and three columns. Anything less is rows with labels."""
    cut = (line.replace(_WORDS, _CELL).split(_CELL) for line in lines)
    rows = [[_flat(before + first), *map(_flat, cells)] for before, first, *cells in cut]
    if len(rows) > 1 and (width := max(map(len, rows))) > 2:
        filled = [row + [""] * (width - len(row)) for row in rows]
        yield lines[0], Node(table=filled, written_as=Kind.TABLE)
        return
    for line, (label, *cells) in zip(lines, rows, strict=True):
        yield line, Node(_flat(" ".join(cells)), label, written_as=Kind.ROW)


def _sentence(line: str, kind: Kind) -> Node:
    if line.replace(_WORDS, "").lstrip().startswith(_USUAL_TAG):
        line = line.replace(_USUAL_TAG, secret(_USUAL_TAG), 1)
    before, tag, after = line.split(_SECRET, 2) if line.count(_SECRET) > 1 else ("", "", line)
    label, _, words = (before + after).rpartition(_WORDS)
    tag = _flat(tag).strip("()")
    if _has_words(label) and _flat(words):
        return Node(_flat(words), _flat(label), tag, written_as=Kind.ROW)
    return Node(_flat(label + words), secret=tag, written_as=kind)


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _flat(words: str) -> str:
    return " ".join(printable(words.translate(_UNMARKED)).split())


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
