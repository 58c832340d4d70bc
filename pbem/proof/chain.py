"""Hash chains: link t-1 is the hash of link t, so link 0 fixes a secret for every turn."""

import hashlib
import hmac
from dataclasses import dataclass

from pbem.errors import Refused
from pbem.proof.keys import PrivateKey, PublicKey

LAST_LINK = 10_000


def hashed(link: str, times: int) -> str:
    """The link `times` places nearer the anchor."""
    value = bytes.fromhex(link)
    for _ in range(times):
        value = hashlib.sha256(value).digest()
    return value.hex()


def link(last: str, turn: int) -> str:
    """Link number `turn` of the chain that ends in `last`. Link 0 is the anchor."""
    if not 0 <= turn <= LAST_LINK:
        raise Refused(f"a game has at most {LAST_LINK:,} turns, so there is no turn {turn}.")
    return hashed(last, LAST_LINK - turn)


def seat_chain(key: PrivateKey, game: str, seat: str, referee: PublicKey) -> str:
    """A seat's last link. It comes from the key, so a player has nothing more to keep."""
    lines = f"pbem-chain-v1\n{game}\n{seat}\n{referee.raw.hex()}\n"
    return hmac.digest(key.seed, lines.encode(), "sha256").hex()


def derived(last: str, purpose: str) -> str:
    """Another secret of the referee's, which says nothing of the chain that it comes from."""
    return hmac.digest(bytes.fromhex(last), purpose.encode(), "sha256").hex()


@dataclass
class Chain:
    """A hash chain as far as the log has shown it."""

    anchor: str
    counts_from: int
    latest: str
    latest_turn: int = 0

    def has(self, link: str, turn: int) -> bool:
        return hashed(link, turn - self.latest_turn) == self.latest

    def show(self, link: str, turn: int, whose: str) -> None:
        if not self.has(link, turn):
            raise Refused(f"{whose} is not link {turn} of the chain that its anchor fixed.")
        self.latest, self.latest_turn = link, turn
