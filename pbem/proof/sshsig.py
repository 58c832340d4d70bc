"""SSHSIG, the signature that `ssh-keygen -Y sign -n pbem` makes."""

import hashlib
from dataclasses import dataclass
from typing import Self

from pbem.errors import Refused
from pbem.proof.keys import KEY_TYPE, PrivateKey, PublicKey
from pbem.text import quoted

LABEL = "SSH SIGNATURE"
MESSAGE = b"pbem"
"""The namespace of what the judge acts on: orders, joins and requests."""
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


def _signed_data(namespace: bytes, algorithm: str, message: bytes) -> bytes:
    digest = hashlib.new(algorithm, message).digest()
    return _MAGIC + _pack(namespace, b"", algorithm.encode(), digest)


@dataclass(frozen=True)
class Signature:
    blob: bytes
    key: PublicKey
    algorithm: str
    raw: bytes
    namespace: bytes

    @classmethod
    def parse(cls, blob: bytes, expected: bytes = MESSAGE) -> Self:
        if not blob.startswith(_MAGIC + _VERSION):
            raise Refused(_DAMAGED)
        key, namespace, _, algorithm, signature = _unpack(blob.removeprefix(_MAGIC + _VERSION), 5)
        signer = PublicKey.from_blob(key)
        if namespace != expected:
            raise Refused(
                f"it is signed for the namespace {quoted(namespace.decode(errors='replace'))}. "
                f"Sign it with `ssh-keygen -Y sign -n {expected.decode()}`."
            )
        kind, raw = _unpack(signature, 2)
        if kind != KEY_TYPE.encode() or algorithm not in (b"sha256", b"sha512"):
            raise Refused(_DAMAGED)
        return cls(blob, signer, algorithm.decode(), raw, namespace)

    @classmethod
    def make(cls, key: PrivateKey, message: bytes, namespace: bytes = MESSAGE) -> Self:
        raw = key.sign(_signed_data(namespace, "sha512", message))
        fields = _pack(key.public.blob, namespace, b"", b"sha512", _pack(KEY_TYPE.encode(), raw))
        return cls(_MAGIC + _VERSION + fields, key.public, "sha512", raw, namespace)

    def covers(self, message: bytes) -> bool:
        """Whether its own key signed `message`. Whose key that is, the caller must check."""
        return self.key.verifies(self.raw, _signed_data(self.namespace, self.algorithm, message))
