"""A beacon protects only a player who held a turn's lock before its round was due."""

from collections.abc import Iterator
from datetime import datetime

from pbem.player.memory import Memory
from pbem.proof import beacon
from pbem.proof.encoding import to_timestamp
from pbem.proof.entries import Entry, Lock


def timing(
    memory: Memory, entry: Entry, size: int, now: datetime, received: datetime | None
) -> Iterator[str]:
    """Only this machine's clock is remembered. A `Received:` line is text that anyone can type."""
    if not (isinstance(entry.data, Lock) and entry.data.beacon_round):
        return
    stamp, due = to_timestamp(now), to_timestamp(beacon.due(entry.data.beacon_round))
    held = memory.locks_read[size] = min(memory.locks_read.get(size, stamp), stamp)
    lock = f"this lock, of turn {entry.turn},"
    if held < due:
        yield f"You held {lock} at {held}, before its round was due at {due}."
        return
    hearsay = filter(None, (to_timestamp(received or now), memory.locks.get(size)))
    if (said := min(hearsay, default=held)) < due:
        yield (
            f'UNCHECKED: a "Received:" line or an earlier pbem says that {lock} came at {said}, '
            f"before its round was due at {due}. Anyone can type such a line: it counts only if "
            "your own mail program saved this file, and shows the same time."
        )
    else:
        yield (
            f"WARNING: {lock} reached you at {min(said, held)}, after its round was due at {due}, "
            "so it does not show that the referee locked before knowing the dice."
        )
