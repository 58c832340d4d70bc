"""A base for a ruleset's orders, events and other values, and for documents.

A msgspec struct reads like a dataclass and is stored as the same JSON. It is declared and built
several times faster, and a ruleset has hundreds of them.
"""

from typing import Any, dataclass_transform

from msgspec import Struct, field

from pbem.proof.encoding import canonical, parse_json, to_json


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record(Struct, frozen=True):
    """Immutable, and equal to another of its class that has the same fields."""


def as_stored(value: object) -> Any:
    """A value as it comes back from the log: plain tables and lists, shared with nothing."""
    return parse_json(canonical(to_json(value)))
