"""Auditing a log against the documents that a player holds."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from pbem.audit import auditor, disputes
from pbem.audit.export import Export
from pbem.audit.positions import Positions, Sighting
from pbem.audit.verdict import Check, Failure, Verdict
from pbem.claims import examining, finding, log, reports, views, wording
from pbem.claims.claim import Claim, Contradiction
from pbem.claims.finding import Unsigned
from pbem.claims.openings import own_openings, seat_opened
from pbem.errors import Refused, WrongUse
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.documents import SignedDocument
from pbem.proof.entries import Entry, Turn
from pbem.proof.evidence import Evidence
from pbem.proof.keys import PrivateKey
from pbem.reports.documents import Report
from pbem.text import some

Paper = SignedDocument | Unsigned
Papers = dict[str, Paper | Refused]
"""By the names that a verdict calls them."""
_MOST_DOUBTS = 5


def audit(
    export: Export,
    papers: Papers,
    progress: Callable[[int], None] | None = None,
) -> Verdict:
    """The whole audit, and then each paper, by its name, held to the log that has passed it."""
    held, verdict = _Held(export), Verdict()
    try:
        for name, paper in papers.items():
            if isinstance(paper, Refused):
                raise Refused(f"{name} cannot be used: {paper.message}")
            with held.blaming(name, paper):
                held.take(name, paper)
        positions = held.positions
        verdict = auditor.audit(
            export, held.evidence, progress, positions.replayed, positions.watched
        )
        if papers and not verdict.failure:
            held.conclude(verdict)
    except WrongUse:
        raise
    except Refused as fault:
        verdict.failure, verdict.complete = Failure(fault.message), False
        verdict.dispute = held.dispute
    return verdict


def papers_in(name: str, data: bytes, key: PrivateKey | None) -> Papers:
    """By name, what a file holds. One whose words were changed fails the audit, as a fault."""
    try:
        found = finding.find(data, key)
    except finding.Altered as refusal:
        return {name: refusal}
    papers: list[Paper] = [*(copies.document for copies in found.signed.values()), *found.unsigned]
    if not papers:
        raise Refused("it holds no checkpoint. Give a checkpoint, a receipt or a report, whole.")
    if len(papers) == 1:
        return {name: papers[0]}
    return {f"document {number} of {name}": paper for number, paper in enumerate(papers, 1)}


def evidence_of(paper: Paper | Refused) -> Evidence | None:
    if isinstance(paper, Refused):
        raise paper
    if isinstance(paper, Unsigned):
        return paper.evidence()
    return Evidence.of(paper.fields) if paper.fields.get("checkpoint") else None


def checkpoints_of(papers: Papers) -> list[Checkpoint]:
    heads = []
    for paper in papers.values():
        with suppress(Refused):
            heads += [evidence.checkpoint] if (evidence := evidence_of(paper)) else []
    return heads


@contextmanager
def naming(name: str) -> Iterator[None]:
    try:
        yield
    except WrongUse:
        raise
    except Refused as refusal:
        what = "is false" if isinstance(refusal, Contradiction) else "cannot be used"
        raise Refused(f"{name} {what}: {refusal.message}") from None


def unsigned_notice(papers: Papers) -> list[str]:
    names = [n for n, p in papers.items() if isinstance(p, Unsigned) and not p.is_a_checkpoint]
    words = (
        f"The words of {some(names, 'document')} are UNCHECKED, and may have been changed. "
        "Only the proofs that stand among them were checked."
    )
    return [words] if names else []


def borne_out(names: Sequence[str], unchecked: Sequence[str]) -> str:
    rest = f" On the referee's word, unchecked: {wording.in_words(unchecked)}." * bool(unchecked)
    return f"The log bears out {some(names, 'document')}.{rest}"


def known_log(export: Export) -> log.Known:
    """The entries of a log that has passed its audit."""
    return log.Known(Entry.parse(line, trusted=True) for line in export.log())


class _Held:
    def __init__(self, export: Export):
        self.export, self.positions = export, Positions()
        self.evidence: dict[str, Evidence] = {}
        self.claims: dict[str, Claim] = {}
        self.unsigned: dict[str, Unsigned] = {}
        self.sightings: dict[str, Sighting] = {}
        self.dispute: str | None = None

    @contextmanager
    def blaming(self, name: str, paper: Paper) -> Iterator[None]:
        with naming(name):
            try:
                yield
            except Contradiction as found:
                if isinstance(paper, SignedDocument):
                    with suppress(Refused):  # Some falsehoods take the whole export to show.
                        self.dispute = disputes.written(self.export, paper, found)
                raise

    def take(self, name: str, paper: Paper) -> None:
        if isinstance(paper, SignedDocument):
            self.claims[name] = claim = examining.examine(paper)
            report = claim.document
        else:
            self.unsigned[name], report = paper, paper.report()
        if evidence := evidence_of(paper):
            self.evidence[name] = evidence
        if isinstance(report, Report) and (known := views.typed(report, ())):
            sighting = Sighting(known[0], report.seat, known[1])
            self.sightings[name] = self.positions.expect(report.turn, sighting)

    def conclude(self, verdict: Verdict) -> None:
        known = known_log(self.export)
        for name, paper in self.unsigned.items():
            with self.blaming(name, paper):
                self._unsigned(name, paper, known)
        verdict.notices[:0] = unsigned_notice(dict(self.unsigned))
        by_turn: dict[object, list[Claim]] = defaultdict(list)
        for claim in self.claims.values():
            by_turn[claim.entries[-1].turn if claim.entries else None].append(claim)
        unchecked: list[str] = []
        told: list[str] = []
        doubts = []
        for name, claim in self.claims.items():
            with self.blaming(name, claim.source):
                claim = self._signed(name, claim, verdict, known, by_turn)
                written = wording.write_out(claim)
            unchecked += (*claim.unchecked, *written.unchecked)
            told += wording.worth_telling(
                (*claim.unchecked, *written.unchecked), claim.source.fields
            )
            doubts += [f"In {name}, {words}" for words in (*claim.warnings, *written.warnings)]
        if self.claims:
            verdict.unchecked = list(dict.fromkeys(unchecked))
            self._tell(verdict, told, doubts)

    def _signed(
        self,
        name: str,
        claim: Claim,
        verdict: Verdict,
        known: log.Known,
        by_turn: Mapping[object, list[Claim]],
    ) -> Claim:
        if examining.game_of(claim.source.fields) not in (None, verdict.game):
            raise Refused("it is of another game.")
        if claim.source.key.fingerprint != verdict.referee:
            raise Refused("it is not signed by the referee whom entry 0 names.")
        log.hold(claim, known)
        if not isinstance(report := claim.document, Report):
            # A report's last entry opens the turn that its reader's orders are for.
            beside = by_turn.get(claim.entries[-1].turn, []) if claim.entries else []
            return examining.on_position(claim, beside)
        if self._view_holds(name, report, known):
            return views.settled(claim, "")
        for before in by_turn.get(report.turn, ()):
            views.follow(claim, before)
        return claim

    def _unsigned(self, name: str, paper: Unsigned, known: log.Known) -> None:
        evidence, report = self.evidence[name], paper.report()
        if not (report or evidence.openings):
            return
        last = known.entries[evidence.checkpoint.size - 1]
        number = last.turn - isinstance(last.data, Turn)
        turn = known.turns[number]
        if report is None:
            own_openings(turn, seat_opened(turn, evidence.openings), evidence.openings)
        elif report.turn != number:
            raise Contradiction(f"its checkpoint is that of report {number}.")
        else:
            reports.check_turn(report, turn)
            if seen := self.sightings.get(name):
                views.check_seals(report, turn, seen.rules, seen.view)
            self._view_holds(name, report, known)

    def _view_holds(self, name: str, report: Report, known: log.Known) -> bool:
        """Whether all of it is known to be true. Raises if any of it is known to be false."""
        if (seen := self.sightings.get(name)) is None:
            return False
        if any(seen.whole):
            return True
        if report.next and report.next.notices and not known.closed(report.next.turn):
            return False  # It may show a ruling that is later than the export.
        if seen.whole:
            raise Contradiction("its position is not the one that a replay of the game gives.")
        if seen.public and not any(seen.public):
            raise Contradiction("its position is not the one that the public log gives.")
        return False

    def _tell(self, verdict: Verdict, unchecked: list[str], doubts: list[str]) -> None:
        words = borne_out(list(self.claims), unchecked)
        verdict.checks.append(Check("documents", True, verdict.turns, words))
        if views.VIEW in unchecked:
            doubts.append("A report's position cannot be checked in full with this export.")
        if doubts:
            verdict.checks.append(Check("documents", False, 0, " ".join(doubts[:_MOST_DOUBTS])))
            verdict.complete = False
