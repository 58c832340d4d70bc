"""drand's quicknet: public randomness that nobody can know before its round is due."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated

from msgspec import Meta

from pbem.errors import Refused
from pbem.proof.encoding import Hash, from_json, parse_json, sha256

CHAIN = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
PUBLIC_KEY = (
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c"
    "8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb"
    "5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
)
GENESIS = datetime.fromtimestamp(1692803367, UTC)
PERIOD = timedelta(seconds=3)
LONGEST_MARGIN = 7 * 24 * 3600
_DOMAIN = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"


@dataclass(frozen=True)
class Beacon:
    """As entry 0 names it."""

    chain: Hash
    margin: Annotated[int, Meta(ge=1, le=LONGEST_MARGIN)]
    """Seconds from a lock to its round, in which the lock's notice must reach the players."""

    def round_for(self, locked: datetime) -> int:
        """The first round that is due at least the margin after a lock."""
        return max(-((GENESIS - locked - timedelta(seconds=self.margin)) // PERIOD), 0) + 1


@dataclass(frozen=True)
class Round:
    round: int
    signature: str


def due(number: int) -> datetime:
    try:
        return GENESIS + (number - 1) * PERIOD
    except OverflowError:
        raise Refused(f"the beacon has no round {number}.") from None


def verify(number: int, signature: str) -> None:
    """Offline. A BLS signature is unique, so a round has only one value to give."""
    from py_arkworks_bls12381 import GT, G1Point, G2Point

    try:
        point = G1Point.from_compressed_bytes(bytes.fromhex(signature))
        message = G1Point.hash_to_curve(sha256(number.to_bytes(8)), _DOMAIN)
    except (ValueError, OverflowError):
        point = None
    key = G2Point.from_compressed_bytes(bytes.fromhex(PUBLIC_KEY))
    # Only the one spelling counts, since it is the bytes that feed the dice.
    sound = point is not None and bytes(point.to_compressed_bytes()).hex() == signature
    if not (point and sound and GT.pairing(point, G2Point()) == GT.pairing(message, key)):
        raise Refused(f"that is not the beacon's signature for round {number}.")


def signature_in(text: str | bytes, number: int) -> str:
    """The verified signature of a round, from a relay's answer or a list of such."""
    value = parse_json(text)
    rounds = from_json(value if isinstance(value, list) else [value], list[Round])
    signature = next((item.signature.lower() for item in rounds if item.round == number), None)
    if signature is None:
        raise Refused(f"it does not hold round {number}.")
    verify(number, signature)
    return signature
