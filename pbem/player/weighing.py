"""Holding a signed document to all that a player's home remembers, and remembering it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime

from pbem.claims import examining
from pbem.claims.claim import Claim, Contradiction
from pbem.claims.disputes import Dispute
from pbem.claims.turns import votes_behind
from pbem.errors import Refused
from pbem.home import Home
from pbem.player import locks, ownership, unsigned
from pbem.player.memory import Memory
from pbem.player.papers import Papers
from pbem.proof.documents import SignedDocument
from pbem.proof.encoding import is_hash
from pbem.proof.keys import PublicKey
from pbem.reports.documents import Invitation, LockNotice, Notice, Report
from pbem.text import plural


@dataclass
class Reader:
    """One sitting, in which a key may be given and several documents read."""

    home: Home
    key: PublicKey | None
    now: datetime
    received: datetime | None
    by_kind: examining.Examine = examining.examine
    _games: dict[str, tuple[Memory, Papers]] = field(default_factory=dict)

    def game(self, game: str) -> tuple[Memory, Papers]:
        if game not in self._games:
            self._games[game] = Memory.recall(self.home, game), Papers(self.home, game)
        return self._games[game]

    def examine(self, document: SignedDocument) -> Claim:
        """Do this for all before any is weighed: one may say which seat is the reader's."""
        game = examining.game_of(document.fields)
        if game is None:
            return self.by_kind(document)
        memory, _ = self.game(game)
        if memory.referee not in (None, document.key.line):
            raise Refused("it is not signed by this game's referee. Do not act on it.")
        with self._keeping_proof(game, document):
            claim = self.by_kind(document)
        if claim.ledger and ownership.vouches_for(claim, self.key):
            memory.referee = document.key.line
        if memory.referee:
            ownership.note_holder(memory, claim)
        return claim

    def trusts(self, document: SignedDocument) -> bool:
        with suppress(Refused):
            if game := examining.game_of(document.fields):
                return self.game(game)[0].referee == document.key.line
        return False

    def weigh(self, claim: Claim) -> tuple[Claim, list[str]]:
        """The claim, with whatever more could be checked; and sentences for the reader."""
        game, head = examining.game_of(claim.source.fields), claim.checkpoint
        if game is None:
            return claim, [unsigned.signed_by(self.home, claim.source.key)]
        memory, papers = self.game(game)
        if memory.referee is None:
            seat = ownership.check_seat(memory, claim, self.key)[1]
            invited = isinstance(claim.document, Invitation)
            who = (
                unsigned.signed_by(self.home, claim.source.key)
                if invited
                else unsigned.NOT_VERIFIED
            )
            return claim, [who, seat, *claim.checked]
        memory.signs_whole = True
        try:
            own, seat = ownership.check_seat(memory, claim, self.key)
            with self._keeping_proof(game, claim.source):
                claim = examining.compare(claim, _beside(papers, claim))
            if head:
                memory.witness(head, self.home)
            if own and _binds(claim):
                papers.keep(claim.source)
            notes = [*_signed(memory, claim), seat, *claim.checked]
            notes += ownership.against_signed(papers, claim) if own else ()
            if isinstance(claim.document, LockNotice) and head:
                notes += locks.timing(memory, claim.entries[0], head.size, self.now, self.received)
            if isinstance(report := claim.document, Report):
                memory.latest_report = max(memory.latest_report, report.latest or report.turn)
        finally:
            memory.save(self.home)
        return claim, notes

    @contextmanager
    def _keeping_proof(self, game: str, document: SignedDocument) -> Iterator[None]:
        try:
            yield
        except Contradiction as found:
            memory, papers = self.game(game)
            words = f"the referee signed a false {document.fields['kind']}: {found.message}"
            dispute = Dispute.of(document, found)
            if memory.referee:
                papers.keep(document)
            with suppress(Refused):  # Without entry 0, it would not convince a stranger.
                dispute.weigh()
                path = papers.keep_proof(document, dispute.block())
                words += f" Anyone can check that with `pbem audit FILE`, given {path}."
                words += dispute.warning
            raise Refused(words) from None


def _binds(claim: Claim) -> bool:
    """Press and reminders bind the referee to nothing, and are not kept."""
    letter = claim.document
    return bool(
        letter.withdraws or letter.answers if isinstance(letter, Notice) else claim.checkpoint
    )


def _beside(papers: Papers, claim: Claim) -> list[Claim]:
    """The documents read before that could contradict this one."""
    fields = claim.source.fields
    turns = [fields["turn"]] if claim.entries else []
    if isinstance(claim.document, Notice) and is_hash(claim.document.answers):
        asked = papers.sent(digest=str(claim.document.answers))
        turns = [sent.request.turn for sent in asked if sent.request]
    others = [other for turn in turns for other in papers.claims(turn)]
    others += [other for turn in turns if turn for other in papers.claims(turn - 1, Report.kind)]
    if any(map(votes_behind, claim.entries)):
        others += papers.claims(kind=Notice.kind)
    return [other for other in others if other.source.digest != claim.source.digest]


def _signed(memory: Memory, claim: Claim) -> Iterator[str]:
    if head := claim.checkpoint:
        yield f"The referee signed its checkpoint of {plural(head.size, 'entry')}, and the rest."
        yield from unsigned.later_seen(memory, head.size)
    else:
        yield "The referee signed it."
