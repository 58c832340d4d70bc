"""Auditing an export against what one player holds: given files, and all that a home remembers."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from pbem.api.documents import AnyPath, bytes_of
from pbem.api.player import Player
from pbem.api.proving import with_summary
from pbem.audit import documents, proving
from pbem.audit.documents import Papers
from pbem.audit.export import Export
from pbem.audit.verdict import Check, Failure, Verdict
from pbem.errors import Refused
from pbem.player.auditing import Remembered

Advance = Callable[[int], None] | None


def papers_in(paths: Iterable[AnyPath], player: Player | None) -> Papers:
    papers: Papers = {}
    for path in paths:
        with bytes_of(Path(path)) as data:
            papers |= documents.papers_in(str(path), data, player._key if player else None)
    return papers


def remembered(export: Export, player: Player | None) -> Remembered | None:
    return Remembered(player._home, export.id(), export.entries()) if player else None


def game(export: Export, given: Papers, player: Player | None, advance: Advance) -> Verdict:
    home = remembered(export, player)
    papers = {**(home.papers if home else {}), **given}
    verdict = documents.audit(export, papers, advance)
    if player and home and not verdict.failure:
        try:
            words, notices = home.hold(documents.known_log(export), player._key.public)
        except Refused as refusal:
            verdict.failure, verdict.complete = Failure(refusal.message), False
        else:
            verdict.notices[:0] = notices
            verdict.checks.append(Check("your key", not home.later, verdict.turns, words))
            verdict.complete &= not home.later
    if verdict.failure and (fork := proving.fork(export, documents.checkpoints_of(papers))):
        with suppress(Refused):  # A checkpoint that the referee did not sign proves nothing.
            verdict.fork = with_summary(fork).text
    return verdict
