"""SSHSIG, the signature that `ssh-keygen -Y sign -n pbem` makes."""

import hashlib
from dataclasses import dataclass
from typing import Self

from pbem.errors import Refused
from pbem.proof.keys import KEY_TYPE, PrivateKey, PublicKey
from pbem.text import quoted

LABEL = "SSH SIGNATURE"
_NAMESPACE = b"pbem"
_MAGIC = b"SSHSIG"
_VERSION = b"\0\0\0\x01"
_DAMAGED = "the signature is damaged. Sign the text again."


def _pack(*strings: bytes) -> bytes:
    return b"".join(len(string).to_bytes(4) + string for string in strings)


def _unpack(data: bytes, count: int) -> list[bytes]:
    strings, at = [], 0
    for _ in range(count):
        size = int.from_bytes(data[at : at + 4])
        strings.append(data[at + 4 : at + 4 + size])
        at += 4 + size
    if at != len(data):
        raise Refused(_DAMAGED)
    return strings


def _signed_data(algorithm: str, message: bytes) -> bytes:
    digest = hashlib.new(algorithm, message).digest()
    return _MAGIC + _pack(_NAMESPACE, b"", algorithm.encode(), digest)


@dataclass(frozen=True)
class Signature:
    blob: bytes
    key: PublicKey
    algorithm: str
    raw: bytes

    @classmethod
    def parse(cls, blob: bytes) -> Self:
        if not blob.startswith(_MAGIC + _VERSION):
            raise Refused(_DAMAGED)
        key, namespace, _, algorithm, signature = _unpack(blob.removeprefix(_MAGIC + _VERSION), 5)
        signer = PublicKey.from_blob(key)
        if namespace != _NAMESPACE:
            raise Refused(
                f"it is signed for the namespace {quoted(namespace.decode(errors='replace'))}. "
                "Sign it with `ssh-keygen -Y sign -n pbem`."
            )
        kind, raw = _unpack(signature, 2)
        if kind != KEY_TYPE.encode() or algorithm not in (b"sha256", b"sha512"):
            raise Refused(_DAMAGED)
        return cls(blob, signer, algorithm.decode(), raw)

    @classmethod
    def make(cls, key: PrivateKey, message: bytes) -> Self:
        raw = key.sign(_signed_data("sha512", message))
        fields = _pack(key.public.blob, _NAMESPACE, b"", b"sha512", _pack(KEY_TYPE.encode(), raw))
        return cls(_MAGIC + _VERSION + fields, key.public, "sha512", raw)

    def covers(self, message: bytes) -> bool:
        """Whether its own key signed `message`. Whose key that is, the caller must check."""
        return self.key.verifies(self.raw, _signed_data(self.algorithm, message))
