"""The dice of a log. The ledger checks each public roll; the veiled ones are checked here."""

from pbem.audit.seals import SealBook
from pbem.audit.verdict import Check
from pbem.errors import Refused
from pbem.proof import dice
from pbem.proof.encoding import from_json, is_hash
from pbem.proof.entries import Seal
from pbem.proof.ledger import Ledger
from pbem.rules.results import RefereeSecrets
from pbem.text import listed, plural


class Rolls:
    def __init__(self, ledger: Ledger, book: SealBook):
        self._ledger, self._book = ledger, book
        veil = book.given(ledger.game.veil)
        if veil and not is_hash(veil.value):
            raise Refused("its veil is not a secret of 32 bytes in hex.")
        self._veil_secret: str | None = veil.value if veil else None
        self.seeds = self.public = self._veiled = 0
        self.stale: list[int] = []
        """The turns whose round of the beacon was known before their lock."""

    def check_veiled(self, referees: Seal) -> None:
        opening = self._book.given(referees.seal)
        if opening is None or self._veil_secret is None:
            return
        seed = dice.veiled_seed(self._veil_secret, self._ledger.seed)
        for index, roll in enumerate(from_json(opening.value, RefereeSecrets).rolls, 1):
            faces = dice.faces(seed, index, roll.sides, len(roll.faces))
            if (roll.index, roll.faces) != (index, faces):
                raise Refused(f"its veiled roll {index} is not what the seed and the veil give.")
            self._veiled += 1

    def check(self) -> Check:
        veiled = f" and {plural(self._veiled, 'veiled roll')}" if self._veil_secret else ""
        words = (
            f"{plural(self.public, 'public roll')}{veiled}, with no gaps, follow from "
            f"{plural(self.seeds, 'seed')}, each made of secrets committed before its turn"
            + (" and of the beacon's round for its lock." if self._ledger.game.beacon else ".")
        )
        if self.stale:
            words += f" But the round of turn {listed(self.stale)} was known before its lock."
            return Check("dice", False, self.stale[0] - 1, words)
        return Check("dice", True, self._ledger.last_run, words)
