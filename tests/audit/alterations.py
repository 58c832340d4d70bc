"""Every field of a log, each changed to a value that looks as if it belonged there."""

import copy
import re
from collections import defaultdict
from datetime import timedelta
from random import Random

from pbem.proof.encoding import from_timestamp, to_timestamp
from pbem.proof.keys import PrivateKey

_OTHER_KEY = PrivateKey(bytes(32)).public.line


def seed_the_secrets(monkeypatch):
    """So that every run has the same keys, ids and dice."""
    chance = Random(2)
    monkeypatch.setattr("secrets.token_bytes", chance.randbytes)
    monkeypatch.setattr(PrivateKey, "generate", lambda: PrivateKey(chance.randbytes(32)))


def _paths(value, path=()):
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            yield from _paths(child, (*path, key))


def fields(records, names, chance):
    """One place for each kind of field, as (its kind, the record's index, its path).

    `records` holds (label, JSON value). Indexes and `names`, such as seats, are all one kind.
    """
    places = defaultdict(list)
    for index, (label, value) in enumerate(records):
        for path in _paths(value):
            steps = ("*" if isinstance(key, int) or key in names else key for key in path)
            places[".".join([label, *steps])].append((index, path))
    return [(kind, *chance.choice(found)) for kind, found in sorted(places.items())]


def altered(value, path, names, chance):
    """A copy, with another value at the path."""
    parent = whole = copy.deepcopy(value)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = _another(parent[path[-1]], names, chance)
    return whole


def _another(value, names, chance):
    match value:
        case bool():
            return not value
        case int():
            return value + chance.choice([1, -1])
        case None:
            return chance.choice([1, "ab" * 32, names[0]])
        case list():
            return value[:-1] or [names[0]] * (not value)
        case dict():
            return dict(list(value.items())[:-1]) if value else {names[0]: 1}
        case _ if value in names:
            return chance.choice([name for name in names if name != value])
        case _ if re.fullmatch("[0-9a-f]{64}", value):
            return chance.randbytes(32).hex()
        case _ if re.fullmatch(r"[\d-]{10}T[\d:]{8}Z", value):
            return to_timestamp(from_timestamp(value) + timedelta(seconds=chance.choice([1, -1])))
        case _ if value.startswith("ssh-ed25519"):
            return _OTHER_KEY
    return value + "1"
