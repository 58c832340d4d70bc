"""Opened orders: did the seat's holder sign them, for this game, this turn and this history?"""

from pbem.audit.seals import SealBook
from pbem.audit.verdict import Check, Discrepancy
from pbem.errors import Refused
from pbem.proof.checkpoint import seen
from pbem.proof.entries import Entry, Orders, Seat, Seed
from pbem.proof.filings import OrderHeader
from pbem.proof.headers import Sheet
from pbem.proof.ledger import Ledger
from pbem.proof.signed import Signed
from pbem.text import listed, plural


class Signatures:
    def __init__(self, book: SealBook):
        self._book = book
        self.sheets: dict[int, Sheet] = {}  # This turn's opened orders, by entry.
        self._texts: set[str] = set()
        self._seen, self._seen_size = "", 0
        self.vouched = 0
        """How many entries, from the first, the opened orders have signed back."""
        self._unsigned_anchors: dict[str, tuple[int, str]] = {}
        self._unproved_anchors: list[str] = []  # The orders behind them are still sealed.
        self._verified = self._total = 0
        self._first_sealed_turn: int | None = None

    def turn_opened(self, size: int, root: bytes) -> None:
        self.sheets, self._texts = {}, set()
        self._seen, self._seen_size = seen(size, root), size

    def seat(self, entry: Entry, data: Seat) -> None:
        """An anchor with no join behind it must come from the orders that follow."""
        if data.anchor and data.join is None:
            self._unsigned_anchors[data.seat] = (entry.n, data.anchor)

    def orders(self, ledger: Ledger, entry: Entry, data: Orders) -> None:
        self._total += 1
        anchor = self._unsigned_anchors.pop(data.seat, None)
        opening = self._book.given(data.seal)
        if opening is None:
            self._first_sealed_turn = self._first_sealed_turn or entry.turn
            self._unproved_anchors += [data.seat] if anchor else []
            return
        signed = Signed.from_record(opening.value)
        if signed.key.line != ledger.holders[data.seat].key:
            raise Refused(f"these orders are forged: the key of {data.seat} did not sign them.")
        sheet = Sheet.parse(signed.text)
        header = OrderHeader.read(sheet)
        header.must_be(ledger.id, entry.turn, data)
        if header.seen != self._seen:
            raise Discrepancy(
                entry.n,
                f"{data.seat} signed a checkpoint that this log does not have: the log was "
                "rewritten before this turn, or the player was shown another.",
                since=self.vouched,
            )
        self.vouched = self._seen_size
        if signed.text in self._texts:
            raise Refused("it logs a second time orders that were already in the log.")
        if anchor and anchor[1] != header.anchor:
            raise Discrepancy(anchor[0], f"{data.seat} never signed this anchor.")
        if header.anchor and ledger.holders[data.seat].chain is None:
            raise Refused(
                f"{data.seat} signed an anchor that was never logged, so its share is lost."
            )
        self._texts.add(signed.text)
        self.sheets[entry.n] = sheet
        self._verified += 1

    def seed(self, ledger: Ledger, data: Seed) -> None:
        self.check_anchors()
        for seat, share in data.shares.items():
            sheet = self.sheets.get(ledger.filed[seat].n)
            if sheet and OrderHeader.read(sheet).share != share:
                raise Refused(f"the share of {seat} is not the one in its signed orders.")

    def check_anchors(self) -> None:
        """The judge logs an anchor that has no join together with the orders that sign it."""
        for seat, (n, _) in self._unsigned_anchors.items():
            raise Discrepancy(n, f"no join or orders of {seat} stand behind this anchor.")

    def check(self, ledger: Ledger) -> Check:
        if self._first_sealed_turn is None:
            words = (
                f"All {plural(self._total, 'order file')}: signed by the seat's holder for this "
                "game, turn, revision and history."
            )
            return Check("signatures", True, ledger.turn, words)
        words = f"{self._verified} of {plural(self._total, 'order file')}; the rest are sealed."
        if seats := sorted(set(self._unproved_anchors)):
            words += f" So nothing yet shows that the anchor of {listed(seats)} is its player's."
        return Check("signatures", False, self._first_sealed_turn - 1, words)
