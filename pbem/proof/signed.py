"""Signed text in its plain form: the text, its signature, and anything that trails it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from pbem.errors import Refused
from pbem.proof import sshsig
from pbem.proof.armour import armour, last_block
from pbem.proof.encoding import Json, from_base64, from_json, sha256, to_base64
from pbem.proof.keys import PrivateKey, PublicKey
from pbem.proof.sshsig import Signature
from pbem.text import decode, line_feeds

_FIRST_HEADER = re.compile(r"(?im)^(?:game|join|request|tournament)[ \t]*:")
_MOST_STARTS = 4


@dataclass(frozen=True)
class _Record:
    signature: str
    text: str


@dataclass(frozen=True)
class Signed:
    """Text whose signature has been verified. `trailer` is not signed."""

    text: str
    signature: Signature
    trailer: str = ""

    @classmethod
    def make(cls, text: str, key: PrivateKey, trailer: str = "") -> Self:
        return cls(text, Signature.make(key, text.encode()), trailer)

    @classmethod
    def parse(cls, plain: bytes) -> Self:
        """Read the plain form, or raise `Refused`."""
        whole = as_received(plain)
        block = last_block(sshsig.LABEL, whole)
        if block is None:
            raise Refused("it is not signed. Sign it with `pbem sign FILE --key KEY`.")
        signature = Signature.parse(block.data())
        for text in _readings(whole[: block.start]):
            if signature.covers(text.encode()):
                return cls(text, signature, whole[block.end :].strip())
        raise Refused(
            "the signature does not match the text, which has changed since it was signed or "
            "was not UTF-8. Sign it again; `pbem sign` makes a block that mail cannot spoil."
        )

    @classmethod
    def from_record(cls, value: object) -> Self:
        """Verify a signed text as the log holds it."""
        record = from_json(value, _Record)
        signature = Signature.parse(from_base64(record.signature))
        if not signature.covers(record.text.encode()):
            raise Refused("the signature does not match the text.")
        return cls(record.text, signature)

    @property
    def key(self) -> PublicKey:
        return self.signature.key

    @property
    def digest(self) -> str:
        """Its name. One text has many signatures, so it is the text that is hashed."""
        return sha256(self.text.encode()).hex()

    def record(self) -> Json:
        return {"signature": to_base64(self.signature.blob), "text": self.text}

    def plain(self) -> bytes:
        return (self.text + armour(sshsig.LABEL, self.signature.blob, 70) + self.trailer).encode()


def as_received(plain: bytes) -> str:
    """Text with its own line ends and byte-order mark, since a signature may cover those."""
    if b"\0" not in plain:
        try:
            return plain.decode()
        except UnicodeDecodeError:
            pass
    return decode(plain)


def _readings(received: str) -> Iterator[str]:
    """The text as it came, then as it may have been before an editor or a mail program had it."""
    headers = _FIRST_HEADER.finditer(received)
    starts = [header.start() for header, _ in zip(headers, range(_MOST_STARTS), strict=False)]
    for text in dict.fromkeys(
        [received, received.lstrip("\ufeff"), *(received[at:] for at in starts)]
    ):
        yield text
        unix = line_feeds(text)
        bare = unix.rstrip("\n")
        for reading in dict.fromkeys([unix, bare + "\n", bare]):
            yield reading
            yield reading.replace("\n", "\r\n")
