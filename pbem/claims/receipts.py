"""Holding a receipt to its entry, and to the signed orders that the entry seals."""

from collections import defaultdict
from dataclasses import replace

from msgspec import structs

from pbem.claims import seats, views
from pbem.claims.claim import Claim, Contradiction, alike, must_agree
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.documents import SignedDocument
from pbem.proof.encoding import from_json
from pbem.proof.entries import Entry, Orders
from pbem.proof.headers import Sheet
from pbem.proof.ledger import Ledger
from pbem.reports.documents import Receipt, Report, Review, review
from pbem.rules import registry
from pbem.text import listed, quoted

_REVIEW = "review"
_UNSETTLED = (
    "stands",
    "superseded",
    "replaces",
    "withdrawn",
    "code",
    "ignored",
    "unread",
    "since",
    _REVIEW,
)
"""What rests on other entries than its own, or on the position."""


def examine(source: SignedDocument, head: Checkpoint) -> Claim:
    receipt = from_json(source.fields, Receipt)
    ledger = Ledger.begin(Entry.parse(receipt.first.encode()))
    entry = seats.proven(receipt.entry, receipt.proof, head)
    if not isinstance(entry.data, Orders) or ledger.id != head.game:
        raise Contradiction("its entry files no orders in this game.")
    if receipt.revision != entry.data.revision:
        raise Contradiction(
            f"it is for revision {receipt.revision}, and its entry is of revision "
            f"{entry.data.revision}. The log does not hold those orders."
        )
    must_agree(receipt, {"game": ledger.id, "turn": entry.turn, "seat": entry.data.seat})
    holder = seats.holder_of(receipt.seat, receipt.holder, head, ledger.referee)
    filed = seats.signed_orders(ledger.id, entry, receipt.filed, holder)
    assert receipt.filed
    must_agree(receipt, {"salt": receipt.filed.salt})
    if receipt.stands:
        must_agree(receipt, {"standing_revision": receipt.revision, "superseded": False})
    unchecked = [*_UNSETTLED, "rules_version", *["standing_revision"] * (not receipt.stands)]
    if registry.has(ledger.game.rules):
        must_agree(receipt, {"played_at_once": registry.ruleset(ledger.game.rules).immediate})
    else:
        unchecked.append("played_at_once")
    checked = (
        f"It proves that entry {entry.n} of the log is revision {receipt.revision} for turn "
        f"{receipt.turn}, as the seat's holder signed it."
    )
    ours = structs.replace(receipt, name=ledger.game.name or receipt.name)
    unchecked += ["name"] * (not ledger.game.name)
    return Claim(
        source, ours, head, ledger, (entry,), holder, filed, (checked,), unchecked=tuple(unchecked)
    )


def check_echo(claim: Claim, before: Claim | None) -> Claim:
    """Read the signed orders again, on the position of the report that they were written from."""
    receipt, ledger = claim.document, claim.ledger
    if not (isinstance(receipt, Receipt) and ledger and claim.filed):
        return claim
    if not registry.has(ledger.game.rules):
        return claim
    rules, view = registry.ruleset(ledger.game.rules), None
    edition = rules.as_of(receipt.rules_version)
    if before and isinstance(last := before.document, Report):
        known = views.typed(last, before.entries)
        if known and (last.turn, last.seat) == (receipt.turn - 1, receipt.seat):
            view = known[1]
    lines = Sheet.parse(claim.filed.text).orders
    with views.fitting("these orders"):
        ours = review(edition or rules, view, lines)
    if view is not None and alike(ours, receipt.review):
        return replace(
            claim,
            checked=(*claim.checked, "Your pbem reads and rehearses them alike."),
            unchecked=tuple(name for name in claim.unchecked if name != _REVIEW),
        )
    said, true = _understood(receipt.review), _understood(ours)
    answered = said.keys() | {outcome.line for outcome in receipt.review.dropped}
    warnings = []
    if lost := sorted(answered ^ (true.keys() | {outcome.line for outcome in ours.dropped})):
        warnings.append(
            f"its echo adds or leaves out line {listed(lost[:20])} of the signed orders."
        )
    for line in sorted(said.keys() & true.keys()):
        if said[line] != true[line]:
            echo, signed = (quoted("; ".join(side[line])) for side in (said, true))
            words = f"it reads line {line} as {echo}, and what was signed is {signed}."
            if view is not None and before and edition:
                raise Contradiction(words, others=[before.source])
            warnings.append(words)
    return replace(claim, warnings=(*claim.warnings, *warnings[:5]))


def _understood(reviewed: Review) -> dict[int, list[str]]:
    lines = defaultdict(list)
    for item in reviewed.orders:
        lines[item.line].append(item.order)
    return lines
