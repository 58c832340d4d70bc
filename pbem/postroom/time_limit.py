"""Ending a job that takes too long, so that it keeps no other waiting."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pbem.errors import Refused

LONGEST_JOB = 60.0  # Seconds of processor time for one mail, one game's turn or one letter.
_LAST_CHANCE = 120.0  # Seconds more, for code that is not Python's and does not hear the alarm.


class Overran(Refused):
    """A job would have held up the pass, or ended it."""


class _Alarm(BaseException):
    """Raised into whatever code is running, past any `except Exception` in it."""


def has_alarm() -> bool:
    """Windows has none, and neither has any thread but the first."""
    return hasattr(signal, "SIGVTALRM") and threading.current_thread() is threading.main_thread()


def too_long() -> Overran:
    return Overran(f"it took more than {LONGEST_JOB:g} seconds of work")


@contextmanager
def time_limit() -> Iterator[None]:
    """Raise `Overran` from a block that takes too long, where there is an alarm."""
    if not has_alarm():
        yield
        return

    def ring(*_: object) -> None:
        raise _Alarm

    before = signal.signal(signal.SIGVTALRM, ring)
    signal.setitimer(signal.ITIMER_PROF, LONGEST_JOB + _LAST_CHANCE)  # This one ends the process.
    signal.setitimer(signal.ITIMER_VIRTUAL, LONGEST_JOB)
    try:
        yield
    except _Alarm:
        raise too_long() from None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGVTALRM, before)
