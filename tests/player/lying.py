"""A referee who changes what a player is told, and signs it again."""

import json
import re
from copy import deepcopy
from random import Random

from pbem.proof import dispatch, documents
from pbem.proof.armour import last_block
from pbem.proof.documents import SignedDocument


def inside(text):
    """The fields in a text's signed block."""
    return SignedDocument.from_block(last_block(documents.LABEL, text)).fields


def unsigned(fields):
    return {name: deepcopy(value) for name, value in fields.items() if name != "signature"}


def as_json(fields, key):
    return json.dumps(SignedDocument.make(unsigned(fields), key).json())


def as_text(fields, key):
    return fields["text"] + SignedDocument.make(unsigned(fields), key).block()


def encrypted(text, key, reader):
    [sealed] = dispatch.seal_all([(text + "\n", reader.public)], key)
    return "".join(dispatch.armoured(sealed))


def without_signature(text):
    return text[: last_block(documents.LABEL, text).start]


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def changed(value, chance):
    match value:
        case bool():
            return not value
        case int():
            return value + 1
        case str() if words := list(re.finditer("[A-Za-z0-9]", value)):
            at = chance.choice(words).start()
            return value[:at] + ("2" if value[at] == "1" else "1") + value[at + 1 :]
        case [*rest, _]:
            return rest
        case dict() if value:
            return dict(list(value.items())[1:])
    return chance.choice([1, "1"]) if value is None else None


def alterations(fields, each):
    """A few for every field, and for every field within those."""
    chance, groups = Random(14), {}
    for path in list(places(fields))[1:]:
        groups.setdefault(path[:2] if path[0] in ("played", "next") else path[:1], []).append(path)
    for paths in groups.values():
        for path in chance.choices(paths, k=min(each, 2 * len(paths) - 1)):
            false = holder = deepcopy(fields)
            for key in path[:-1]:
                holder = holder[key]
            holder[path[-1]] = changed(holder[path[-1]], chance)
            yield ".".join(map(str, path)), false


def is_named(path, unchecked):
    return any(f"{path}.".startswith(f"{name}.") for name in unchecked)
