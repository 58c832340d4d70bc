"""One game as the judge holds it inside a transaction."""

from collections.abc import Sequence
from typing import Any

from pbem.errors import Refused, WrongUse
from pbem.judge import snapshots
from pbem.judge.deadlines import Schedule
from pbem.proof.checkpoint import Checkpoint, seen
from pbem.proof.entries import Data, Entry
from pbem.proof.keys import PrivateKey
from pbem.proof.ledger import Ledger, Phase
from pbem.rules import registry
from pbem.store.log import GameLog
from pbem.text import did_you_mean, listed, quoted


class Campaign:
    def __init__(self, log: GameLog, key: PrivateKey, *, rebuild: bool = False):
        self.log, self._key, self.name = log, key, log.name
        self.ledger: Ledger = snapshots.rebuild(log) if rebuild else snapshots.current_ledger(log)
        self.rules = registry.ruleset(self.ledger.game.rules)
        self.schedule = Schedule.from_policies(self.ledger.game.policies)
        if self.ledger.referee != key.public:
            raise Refused(f"{self.name} was made with another referee.key. Restore that one.")

    def append(self, *items: Data) -> list[Entry]:
        """Write entries, each first held to the rules that an audit will hold it to."""
        entries = []
        for data in items:
            entries.append(self.ledger.next_entry(data))
            self.ledger.take(entries[-1])
        if entries:
            self.log.append(entries)
        return entries

    def checkpoint(self, size: int) -> Checkpoint:
        return Checkpoint.sign(self.ledger.id, size, self.log.root(size), self._key)

    def seen(self, size: int) -> str:
        return seen(size, self.log.root(size))

    def state_after(self, turn: int) -> Any:
        return snapshots.load_state(self.log, self.rules, turn)

    def view_after(self, turn: int, seat: str | None) -> Any:
        return self.rules.view(self.state_after(turn), seat)

    def entries_of(self, turn: int) -> Sequence[Entry]:
        return list(self.log.entries(turn=turn))

    def known_seat(self, typed: str) -> str:
        seats = self.ledger.game.seats
        if typed.lower() not in seats:
            hint = did_you_mean(typed, seats) or f" Its seats are {listed(seats)}."
            raise WrongUse(f"{self.name} has no seat {quoted(typed)}.{hint}")
        return typed.lower()

    def must_have_started(self) -> None:
        if self.ledger.phase is Phase.RECRUITING:
            raise Refused(f"{self.name} has not started. The referee starts it with `pbem start`.")
