"""The office during one pass, when no one game may keep the others waiting."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pbem.errors import Unavailable
from pbem.judge.core.office import Office
from pbem.store.log import GameLog

LONGEST_JOB = 60.0  # Seconds of processor time for one mail, one game's turn or one letter.


class SetAside(Unavailable):
    """One game cannot be had just now. It and its mail wait for the next pass."""


class Overran(Exception):
    """Raised into whatever code is running, as into a ruleset that loops for ever."""


class Shift(Office):
    """Waits only briefly for a game, and only once."""

    patience = 10.0

    def __init__(self, office: Office):
        super().__init__(office.home, office.now)
        self._aside: dict[str, SetAside] = {}

    def is_aside(self, name: str) -> bool:
        return name in self._aside

    @contextmanager
    def log(self, name_or_id: str) -> Iterator[GameLog]:
        # Otherwise its turn could run, or later mail be taken, ahead of the mail that waits.
        if name_or_id in self._aside:
            raise self._aside[name_or_id]
        try:
            with super().log(name_or_id) as log:
                yield log
        except Unavailable as trouble:
            row = self.glance(name_or_id)  # If no game can be had, this ends the pass.
            if row is None:
                raise
            aside = SetAside(f"{row.name} waits for the next pass: {trouble.message}")
            self._aside[row.name] = self._aside[row.id] = aside
            raise aside from None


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
