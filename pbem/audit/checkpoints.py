"""Holding a log to its own checkpoint, and to those that players were given."""

from contextlib import suppress
from itertools import islice

from pbem.audit.export import Export
from pbem.audit.verdict import Discrepancy
from pbem.errors import Refused
from pbem.proof import exports
from pbem.proof.checkpoint import Checkpoint, origin_of
from pbem.proof.ledger import Ledger
from pbem.proof.phases import Phase
from pbem.proof.tree import Frontier

CHANGED = "the log is not the one that the checkpoint signs: an entry was changed."


def _check_signature(ledger: Ledger, name: str, checkpoint: Checkpoint) -> None:
    if checkpoint.origin != origin_of(ledger.id):
        raise Refused(f"{name} is of another game, or entry 0 of this log was changed.")
    if not checkpoint.signed_by(ledger.referee):
        raise Refused(f"{name} is not signed by the referee whom entry 0 names.")


def is_as_signed(export: Export, checkpoint: Checkpoint) -> bool:
    """Whether the log is the one that the checkpoint signs, whatever its entries say."""
    tree = Frontier()
    with suppress(Refused):
        tree.extend(list(islice(export.log(), checkpoint.size)))
    return tree.size == checkpoint.size > 0 and tree.root() == checkpoint.root


def check_head(ledger: Ledger, root: bytes, checkpoint: Checkpoint, vouched: int) -> None:
    """The first `vouched` entries are known to be as they were written."""
    _check_signature(ledger, exports.CHECKPOINT, checkpoint)
    size = ledger.size
    if checkpoint.size != size:
        problem = "is missing" if checkpoint.size > size else "is not signed"
        raise Discrepancy(
            min(size, checkpoint.size),
            f"it {problem}: the checkpoint covers {checkpoint.size} entries, "
            f"and the log has {size}.",
        )
    if checkpoint.root != root:
        raise Discrepancy(size - 1, CHANGED, since=vouched)
    if ledger.phase in (Phase.RESOLVING, Phase.ROLLED_BACK, Phase.RULED_OVER):
        raise Discrepancy(size - 1, f"the log stops inside turn {ledger.turn}'s results.")


def check_against(ledger: Ledger, name: str, other: Checkpoint, root: bytes | None) -> None:
    """`root` is the log's own at that size, if it is so long."""
    _check_signature(ledger, name, other)
    if root is None:
        raise Refused(
            f"{name} covers {other.size} entries and this log has {ledger.size}. "
            "The export is older, or the log was cut short. Ask for a fresh one."
        )
    if root != other.root:
        raise Refused(
            f"the referee signed two histories: the first {other.size} entries of this log "
            f"are not those in {name}. Keep both files as proof."
        )
