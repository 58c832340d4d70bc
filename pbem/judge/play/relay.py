"""Getting a beacon's round. A relay is trusted for nothing: each answer is verified."""

import http.client
import os
import queue
import threading
import time
import urllib.request
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from pbem.errors import Refused, reading
from pbem.proof import beacon
from pbem.proof.encoding import to_timestamp
from pbem.reports.documents import Document

VARIABLE = "PBEM_DRAND_RELAY"
PUBLIC_RELAYS = ("https://api.drand.sh", "https://drand.cloudflare.com")
PATIENCE = 15.0  # Seconds for each relay, however slowly it trickles.
_LONGEST_ANSWER = 10_000
_LAG = timedelta(seconds=2)  # That a relay usually takes to learn of a round.
_LONGEST_LAG = timedelta(minutes=2)  # Until then, a relay without the round is only late.


class AwaitingRound(Refused):
    """The turn is locked and stays so. There are no other dice."""


class TooEarly(AwaitingRound):
    """Nothing is wrong: the round is not due yet, or has only just become so."""


@dataclass(frozen=True)
class Wanted:
    """The round that a turn's lock, or a tournament's call, has named."""

    number: int
    notice: Document
    """What players must hold before the round is due."""
    so_far: str
    """What has been done, as in "the turn is locked"."""
    when_due: str
    """What the referee is to do once it is due."""


class SavedRound(NamedTuple):
    """A relay's answer, to use in place of asking."""

    source: str
    answer: str


@dataclass(frozen=True)
class Relay:
    """How to get a round."""

    addresses: Sequence[str] = ()
    saved: SavedRound | None = None
    wait: bool = False
    too_early: Callable[[Document, float], None] = lambda _notice, _seconds: None
    """Is given the notice, and the seconds left, if the round is not due yet."""

    def signature(self, wanted: Wanted, now: datetime) -> str:
        """The round's verified signature. Raises `AwaitingRound` until it is to be had."""
        if self.saved is not None:
            with reading(self.saved.source):
                return beacon.signature_in(self.saved.answer, wanted.number)
        due = beacon.due(wanted.number)
        waits = f"{wanted.so_far}, and waits for the beacon's round {wanted.number}"
        if now < due:
            self.too_early(wanted.notice, (due - now).total_seconds())
            if not self.wait:
                raise TooEarly(f"{waits}, which is due at {to_timestamp(due)}. {wanted.when_due}")
            time.sleep((due + _LAG - now).total_seconds())
        troubles = []
        for relay in self.addresses or os.environ.get(VARIABLE, "").split() or PUBLIC_RELAYS:
            try:
                url = f"{relay.rstrip('/')}/{beacon.CHAIN}/public/{wanted.number}"
                return beacon.signature_in(_download(url), wanted.number)
            except Refused as refusal:
                troubles.append(f"{relay}: {refusal.message}")
        raise (TooEarly if now < due + _LONGEST_LAG else AwaitingRound)(
            f"{waits}. {' '.join(troubles)} "
            "Run it again later, or with --relay URL or --beacon FILE."
        )


def _download(url: str) -> bytes:
    if not url.startswith(("https://", "http://")):
        raise Refused("a relay's address begins with https://.")
    answers: queue.SimpleQueue[bytes | Exception] = queue.SimpleQueue()

    def ask() -> None:
        request = urllib.request.Request(url, headers={"User-Agent": "pbem"})
        try:
            with urllib.request.urlopen(request, timeout=PATIENCE) as answer:
                answers.put(answer.read(_LONGEST_ANSWER))
        except (OSError, ValueError, http.client.HTTPException) as error:
            answers.put(error)

    threading.Thread(target=ask, daemon=True).start()
    try:
        answer = answers.get(timeout=PATIENCE)
    except queue.Empty:
        raise Refused("it gave no answer in time.") from None
    if isinstance(answer, Exception):
        raise Refused(f"it cannot be reached ({answer}).")
    return answer
