"""Dotted paths into a position, as trials and rulings write them."""

import copy
from typing import Any

from pbem.errors import Refused
from pbem.proof.encoding import Json
from pbem.text import quoted


def _keys(path: str) -> list[str]:
    """A dot before a space is part of a name, as in "Gulf of St. Lawrence"."""
    return [key.replace("\0", ". ").strip('"') for key in path.replace(". ", "\0").split(".")]


def follow(value: Any, path: str) -> Any:
    """What a path leads to, or None."""
    for key in _keys(path):
        if isinstance(value, list):
            value = {str(place): item for place, item in enumerate(value)}
        value = value.get(key) if isinstance(value, dict) else None
    return value


def changes_touch(changes: Json, path: str) -> bool:
    """Whether any change replaces what is at `path`."""
    keys = _keys(path)
    return any(keys[: len(changed)] == changed for changed in map(_keys, changes))


def with_changes(position: Json, changes: Json) -> Json:
    """A copy with each path set. An empty table removes what the path leads to."""
    position = copy.deepcopy(position)
    for path, value in sorted(changes.items()):
        *parents, last = _keys(path)
        table = position
        for key in parents:
            table = table.setdefault(key, {})
            if not isinstance(table, dict):
                raise Refused(f"{quoted(path)} leads inside {key}, which is not a table.")
        if value != {}:
            table[last] = copy.deepcopy(value)
        elif table.pop(last, None) is None:
            raise Refused(f"{quoted(path)} leads to nothing that could be removed.")
    return position
