"""A referee who changes what a player is told, and signs it again."""

import json
from copy import deepcopy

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
