"""Ending a job that takes too long, so that it keeps no other waiting."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_JOB = 60.0  # Seconds of processor time for one mail, one game's turn or one letter.


class Overran(Exception):
    """Raised into whatever code is running, as into a ruleset that loops for ever."""


@contextmanager
def time_limit() -> Iterator[None]:
    """Raise `Overran` in a block that takes too long. Windows has no such alarm."""
    if not hasattr(signal, "SIGVTALRM") or threading.current_thread() != threading.main_thread():
        yield
        return

    def ring(*_: object) -> None:
        raise Overran(f"it took more than {LONGEST_JOB:g} seconds of work")

    before = signal.signal(signal.SIGVTALRM, ring)
    signal.setitimer(signal.ITIMER_VIRTUAL, LONGEST_JOB)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
