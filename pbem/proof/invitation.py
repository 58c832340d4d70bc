"""The invitation: entry 0 between fences, which tells a player the game and its referee."""

from pbem.errors import Refused
from pbem.proof.armour import armour, last_block
from pbem.proof.entries import Entry
from pbem.proof.ledger import Ledger

LABEL = "PBEM INVITATION"


def invitation_block(first: Entry) -> str:
    return armour(LABEL, first.line)


def read_invitation(text: str) -> Ledger:
    block = last_block(LABEL, text)
    if block is None:
        raise Refused(f"it has no {LABEL} block. Save the referee's whole invitation as text.")
    try:
        return Ledger.begin(Entry.parse(block.data()))
    except Refused as refusal:
        raise Refused(f"the invitation cannot be used: {refusal}") from None
