"""Noticing that a tournament is an old copy, before its director signs a second history."""

from functools import partial

from pbem.errors import Refused, Unavailable
from pbem.judge.core.office import Office
from pbem.judge.stale import Shown, for_each_log
from pbem.proof.checkpoint import Checkpoint, origin_of
from pbem.proof.tree import Frontier, leaf_hash
from pbem.tournament.director.book import Director, ids


def inspect(
    office: Office, shown: Shown, despite: type[Unavailable] | None = None
) -> list[Refused]:
    """Stop each tournament that is shown a checkpoint that we signed and its log lacks."""
    ours = ids(office) if shown else set()
    return for_each_log(shown, ours.__contains__, partial(_inspect_one, office), despite)


def _inspect_one(office: Office, tournament: str, checkpoints: set[Checkpoint]) -> list[Refused]:
    with Director(office, tournament).book() as book:
        origin, key = origin_of(tournament), book.ledger.director
        signed = [shown for shown in checkpoints if shown.origin == origin and shown.signed_by(key)]
        roots = _roots(book.log.lines(), {shown.size for shown in signed})
        lost = [shown for shown in signed if roots.get(shown.size) != shown.root]
        if not lost or book.log.row.stopped:
            return []
        book.log.row.stopped = max(lost, key=lambda shown: shown.size).note
        stop = book.why_stopped()
        book.tell_director("STOPPED: this home is out of date", stop.message)
    return [stop]


def _roots(lines: list[bytes], sizes: set[int]) -> dict[int, bytes]:
    tree, roots = Frontier(), {}
    for line in lines:
        tree.append(leaf_hash(line))
        if tree.size in sizes:
            roots[tree.size] = tree.root()
    return roots
