"""The invitation: entry 0 between fences, which tells a player the game and its referee."""

from collections.abc import Iterator
from contextlib import contextmanager

from pbem.errors import Refused
from pbem.proof.armour import armour, last_block
from pbem.proof.entries import Entry
from pbem.proof.ledger import Ledger

LABEL = "PBEM INVITATION"


def invitation_block(first: Entry) -> str:
    return armour(LABEL, first.line)


def read_invitation(text: str) -> Ledger:
    first = first_entry(text)
    with _usable():
        return Ledger.begin(first)


def first_entry(text: str) -> Entry:
    block = last_block(LABEL, text)
    if block is None:
        raise Refused(f"it has no {LABEL} block. Save the referee's whole invitation as text.")
    with _usable():
        return Entry.parse(block.data())


@contextmanager
def _usable() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(f"the invitation cannot be used: {refusal}") from None
