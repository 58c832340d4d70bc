"""Holding a report's dice to the secrets that were fixed before its turn."""

from collections.abc import Iterable, Sequence

from pbem.claims.claim import Contradiction
from pbem.claims.turns import all_of
from pbem.errors import Refused
from pbem.proof import chain, dice
from pbem.proof.entries import Entry, Lock, Roll, Seat, Seed
from pbem.proof.excerpts import behind_the_dice
from pbem.proof.filings import check_join
from pbem.proof.ledger import Ledger


def check_seed(ledger: Ledger, entries: Sequence[Entry], turn: int) -> None:
    behind = behind_the_dice(entries, turn)
    [lock], [seed] = all_of(behind, Lock), all_of(behind, Seed)
    anchors: dict[str, str | None] = {"the referee": ledger.game.anchor}
    try:
        for seat in all_of(behind, Seat):
            check_join(ledger.id, seat)
            anchors[seat.seat] = seat.anchor
        ledger.check_round(lock, seed)
    except Refused as refusal:
        raise Contradiction(refusal.message) from None
    for owner, link in {**seed.shares, "the referee": seed.referee}.items():
        if chain.hashed(link, turn) != anchors.get(owner):
            raise Contradiction(f"the secret of {owner} is not the one that its anchor fixed.")
    if seed.seed != dice.turn_seed(ledger.id, turn, seed.referee, seed.shares, seed.beacon):
        raise Contradiction("its seed is not the hash of the secrets that make the dice.")


def check_rolls(seed: str, turn: int, rolls: Iterable[Roll]) -> None:
    for index, roll in enumerate(rolls, 1):
        if roll.index != index:
            raise Contradiction(f"its roll {turn}.{index} is missing or out of place.")
        if roll.faces != (true := dice.faces(seed, index, roll.sides, len(roll.faces))):
            raise Contradiction(
                f"its roll {turn}.{index} shows {list(roll.faces[:20])}, "
                f"and the seed gives {list(true[:20])}."
            )
