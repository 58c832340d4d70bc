"""Excerpts: a few entries of a log, with the hashes that tie them to a checkpoint."""

import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from pbem.errors import Refused
from pbem.proof import tree
from pbem.proof.armour import Block, armour, last_block
from pbem.proof.checkpoint import Checkpoint, InclusionProof, origin_of
from pbem.proof.encoding import Hash, canonical, from_json, parse_json, to_json
from pbem.proof.entries import Entry, Lock, Seat, Seed
from pbem.proof.ledger import Ledger
from pbem.proof.seals import Opening

LABEL = "PBEM PROOF"
NO_PROOF = f"it holds no {LABEL} block. Give a proof, or an export's folder."
_LARGEST = 16 * 1024 * 1024
RangeHash = Callable[[int, int], bytes]


def _gaps(start: int, end: int, shown: Collection[int]) -> Iterator[tuple[int, int]]:
    """From left to right, the largest subtrees that hold no entry that is shown."""
    inside = [n for n in shown if start <= n < end]
    if not inside:
        yield start, end
    elif end - start > 1:
        middle = start + tree.split(end - start)
        yield from _gaps(start, middle, inside)
        yield from _gaps(middle, end, inside)


def behind_the_dice(entries: Iterable[Entry], turn: int) -> list[Entry]:
    """Of these, what every roll of a turn rests on: the anchors that count, its lock and seed."""
    anchors, own = {}, []
    for entry in entries:
        if isinstance(entry.data, Seat) and entry.turn < turn:
            anchors[entry.data.seat] = entry
        elif isinstance(entry.data, Lock | Seed) and entry.turn == turn:
            own.append(entry)
    seats = (seat for entry in own if isinstance(entry.data, Seed) for seat in entry.data.shares)
    return [*(anchors[seat] for seat in seats if seat in anchors), *own]


@dataclass(frozen=True)
class Excerpt:
    first: str
    """Entry 0. The game's id is its hash, so it needs no path."""
    entries: tuple[str, ...]
    hashes: tuple[Hash, ...]

    @classmethod
    def cut(cls, first: bytes, entries: Iterable[Entry], size: int, hash_of: RangeHash) -> Self:
        lines = {entry.n: entry.line.decode() for entry in entries}
        hashes = tuple(hash_of(*gap).hex() for gap in _gaps(0, size, lines))
        return cls(first.decode(), tuple(lines[n] for n in sorted(lines)), hashes)

    @classmethod
    def of_one(cls, first: bytes, entry: Entry, proof: InclusionProof) -> Self:
        size = proof.checkpoint.size
        path = dict(zip(tree.siblings(entry.n, size), proof.path, strict=True))
        return cls.cut(first, [entry], size, lambda start, end: path[start, end])

    def verify(self, checkpoint: Checkpoint) -> tuple[Ledger, list[Entry], RangeHash]:
        """The game, the entries, and their tree, from which a shorter excerpt can be cut."""
        ledger = Ledger.begin(Entry.parse(self.first.encode()))
        if checkpoint.origin != origin_of(ledger.id) or not checkpoint.signed_by(ledger.referee):
            raise Refused("its checkpoint is not signed by the referee of its game.")
        entries = [Entry.parse(line.encode()) for line in self.entries]
        numbers = [entry.n for entry in entries]
        gaps = list(_gaps(0, checkpoint.size, numbers))
        in_order = numbers == sorted(set(numbers)) and all(n < checkpoint.size for n in numbers)
        if in_order and len(gaps) == len(self.hashes):
            known = dict(zip(gaps, map(bytes.fromhex, self.hashes), strict=True))
            known |= {(entry.n, entry.n + 1): tree.leaf_hash(entry.line) for entry in entries}
            if _hash_from(known, 0, checkpoint.size) == checkpoint.root:
                return ledger, entries, lambda start, end: _hash_from(known, start, end)
        raise Refused("its entries are not those of the log that its checkpoint signs.")


def _hash_from(known: Mapping[tuple[int, int], bytes], start: int, end: int) -> bytes:
    if (start, end) in known:
        return known[start, end]
    middle = start + tree.split(end - start)
    return tree.node_hash(_hash_from(known, start, middle), _hash_from(known, middle, end))


@dataclass(frozen=True)
class Fork:
    """`other` is signed, and yet the checkpoint's log had `root` at that size."""

    other: str
    root: Hash
    path: tuple[Hash, ...]


@dataclass(frozen=True)
class Proof:
    """A claim that anyone can check by itself. Its excerpt's last entry is what it is about."""

    checkpoint: str
    excerpt: Excerpt
    opening: Opening | None = None
    fork: Fork | None = None

    def block(self) -> str:
        return armour(LABEL, zlib.compress(canonical(to_json(self)), 9), 72)

    @classmethod
    def read(cls, text: str) -> Self:
        """The last proof in a text."""
        if (block := last_block(LABEL, text)) is None:
            raise Refused(NO_PROOF)
        return cls.of(block)

    @classmethod
    def of(cls, block: Block, among: int = 1) -> Self:
        """The proofs in one text share its limit."""
        try:
            plain = zlib.decompressobj().decompress(block.data(), _LARGEST // among)
        except zlib.error:
            raise Refused(f"the {LABEL} block is damaged. Copy it again, whole.") from None
        if len(plain) == _LARGEST // among:
            raise Refused("its proofs unpack to over the limit of 16 MB. Give one at a time.")
        return from_json(parse_json(plain), cls)
