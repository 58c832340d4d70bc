"""The proofs that receipts and reports carry, written into them and read back out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Self

from msgspec import Meta

from pbem.errors import Refused
from pbem.proof import checkpoint
from pbem.proof.armour import armour, last_block
from pbem.proof.checkpoint import Checkpoint, InclusionProof
from pbem.proof.documents import parse_document
from pbem.proof.encoding import Json, canonical, from_json, parse_json, to_json
from pbem.proof.excerpts import Excerpt
from pbem.proof.seals import Opening
from pbem.text import decode

_RECEIPT_LABEL = "PBEM RECEIPT"
_OPENINGS_LABEL = "PBEM OPENINGS"
_WIDTH = 72


@dataclass(frozen=True)
class Stub:
    """What a receipt or a lock notice proves: an entry, with a tlog-proof and any salt."""

    entry: Json
    proof: str
    salt: Annotated[str, Meta(pattern=r"\A([0-9a-f]{64})?\Z")] = ""
    first: str = ""
    """Entry 0, with which a stranger can tell that the game's referee signed the proof."""


@dataclass(frozen=True)
class Proven:
    """An entry, with a tlog-proof of it."""

    entry: Json
    proof: str


def checkpoint_block(note: str) -> str:
    return armour(checkpoint.LABEL, note.encode(), _WIDTH)


def receipt_block(entry: Json, salt: str, proof: str, first: str = "") -> str:
    return armour(_RECEIPT_LABEL, canonical(to_json(Stub(entry, proof, salt, first))), _WIDTH)


def openings_block(openings: Iterable[Json]) -> str:
    return armour(_OPENINGS_LABEL, canonical(list(openings)), _WIDTH)


@dataclass(frozen=True)
class Evidence:
    """What a checkpoint, receipt or report offers. Its parts agree; its signature is unchecked."""

    checkpoint: Checkpoint
    stub: Stub | None = None
    openings: tuple[Opening, ...] = ()
    excerpt: Excerpt | None = None

    def __post_init__(self) -> None:
        if self.stub:
            proof = InclusionProof.parse(self.stub.proof)
            if proof.checkpoint != self.checkpoint or not proof.proves(canonical(self.stub.entry)):
                raise Refused("the receipt's proof does not lead from its entry to its checkpoint.")
        if not all(opening.is_true() for opening in self.openings):
            raise Refused("an opening in it does not hash to its seal.")

    @classmethod
    def read(cls, text: str) -> Self:
        """Read a bare checkpoint or tlog-proof, or a receipt or report in text or JSON."""
        bare = text.strip() + "\n"
        if bare.startswith("{"):
            return cls.of(parse_document(bare))
        if block := last_block(checkpoint.LABEL, text):
            # Only what follows the checkpoint counts: players' own words come before it.
            stub = _enclosed(_RECEIPT_LABEL, text[block.end :])
            openings = _enclosed(_OPENINGS_LABEL, text[block.end :])
            return cls(
                Checkpoint.parse(decode(block.data())),
                from_json(stub, Stub) if stub else None,
                from_json(openings or (), tuple[Opening, ...]),
            )
        if bare.startswith("c2sp.org/tlog-proof"):
            return cls(InclusionProof.parse(bare).checkpoint)
        if bare.startswith("pbem/"):
            return cls(Checkpoint.parse(bare))
        raise Refused("it holds no checkpoint. Give a checkpoint, a receipt or a report, whole.")

    @classmethod
    def of(cls, document: Json) -> Self:
        if not isinstance(document.get("checkpoint"), str):
            raise Refused('it has no "checkpoint". Give a receipt or a report.')
        return cls(
            Checkpoint.parse(document["checkpoint"]),
            from_json(document, Stub) if "proof" in document else None,
            from_json(document.get("openings", ()), tuple[Opening, ...]),
            from_json(document["excerpt"], Excerpt) if document.get("excerpt") else None,
        )


def _enclosed(label: str, text: str) -> Any:
    block = last_block(label, text)
    return parse_json(block.data()) if block else None
