"""Proofs, which anyone can check, that a referee signed a false document."""

from dataclasses import dataclass
from typing import Self

from pbem.claims import examining, log
from pbem.claims.claim import Contradiction
from pbem.errors import Refused
from pbem.proof import documents
from pbem.proof.armour import Block
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.documents import SignedDocument
from pbem.proof.encoding import Json, from_json, to_json
from pbem.proof.entries import Entry
from pbem.proof.excerpts import Excerpt
from pbem.proof.ledger import Ledger
from pbem.text import listed

LABEL = "PBEM DISPUTE"
_MOST_DOCUMENTS = 4


@dataclass(frozen=True)
class Upheld:
    ledger: Ledger
    kind: str
    falsehood: str


@dataclass(frozen=True)
class Dispute:
    documents: tuple[Json, ...]
    """The first is the one in dispute."""
    checkpoint: str | None = None
    excerpt: Excerpt | None = None

    @classmethod
    def of(cls, document: SignedDocument, found: Contradiction) -> Self:
        return cls(tuple(each.json() for each in (document, *found.others)))

    @classmethod
    def from_block(cls, block: Block) -> Self:
        return from_json(documents.unpacked(block), cls)

    def block(self) -> str:
        return documents.packed(LABEL, to_json(self))

    @property
    def warning(self) -> str:
        """A sentence, with a leading space, if to post it would publish secrets; or nothing."""
        private = (each for each in self.documents if each.get("kind") in ("report", "receipt"))
        seats = listed(sorted({str(each["seat"]) for each in private if each.get("seat")}))
        return f" WARNING: posting it shows the orders and secrets of {seats}." * bool(seats)

    def weigh(self) -> Upheld:
        """Raises `Refused` unless it shows that the game's own referee signed something false."""
        if not 0 < len(self.documents) <= _MOST_DOCUMENTS:
            raise Refused(f"a dispute holds from 1 to {_MOST_DOCUMENTS} documents.")
        first, *others = signed = [SignedDocument.verify(each) for each in self.documents]
        ledger, entries = self._game()
        for each in signed:
            if each.key != ledger.referee or examining.game_of(each.fields) != ledger.id:
                raise Refused("a document in it is not signed by the referee of its game.")
        try:
            claim = examining.compare(examining.examine(first), [*map(examining.examine, others)])
            log.hold(claim, log.Known(entries))
        except Contradiction as found:
            return Upheld(ledger, first.fields["kind"], found.message)
        raise Refused("nothing that this pbem can check in its documents is false.")

    def _game(self) -> tuple[Ledger, list[Entry]]:
        if self.excerpt and self.checkpoint:
            return self.excerpt.verify(Checkpoint.parse(self.checkpoint))[:2]
        for each in self.documents:
            carrier = each["excerpt"] if isinstance(each.get("excerpt"), dict) else each
            if isinstance(first := carrier.get("first"), str) and first:
                return Ledger.begin(Entry.parse(first.encode())), []
        raise Refused("it lacks entry 0, which says who the game's referee is.")
