"""Declaring a ruleset's events, and finding the rolls that they cite."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from msgspec import structs

from pbem.errors import Refused
from pbem.kit.contract import Throw
from pbem.kit.records import Record
from pbem.text import quoted

E = TypeVar("E")


class Events(dict[str, type[Any]]):
    """A ruleset's `events`, each under the name by which the log knows it."""

    def declare(self, kind: str) -> Callable[[type[E]], type[E]]:
        """A decorator for an event's class. `kind` is written out, so the class can be renamed."""

        def register(shape: type[E]) -> type[E]:
            setattr(shape, "kind", kind)  # noqa: B010
            self[kind] = shape
            return shape

        return register


def throws_in(value: object) -> list[Throw]:
    found, ahead = [], [value]
    for item in ahead:  # It grows as it is read.
        if type(item) is Throw:
            found.append(item)
        elif isinstance(item, tuple):
            ahead += item
        else:
            for name in _places_for_throws(type(item)):  # type: ignore[arg-type]
                ahead.append(getattr(item, name))
    return found


@cache
def _places_for_throws(shape: type[Any]) -> tuple[str, ...]:
    """The fields of a record whose types leave room for a throw. Most events have none."""
    return tuple(name for name, hint in _fields(shape).items() if _may_throw(hint))


def _fields(shape: type[Any]) -> dict[str, object]:
    if issubclass(shape, Record):
        return {field.name: field.type for field in structs.fields(shape)}
    if issubclass(shape, tuple):  # A NamedTuple.
        return get_type_hints(shape)
    return {field.name: field.type for field in fields(shape)} if is_dataclass(shape) else {}


def _may_throw(hint: object) -> bool:
    if parts := get_args(hint):
        return any(map(_may_throw, parts))
    if isinstance(hint, type) and _fields(hint) and hint is not Throw:
        return bool(_places_for_throws(hint))
    return hint not in (str, int, bool, type(None), ...)


class Citations:
    """For a watcher: each public roll must be used by one event, with the faces rolled."""

    FINDING = "Every public roll is used by one event, with the faces rolled."

    def __init__(self) -> None:
        self._unused: dict[str, tuple[int, ...]] = {}

    def rolled(self, name: str, faces: tuple[int, ...]) -> None:
        self._unused[name] = faces

    def cited_by(self, event: object) -> None:
        shape: type = type(event)
        for throw in throws_in(event) if _places_for_throws(shape) else ():
            if self._unused.pop(throw.roll, None) != throw.faces:
                raise Refused(f"it uses roll {quoted(throw.roll)} as the log does not show it.")

    def turn_ended(self) -> None:
        if self._unused:
            raise Refused(f"roll {next(iter(self._unused))} was made, and nothing uses it.")
