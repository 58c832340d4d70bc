"""Reading many lines of a log at once, with every check that `Entry.parse` makes of one."""

import operator
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

import msgspec

from pbem.errors import Refused
from pbem.proof.encoding import canonical_lines
from pbem.proof.entries import TYPES, Counter, Entry, Event

_OUTLINES = [
    msgspec.defstruct(
        name,
        [("n", Counter), ("turn", Counter), ("data", Any if shape is Event else shape)],
        tag_field="type",
        tag=name,
        gc=False,
    )
    for shape, name in TYPES.items()
]
_EVENT: Any = _OUTLINES[list(TYPES).index(Event)]
_MANY: Any = list[reduce(operator.or_, _OUTLINES)]  # type: ignore[misc]
# In a struct, since msgspec would study a bare list's type afresh for every batch.
_BATCH: Any = msgspec.defstruct("Batch", [("outlines", _MANY)], array_like=True)


def parse_all(lines: Sequence[bytes]) -> Iterator[Entry]:
    """Raises `Refused` only on coming to the line at fault."""
    with suppress(Refused, msgspec.ValidationError):
        outlines = msgspec.convert([canonical_lines(lines)], _BATCH, str_keys=True).outlines
        return iter(
            [
                Entry(o.n, o.turn, _event(o.data) if type(o) is _EVENT else o.data, line)
                for o, line in zip(outlines, lines, strict=True)
            ]
        )
    return map(Entry.parse, lines)


def _event(fields: Any) -> Event:
    if type(fields) is not dict or type(kind := fields.pop("kind", None)) is not str:
        raise Refused("it has no kind.")
    return Event(kind, fields)
