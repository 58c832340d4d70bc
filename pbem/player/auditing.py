"""What a player's home adds to an audit: its documents, its key, and what that key signed."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from pbem.claims.examining import checkpoint_in
from pbem.claims.finding import Unsigned
from pbem.claims.log import Known
from pbem.claims.seats import seat_in
from pbem.errors import Refused
from pbem.home import Home
from pbem.player import ownership
from pbem.player.memory import Memory
from pbem.player.papers import Papers, Sent
from pbem.proof.documents import SignedDocument
from pbem.proof.encoding import Json
from pbem.proof.entries import End, Orders, Seat
from pbem.proof.filings import OrderHeader
from pbem.proof.keys import PublicKey
from pbem.reports.documents import Notice, Welcome
from pbem.text import listed, plural, quoted, some


@dataclass
class Remembered:
    """All that a home has of one game, for an export of `size` entries."""

    home: Home
    game: str
    size: int
    papers: dict[str, SignedDocument | Unsigned] = field(default_factory=dict)
    """By name: what the export must bear out."""
    later: int = 0
    """The size of the longest log that has been seen, if that is longer than the export."""

    def __post_init__(self) -> None:
        self._memory, self._kept = Memory.recall(self.home, self.game), Papers(self.home, self.game)
        notes = dict(self._memory.checkpoints)
        for path, document in self._kept.documents():
            head = checkpoint_in(document.fields)
            if head and notes.get(head.size) == head.note:
                del notes[head.size]
            if self._covers(head.size if head else 0):
                name = _called(document.fields)
                self.papers[name if name not in self.papers else f"{name} ({path.name})"] = document
        for size, note in notes.items():
            if self._covers(size):
                self.papers[f"your checkpoint of {plural(size, 'entry')}"] = Unsigned(note)

    @staticmethod
    def has(home: Home, game: str) -> bool:
        return Memory.recall(home, game).referee is not None

    def not_logged(self, digests: Container[str], key: PublicKey) -> list[str]:
        """For a tournament, whose log holds each request that it takes."""
        own = (each.signed for each in self._kept.sent() if each.signed.key == key)
        lost = (signed.text.partition("\n\n")[2] for signed in own if signed.digest not in digests)
        return [
            f"You signed {quoted(words.strip())}, which this log does not hold." for words in lost
        ]

    def _covers(self, size: int) -> bool:
        self.later = max(self.later, size) if size > self.size else self.later
        return size <= self.size

    def hold(self, known: Known, key: PublicKey) -> tuple[str, list[str]]:
        """What is true of this key, and what its owner should know. Raises `Refused` if wronged."""
        if self.later and isinstance(known.entries[self.size - 1].data, End):
            raise Refused(f"this log ends the game, and you have seen one of {self.later} entries.")
        held, notices = self._seats(known, key)
        sent = [each for each in self._kept.sent() if each.signed.key == key]
        for claim in self._kept.claims(kind=Notice.kind):
            list(ownership.against_signed(self._kept, claim))
        notices += ownership.votes_taken_back(sent, known)
        notices += self._orders(known, key, [o for each in sent if (o := each.orders)])
        if self.later:
            notices.append(
                f"You have seen a log of {self.later:,} entries, and this has {self.size:,}. What "
                "you read since is unchecked: ask for a fresh export."
            )
        remembers = f"{plural(len(sent), 'message')} signed and {len(self.papers)} read"
        return (
            f"Your key holds {listed(held) or 'no seat'}. This home remembers {remembers}.",
            notices,
        )

    def _orders(self, known: Known, key: PublicKey, headers: list[OrderHeader]) -> Iterator[str]:
        """Neither is proof of a cheat: a file may never be sent, or be signed on another device."""
        logged, holders = set[tuple[int, str, int]](), dict[str, str]()
        for entry in known.entries.values():
            match entry.data:
                case Seat(seat=seat, key=holder):
                    holders[seat] = holder
                case Orders(seat=seat, revision=revision) if holders[seat] == key.line:
                    logged.add((entry.turn, seat, revision))
        signed = {(header.turn, header.seat, header.revision) for header in headers}
        if lost := signed - logged:
            yield (
                f"You signed {_revisions(lost)}, which this log does not hold. With no receipt, "
                "nothing shows that you sent it."
            )
        shown = (Sent(claim.filed).orders for claim in self._kept.claims() if claim.filed)
        signed |= {(header.turn, header.seat, header.revision) for header in shown if header}
        counted = self._memory.seat  # An earlier release kept only each turn's last revision.
        unknown = {f for f in logged - signed if f[2] > counted(f[1]).revisions.get(f[0], -1)}
        if unknown:
            yield (
                f"The log files {_revisions(unknown)} as yours, which this home did not sign. "
                "If you did not sign it elsewhere, `pbem read` that turn's report."
            )

    def _seats(self, known: Known, key: PublicKey) -> tuple[list[str], list[str]]:
        """The seats that the key holds now, and notices of those that it has lost."""
        ever = {
            s: run for s, run in known.seats.items() if key.line in (seat_in(e).key for e in run)
        }
        held = [seat for seat, run in ever.items() if seat_in(run[-1]).key == key.line]
        mine = {seat: own for seat, own in self._memory.seats.items() if own.key == key.line}
        for seat in (s for s, own in mine.items() if own.revisions and s not in ever):
            raise Refused(self._not_yours(known, key, [seat]))
        notices = [
            f"The seat {seat} is NO LONGER this key's, from entry {run[-1].n}."
            for seat, run in ever.items()
            if seat not in held
        ]
        if not ever:
            waits = any(not known.seats[seat] for seat in mine) or any(self._told_to_wait(key))
            if not waits:
                raise Refused(self._not_yours(known, key, list(mine)))
            notices.append("This key has NO SEAT. Its join waits, or it is a standby.")
        return held, notices

    def _told_to_wait(self, key: PublicKey) -> Iterator[bool]:
        """That is, told the truth: that others have the seats."""
        for claim in self._kept.claims(kind=Welcome.kind):
            if isinstance(said := claim.document, Welcome) and said.key == key.fingerprint:
                yield claim.holder is None

    @staticmethod
    def _not_yours(known: Known, key: PublicKey, seats: list[str]) -> str:
        what = f"the seat {listed(seats, 'or')} is not" if seats else "no seat in this game is"
        holders = (
            f"{seat} is held by {PublicKey.parse(seat_in(run[-1]).key).fingerprint}"
            for seat in seats
            if (run := known.seats[seat])
        )
        return (
            f"{what} this key's, and never was. Yours is {'; '.join([key.fingerprint, *holders])}."
        )


def _revisions(filings: set[tuple[int, str, int]]) -> str:
    names = [f"revision {number} for turn {turn}" for turn, _, number in sorted(filings)]
    return some(names, "revision")


def _called(fields: Json) -> str:
    match fields["kind"]:
        case "report":
            return f"your report {fields.get('turn')}"
        case "receipt":
            return f"your receipt for turn {fields.get('turn')}, revision {fields.get('revision')}"
        case "lock":
            return f"your notice of the lock of turn {fields.get('turn')}"
        case "welcome":
            return "the answer to your join"
    return "a letter to you"
