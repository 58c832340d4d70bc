"""Getting a beacon's round. A relay is trusted for nothing: each answer is verified."""

import http.client
import os
import queue
import threading
import urllib.request
from collections.abc import Callable, Sequence

from pbem.errors import Refused
from pbem.proof import beacon

VARIABLE = "PBEM_DRAND_RELAY"
PUBLIC_RELAYS = ("https://api.drand.sh", "https://drand.cloudflare.com")
PATIENCE = 15.0  # Seconds for each relay, however slowly it trickles.
_LONGEST_ANSWER = 10_000

RoundSource = Callable[[int], str]
"""Gives a round's verified signature, or raises `Refused`."""


class AwaitingRound(Refused):
    """The turn is locked and stays so. There are no other dice."""


class TooEarly(AwaitingRound):
    """Nothing is wrong: the round is not due yet."""


def from_relays(relays: Sequence[str] = ()) -> RoundSource:
    def fetch(number: int) -> str:
        troubles = []
        for relay in relays or os.environ.get(VARIABLE, "").split() or PUBLIC_RELAYS:
            try:
                url = f"{relay.rstrip('/')}/{beacon.CHAIN}/public/{number}"
                return beacon.signature_in(_download(url), number)
            except Refused as refusal:
                troubles.append(f"{relay}: {refusal.message}")
        raise AwaitingRound(
            f"the turn is locked, and waits for the beacon's round {number}. {' '.join(troubles)} "
            "Run it again later, or with --relay URL or --beacon FILE."
        )

    return fetch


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
