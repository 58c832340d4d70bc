"""The order that entries must keep, and what they add up to, whatever the game.

The judge passes each entry through a ledger before writing it and the audit after reading it,
so both hold the log to the same rules.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from pbem.errors import Refused
from pbem.proof import chain, dice
from pbem.proof.encoding import Json, from_timestamp
from pbem.proof.entries import (
    FORMAT,
    Data,
    End,
    Entry,
    Event,
    Game,
    Lock,
    Orders,
    Roll,
    Seal,
    Seat,
    Seed,
    Turn,
)
from pbem.proof.filings import Join
from pbem.proof.headers import Sheet
from pbem.proof.keys import PublicKey
from pbem.proof.seals import Opening
from pbem.proof.signed import Signed
from pbem.proof.tree import leaf_hash
from pbem.text import listed, quoted


class Phase(StrEnum):
    RECRUITING = "recruiting"
    OPEN = "open"
    LOCKED = "locked"
    RESOLVING = "resolving"
    OVER = "over"


@dataclass
class Chain:
    """A hash chain as far as the log has shown it."""

    anchor: str
    counts_from: int
    latest: str
    latest_turn: int = 0

    def has(self, link: str, turn: int) -> bool:
        return chain.hashed(link, turn - self.latest_turn) == self.latest

    def show(self, link: str, turn: int, whose: str) -> None:
        if not self.has(link, turn):
            raise Refused(f"{whose} is not link {turn} of the chain that its anchor fixed.")
        self.latest, self.latest_turn = link, turn


@dataclass
class Holder:
    key: str
    chain: Chain | None


@dataclass(frozen=True)
class Filed:
    n: int
    revision: int
    seal: str


@dataclass
class Ledger:
    id: str
    game: Game
    referee_chain: Chain
    size: int = 1
    turn: int = 0
    phase: Phase = Phase.RECRUITING
    holders: dict[str, Holder] = field(default_factory=dict)
    due: tuple[str, ...] = ()
    deadline: str | None = None
    standing: dict[str, Filed] = field(default_factory=dict)
    seed: str = ""
    rolls: int = 0
    labels: list[str] = field(default_factory=list)
    result: Json | None = None

    @classmethod
    def begin(cls, first: Entry) -> Self:
        game = first.data
        if not isinstance(game, Game) or (first.n, first.turn) != (0, 0):
            raise Refused("a log must begin with its `game` entry, number 0 of turn 0.")
        if game.format != FORMAT:
            raise Refused(f"it is in format {game.format}, and this pbem reads {FORMAT}. Upgrade.")
        if game.beacon is not None:
            raise Refused("it is a beacon game, which this version of pbem cannot check.")
        PublicKey.parse(game.referee)
        return cls(leaf_hash(first.line).hex(), game, Chain(game.anchor, 1, game.anchor))

    @property
    def referee(self) -> PublicKey:
        return PublicKey.parse(self.game.referee)

    @property
    def free_seats(self) -> list[str]:
        return [seat for seat in self.game.seats if seat not in self.holders]

    @property
    def awaited(self) -> list[str]:
        return [seat for seat in self.due if seat not in self.standing]

    @property
    def all_in(self) -> bool:
        """With nobody due, a turn is ready once someone has sent orders."""
        return bool(self.standing) and not self.awaited

    @property
    def last_run(self) -> int:
        return self.turn if self.phase is Phase.OVER else max(self.turn - 1, 0)

    def counting_chain(self, seat: str) -> Chain | None:
        """The seat's chain, if its anchor counts in this turn."""
        held = self.holders[seat].chain
        return held if held and held.counts_from <= self.turn else None

    def next_entry(self, data: Data) -> Entry:
        return Entry.make(self.size, self.turn + isinstance(data, Turn), data)

    def take(self, entry: Entry) -> None:
        """Add the next entry, or raise `Refused` with the reason that it cannot follow."""
        data = entry.data
        if entry.n != self.size:
            raise Refused(f"it is numbered {entry.n}, so an entry is missing or repeated.")
        turn = self.turn + isinstance(data, Turn)
        if entry.turn != turn or turn > chain.LAST_LINK:
            raise Refused(f"it claims turn {entry.turn} where turn {turn} belongs.")
        if self.phase not in _ALLOWED_IN.get(type(data), ()):
            raise Refused(f"a `{entry.type}` entry cannot come {_WHEN[self.phase]}.")
        match data:
            case Seat():
                self._seat(data)
            case Turn():
                self._open(data)
            case Orders():
                self._file(entry.n, data)
            case Lock():
                self._lock(data)
            case Seed():
                self._seed(data)
            case Roll():
                self._roll(data)
            case Seal():
                if data.label in self.labels:
                    raise Refused(f"the label {quoted(data.label)} is used twice in one turn.")
                self.labels.append(data.label)
            case Opening():
                if not data.is_true():
                    raise Refused("its salt and value do not hash to its seal.")
            case End():
                self.phase, self.result, self.due = Phase.OVER, data.result, ()
        self.size += 1

    def _seat(self, data: Seat) -> None:
        if data.seat not in self.game.seats:
            raise Refused(f"the game has no seat {data.seat}.")
        key = PublicKey.parse(data.key)
        if data.join is not None:
            signed = Signed.from_record(data.join)
            join = Join.read(Sheet.parse(signed.text))
            if signed.key != key:
                raise Refused(f"the join of {data.seat} is signed by another key.")
            if (join.game, join.seat, join.anchor) != (self.id, data.seat, data.anchor):
                raise Refused("its game, seat or anchor is not the one that the player signed.")
        holder = self.holders.get(data.seat)
        if holder and holder.key != key.line:
            self.standing.pop(data.seat, None)
        elif holder and holder.chain:
            raise Refused(f"{data.seat} already has an anchor, and an anchor cannot be swapped.")
        held = Chain(data.anchor, self.turn + 1, data.anchor) if data.anchor else None
        self.holders[data.seat] = Holder(key.line, held)

    def _open(self, data: Turn) -> None:
        if empty := [seat for seat in data.due if seat not in self.holders]:
            raise Refused(f"orders are due from {listed(empty)}, which nobody holds.")
        if data.deadline is not None:
            from_timestamp(data.deadline)
        self.turn += 1
        self.phase, self.due, self.deadline = Phase.OPEN, data.due, data.deadline
        self.standing, self.seed, self.rolls, self.labels = {}, "", 0, []

    def _file(self, n: int, data: Orders) -> None:
        if data.seat not in self.holders:
            raise Refused(f"it files orders for {data.seat}, which nobody holds.")
        from_timestamp(data.at)
        stands = self.standing.get(data.seat)
        if stands is None or data.revision >= stands.revision:
            self.standing[data.seat] = Filed(n, data.revision, data.seal)

    def _lock(self, data: Lock) -> None:
        for seat in sorted({*data.orders, *self.standing}):
            if seat not in self.standing:
                raise Refused(f"it locks orders for {seat}, who filed none.")
            if data.orders.get(seat) != self.standing[seat].n:
                raise Refused(
                    f"the orders of {seat} that stand are entry {self.standing[seat].n}, "
                    "and it does not lock those."
                )
        at = from_timestamp(data.at)
        expired = self.deadline is not None and at >= from_timestamp(self.deadline)
        if not (self.all_in or expired or data.forced):
            raise Refused("it locks a turn that was not ready, and does not say `forced`.")
        if data.beacon_round is not None:
            raise Refused("it names a beacon round in a game that has no beacon.")
        self.phase = Phase.LOCKED

    def _seed(self, data: Seed) -> None:
        if data.beacon is not None:
            raise Refused("it has a beacon's signature in a game that has no beacon.")
        self.referee_chain.show(data.referee, self.turn, "the referee's link")
        chains = {seat: held for seat in self.standing if (held := self.counting_chain(seat))}
        if omitted := sorted(chains.keys() - data.shares.keys()):
            raise Refused(f"it omits the share of {listed(omitted)}, whose orders are locked.")
        if added := sorted(data.shares.keys() - chains.keys()):
            raise Refused(f"it has a share for {listed(added)}, which does not count this turn.")
        for seat, held in chains.items():
            held.show(data.shares[seat], self.turn, f"the share of {seat}")
        if data.seed != dice.turn_seed(self.id, self.turn, data.referee, data.shares):
            raise Refused("the seed is not the hash of the referee's link and the shares.")
        self.phase, self.seed = Phase.RESOLVING, data.seed

    def _roll(self, data: Roll) -> None:
        self.rolls += 1
        name = f"{self.turn}.{self.rolls}"
        if data.index != self.rolls:
            raise Refused(
                f"roll {self.turn}.{data.index} stands where {name} belongs, "
                "so a roll was dropped or added."
            )
        faces = dice.faces(self.seed, data.index, data.sides, len(data.faces))
        if data.faces != faces:
            raise Refused(f"roll {name} shows {list(data.faces)}; the seed gives {list(faces)}.")


_ALLOWED_IN: dict[type, tuple[Phase, ...]] = {
    Seat: (Phase.RECRUITING, Phase.OPEN),
    Turn: (Phase.RECRUITING, Phase.RESOLVING),
    Orders: (Phase.OPEN,),
    Lock: (Phase.OPEN,),
    Seed: (Phase.LOCKED,),
    **dict.fromkeys((Roll, Event, Seal, Opening, End), (Phase.RESOLVING,)),
}
_WHEN = {
    Phase.RECRUITING: "before the first turn",
    Phase.OPEN: "while the turn is open",
    Phase.LOCKED: "between the lock and the seed",
    Phase.RESOLVING: "among the turn's results",
    Phase.OVER: "after the end",
}
