"""What the headers of signed orders and joins claim."""

import re
from dataclasses import dataclass
from typing import Self

from pbem.errors import Refused
from pbem.proof.chain import LAST_LINK
from pbem.proof.encoding import canonical, from_json, parse_json, to_json
from pbem.proof.entries import HIGHEST_REVISION
from pbem.proof.headers import Sheet
from pbem.proof.keys import PrivateKey
from pbem.proof.seals import Opening
from pbem.proof.signed import Signed


def is_address(text: object) -> bool:
    """One plain mail address, with nothing that could start another header or recipient."""
    pattern = r"[\w.!#$%&'*+/=?^`{|}~-]{1,64}@[\w.-]{1,189}"
    return isinstance(text, str) and re.fullmatch(pattern, text) is not None


@dataclass(frozen=True)
class OrderHeader:
    game: str
    turn: int
    seat: str
    revision: int
    seen: str
    share: str | None
    anchor: str | None

    @classmethod
    def read(cls, sheet: Sheet) -> Self:
        return cls(
            game=sheet.hash("game"),
            turn=sheet.number("turn", 1, LAST_LINK),
            seat=sheet.seat(),
            revision=sheet.number("revision", 0, HIGHEST_REVISION),
            seen=sheet.value("seen"),
            share=sheet.optional_hash("share"),
            anchor=sheet.optional_hash("anchor"),
        )


@dataclass(frozen=True)
class Join:
    game: str
    seat: str
    anchor: str | None
    contact: str | None
    """A seal of the player's address, so that the public log does not publish it."""

    @classmethod
    def read(cls, sheet: Sheet) -> Self:
        return cls(
            sheet.hash("join"),
            sheet.seat(),
            sheet.optional_hash("anchor"),
            sheet.optional_hash("contact"),
        )

    def sign(self, key: PrivateKey, address: Opening | None) -> Signed:
        text = (
            f"join: {self.game}\nseat: {self.seat}\n"
            f"anchor: {self.anchor or 'none'}\ncontact: {self.contact or 'none'}\n"
        )
        trailer = canonical(to_json(address)).decode() + "\n" if address else ""
        return Signed.make(text, key, trailer)

    def address(self, trailer: str) -> Opening | None:
        """The opening of `contact:`, from the line after the signature, if it came."""
        line = trailer.split("\n", 1)[0]
        if self.contact is None or not line.startswith("{"):
            return None
        opening = from_json(parse_json(line), Opening)
        if opening.seal != self.contact or not opening.is_true():
            raise Refused("the address after the signature is not the one signed. Join again.")
        if not is_address(opening.value):
            raise Refused("its contact is not a mail address. Join again, with --email.")
        return opening
