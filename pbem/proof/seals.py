"""Seals: salted hashes that fix a secret now and show it later."""

import secrets
from dataclasses import dataclass
from typing import Any, Self

from pbem.proof.encoding import Hash, canonical, sha256


def _seal_of(salt: bytes, value: Any) -> str:
    return sha256(salt + canonical(value)).hex()


@dataclass(frozen=True)
class Opening:
    """A seal with what opens it. This is also the data of an `opening` entry."""

    seal: Hash
    salt: Hash
    value: Any

    @classmethod
    def of(cls, value: Any) -> Self:
        salt = secrets.token_bytes(32)
        return cls(_seal_of(salt, value), salt.hex(), value)

    def is_true(self) -> bool:
        return _seal_of(bytes.fromhex(self.salt), self.value) == self.seal
