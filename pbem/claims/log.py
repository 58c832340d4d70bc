"""Holding a document to entries that it does not carry: an export's, or another document's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Self

from pbem.claims.claim import Claim, Contradiction
from pbem.claims.seats import seat_in
from pbem.claims.turns import all_of, votes_behind
from pbem.proof.encoding import sha256
from pbem.proof.entries import Amendment, End, Entry, Extension, Orders, Seat, Turn
from pbem.reports.documents import Notice, Receipt, Report


class Known:
    """Some or all of a log's entries."""

    def __init__(self, entries: Iterable[Entry]):
        self.entries = {entry.n: entry for entry in sorted(entries, key=lambda entry: entry.n)}
        self.turns: dict[int, list[Entry]] = defaultdict(list)
        self.seats: dict[str, list[Entry]] = defaultdict(list)
        self.votes: dict[str, tuple[str, Entry]] = {}
        """By the hash of its text, each vote's seat and the entry that rests on it."""
        for entry in self.entries.values():
            self.turns[entry.turn].append(entry)
            if isinstance(entry.data, Seat):
                self.seats[entry.data.seat].append(entry)
            for seat, vote in votes_behind(entry).items():
                self.votes[sha256(str(vote.get("text")).encode()).hex()] = seat, entry

    @classmethod
    def of(cls, claim: Claim) -> Self:
        return cls(proved_by(claim))

    def closed(self, turn: int) -> list[Entry] | None:
        """All of a turn and the entry that closes it, if none is missing."""
        run = [*self.turns[turn], *self.turns[turn + 1][:1]]
        whole = (
            len(run) > 1 and isinstance(run[0].data, Turn) and isinstance(run[-1].data, Turn | End)
        )
        return run if whole and run[-1].n - run[0].n == len(run) - 1 else None


def proved_by(claim: Claim) -> list[Entry]:
    return [*claim.entries, *filter(None, [claim.holder])]


def hold(claim: Claim, known: Known) -> None:
    """Raises `Contradiction`, with the entries that show it."""
    for found in _contradictions(claim, known):
        raise found


def _contradictions(claim: Claim, known: Known) -> Iterator[Contradiction]:
    for entry in proved_by(claim):
        if (other := known.entries.get(entry.n, entry)) != entry:
            words = f"the referee has signed two different logs: they differ at entry {entry.n}."
            yield Contradiction(words, [other])
    if claim.holder and claim.checkpoint:
        yield from _later_holders(claim.holder, claim.checkpoint.size, known)
    match claim.document:
        case Report() as report:
            yield from _report(report, claim, known)
        case Receipt(stands=True) as receipt if claim.holder:
            yield from _higher_revisions(receipt, claim.holder.n, claim.entries[0].n, known)
        case Notice(withdraws=withdrawn):
            for seat, entry in filter(None, map(known.votes.get, withdrawn)):
                act = "the game is ended" if isinstance(entry.data, End) else "turns are undone"
                yield Contradiction(
                    f"{act} in entry {entry.n} on a vote of {seat} that the referee acknowledged "
                    "as withdrawn.",
                    [entry],
                )


def _later_holders(holder: Entry, size: int, known: Known) -> Iterator[Contradiction]:
    held = seat_in(holder)
    for entry in known.seats[held.seat]:
        if holder.n < entry.n < size and seat_in(entry).key != held.key:
            yield Contradiction(
                f"the seat {held.seat} had gone to another key, in entry {entry.n}.", [entry]
            )


def _report(report: Report, claim: Claim, known: Known) -> Iterator[Contradiction]:
    own = {entry.n for entry in claim.entries}
    if report.seat and not claim.holder:
        for entry in known.seats[report.seat]:
            if entry.turn <= report.turn:
                yield Contradiction(
                    f"it hides who holds {report.seat}: see entry {entry.n}.", [entry]
                )
    for entry in known.turns[report.turn]:
        if entry.n and entry.n not in own:
            what = "the receipted orders in " * isinstance(entry.data, Orders)
            words = f"report {report.turn} leaves out {what}entry {entry.n}, which is of its turn."
            yield Contradiction(words, [entry])
    if report.next and (run := known.closed(report.next.turn)):
        if report.next.notices and not any(isinstance(e.data, Amendment | Seat | End) for e in run):
            yield Contradiction(
                f"it tells of news in turn {report.next.turn}, which had none.", run
            )
        deadlines = [all_of(run, Turn)[0].deadline, *(e.deadline for e in all_of(run, Extension))]
        if report.next.deadline not in deadlines:
            yield Contradiction(f"turn {report.next.turn} never had the deadline it gives.", run)


def _higher_revisions(
    receipt: Receipt, since: int, n: int, known: Known
) -> Iterator[Contradiction]:
    for entry in known.turns[receipt.turn]:
        match entry.data:
            case Orders(seat=receipt.seat, revision=higher) if since < entry.n < n:
                if higher > receipt.revision:
                    yield Contradiction(
                        f"revision {receipt.revision} is said to stand, and entry {entry.n} had "
                        f"filed revision {higher}.",
                        [entry],
                    )
