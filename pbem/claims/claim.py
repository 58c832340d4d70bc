"""What a signed document asserts, once it has been held to the proofs that it carries."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pbem.errors import Refused
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.documents import SignedDocument
from pbem.proof.encoding import canonical, to_json
from pbem.proof.entries import Entry
from pbem.proof.ledger import Ledger
from pbem.proof.signed import Signed
from pbem.reports.documents import Document


class Contradiction(Refused):
    """The referee signed something false, and anyone can be shown so.

    It takes the document, these `entries` of the log, and these `others` that the referee signed.
    """

    def __init__(
        self, message: str, entries: Iterable[Entry] = (), others: Sequence[SignedDocument] = ()
    ):
        super().__init__(message)
        self.entries, self.others = tuple(entries), tuple(others)


@dataclass(frozen=True)
class Claim:
    source: SignedDocument
    document: Document | None = None
    """With whatever this pbem can work out for itself put in. None for a kind that it cannot."""
    checkpoint: Checkpoint | None = None
    ledger: Ledger | None = None
    """The game as it began, if the document has entry 0."""
    entries: tuple[Entry, ...] = ()
    """Those that it proves to be in the log."""
    holder: Entry | None = None
    """The `seat` entry of the one for whom it was written."""
    filed: Signed | None = None
    """That seat's orders."""
    checked: tuple[str, ...] = ()
    """What was found true, in sentences."""
    unchecked: tuple[str, ...] = ()
    """The fields that rest on the referee's word, as dotted paths."""
    warnings: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return str(self.source.fields["kind"])


def alike(one: object, other: object) -> bool:
    """As JSON, where `true` is not 1 and a tuple is a list."""
    return canonical(to_json(one)) == canonical(to_json(other))


def must_agree(said: object, true: Mapping[str, object], whose: str = "") -> None:
    """Each of these attributes of a document must have the value that the log gives."""
    for name, value in true.items():
        if not alike(getattr(said, name), value):
            raise Contradiction(f'its "{whose}{name}" is not what the log has.')
