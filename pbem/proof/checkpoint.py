"""C2SP checkpoints and tlog-proofs: the referee's signed word on the size and root of a log."""

import re
from dataclasses import dataclass
from typing import Self

from pbem.errors import Refused
from pbem.proof import tree
from pbem.proof.encoding import from_base64, sha256, to_base64
from pbem.proof.keys import PrivateKey, PublicKey

LABEL = "PBEM CHECKPOINT"
_DASH = "\N{EM DASH}"
_NUMBER = r"0|[1-9][0-9]{0,18}"
_HASH = r"[A-Za-z0-9+/]{43}="
_NOTE = re.compile(
    rf"(?P<body>(?P<origin>.+)\n(?P<size>{_NUMBER})\n(?P<root>{_HASH})\n(?:.+\n)*)"
    rf"\n(?P<signatures>(?:{_DASH} \S+ \S+\n)+)"
)
_PROOF_HEADER = "c2sp.org/tlog-proof@v1"
_PROOF = re.compile(
    rf"{re.escape(_PROOF_HEADER)}\n(?:extra \S*\n)?index (?P<index>{_NUMBER})\n"
    rf"(?P<path>(?:{_HASH}\n)*)\n(?P<note>(?s:.*))"
)


def origin_of(game: str) -> str:
    return f"pbem/{game}"


def _key_id(name: str, key: PublicKey) -> bytes:
    return sha256(name.encode() + b"\n\x01" + key.raw)[:4]


def seen(size: int, root: bytes) -> str:
    """A tree as the `seen:` header names it."""
    return f"{size} {to_base64(root)}"


@dataclass(frozen=True)
class Checkpoint:
    origin: str
    size: int
    root: bytes
    note: str

    @classmethod
    def sign(cls, game: str, size: int, root: bytes, key: PrivateKey) -> Self:
        origin = origin_of(game)
        body = f"{origin}\n{size}\n{to_base64(root)}\n"
        signature = to_base64(_key_id(origin, key.public) + key.sign(body.encode()))
        return cls(origin, size, root, f"{body}\n{_DASH} {origin} {signature}\n")

    @classmethod
    def parse(cls, note: str) -> Self:
        """Read a checkpoint without verifying it."""
        found = _NOTE.fullmatch(note)
        if found is None:
            raise Refused(
                "this is not a checkpoint: expected an origin, a size, a root, a blank line "
                "and a signature."
            )
        return cls(found["origin"], int(found["size"]), from_base64(found["root"]), note)

    @property
    def game(self) -> str:
        return self.origin.removeprefix("pbem/")

    @property
    def seen(self) -> str:
        return seen(self.size, self.root)

    def signed_by(self, key: PublicKey, name: str | None = None) -> bool:
        """Signatures by other keys, such as witnesses', are passed over."""
        name = name or self.origin
        body, _, lines = self.note.partition("\n\n")
        for line in lines.split("\n")[:-1]:
            _, signer, encoded = line.split(" ")
            signature = from_base64(encoded)
            if signer == name and signature[:4] == _key_id(name, key):
                return key.verifies(signature[4:], f"{body}\n".encode())
        return False


@dataclass(frozen=True)
class InclusionProof:
    """Shows that one entry is in the log that a checkpoint signs."""

    index: int
    path: tuple[bytes, ...]
    checkpoint: Checkpoint

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _PROOF.fullmatch(text)
        if found is None:
            raise Refused(f"the proof is not in the form of {_PROOF_HEADER}.")
        path = tuple(map(from_base64, found["path"].split()))
        return cls(int(found["index"]), path, Checkpoint.parse(found["note"]))

    def __str__(self) -> str:
        path = "".join(to_base64(node) + "\n" for node in self.path)
        return f"{_PROOF_HEADER}\nindex {self.index}\n{path}\n{self.checkpoint.note}"

    def proves(self, line: bytes) -> bool:
        head = self.checkpoint
        return tree.includes(head.root, head.size, self.index, tree.leaf_hash(line), self.path)
