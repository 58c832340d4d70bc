"""A log that this home signs, open inside one transaction."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from pbem.errors import Refused
from pbem.proof.checkpoint import Checkpoint, origin_of
from pbem.proof.keys import PrivateKey
from pbem.signedlog.exporting import Published
from pbem.store.models import LogRow
from pbem.store.states import Stop

DataT = TypeVar("DataT")
EntryT = TypeVar("EntryT")


class Stopped(Refused):
    """The log may not grow in this home."""


class SignedLog(ABC, Generic[DataT, EntryT]):
    """Let nothing that it signs leave before its transaction ends."""

    way_on: str
    """What the referee can do with an old copy, short of restoring a newer one."""

    def __init__(self, row: LogRow, key: PrivateKey):
        self._row, self.key, self.name = row, key, row.name

    @property
    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def root(self, size: int) -> bytes: ...

    @abstractmethod
    def lines(self) -> Iterable[bytes]: ...

    @abstractmethod
    def _admit(self, data: DataT) -> EntryT:
        """Make the next entry and give it to the ledger, which refuses what an audit would."""

    @abstractmethod
    def _store(self, entries: Sequence[EntryT]) -> None: ...

    def must_be_signed_by_us(self, signer: object) -> None:
        if signer != self.key.public:
            raise Refused(f"{self.name} was made with another referee.key. Restore that one.")

    def append(self, *items: DataT) -> list[EntryT]:
        self.must_not_be_stopped()
        if entries := [self._admit(data) for data in items]:
            self._store(entries)
        return entries

    def checkpoint(self, size: int | None = None) -> Checkpoint:
        """Of the first `size` entries, or of all."""
        size = self.size if size is None else size
        return Checkpoint.sign(self._row.id, size, self.root(size), self.key)

    def published(self) -> Published:
        return Published(list(self.lines()), self.checkpoint())

    def why_stopped(self) -> str:
        """Empty if it is not."""
        match self._row.stopped:
            case Stop.NONE:
                return ""
            case Stop.MOVED:
                return (
                    f"{self.name} has moved to another home, and can only be read here. "
                    "Its referee knows where to send orders now."
                )
            case Stop.OLD_COPY:
                return (
                    f"{self.name} is stopped: this home signed a log of "
                    f"{Checkpoint.parse(self._row.lost_checkpoint).size} entries that it does not "
                    f"have, so it is an old copy. Restore a newer backup, or {self.way_on}."
                )

    def must_not_be_stopped(self) -> None:
        if why := self.why_stopped():
            raise Stopped(why)

    def stop_if_old_copy(self, shown: Iterable[Checkpoint]) -> bool:
        """Stop before signing a second history. Returns whether it has only now stopped."""
        lost = [] if self._row.stopped else list(filter(self._lacks, shown))
        if lost:
            self._row.stopped = Stop.OLD_COPY
            self._row.lost_checkpoint = max(lost, key=lambda checkpoint: checkpoint.size).note
        return bool(lost)

    def _lacks(self, shown: Checkpoint) -> bool:
        ours = shown.origin == origin_of(self._row.id) and shown.signed_by(self.key.public)
        return ours and (shown.size > self.size or self.root(shown.size) != shown.root)
