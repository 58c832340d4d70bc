"""The receipt for an `orders` entry. It is worked out from the log, so a repeat gets the same."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pbem.judge.campaign import Campaign
from pbem.proof.checkpoint import InclusionProof
from pbem.proof.encoding import parse_json
from pbem.proof.entries import Entry, Orders
from pbem.proof.headers import Sheet
from pbem.reports.documents import Receipt, review
from pbem.rules.runner import read_orders


def _standing(filings: Sequence[tuple[int, Orders]]) -> tuple[int, Orders]:
    """The highest revision; among equals, the last to arrive."""
    return max(filings, key=lambda filing: (filing[1].revision, filing[0]))


def receipt(campaign: Campaign, entry: Entry) -> Receipt:
    own = entry.data
    assert isinstance(own, Orders)
    filings = [
        (other.n, other.data)
        for other in campaign.entries_of(entry.turn)
        if isinstance(other.data, Orders) and other.data.seat == own.seat
    ]
    earlier = [filing for filing in filings if filing[0] < entry.n]
    stood_n, stood = _standing([*earlier, (entry.n, own)])
    stands_n, stands = _standing(filings)
    replaced = _standing(earlier)[1] if earlier and stood_n == entry.n else None
    view = campaign.view_after(entry.turn - 1, own.seat)
    checkpoint = campaign.checkpoint(entry.n + 1)
    path = campaign.log.inclusion_path(entry.n, checkpoint.size)
    return Receipt(
        game=campaign.ledger.id,
        name=campaign.name,
        turn=entry.turn,
        seat=own.seat,
        revision=own.revision,
        stands=stands_n == entry.n,
        standing_revision=stands.revision,
        superseded=stood is own and stands is not own,
        replaces=replaced.revision if replaced else None,
        withdrawn=_withdrawn(campaign, view, replaced, own) if replaced else (),
        review=review(campaign.rules, view, _sheet(campaign, own).orders),
        entry=parse_json(entry.line),
        salt=campaign.log.opening(own.seal).salt,
        proof=str(InclusionProof(entry.n, tuple(path), checkpoint)),
        checkpoint=checkpoint.note,
    )


def _sheet(campaign: Campaign, filed: Orders) -> Sheet:
    return Sheet.parse(campaign.log.opening(filed.seal).value["text"])


def _withdrawn(campaign: Campaign, view: Any, old: Orders, new: Orders) -> tuple[str, ...]:
    """A new revision replaces the whole file, which surprises those who sent only a change."""

    def understood(filed: Orders) -> Counter[str]:
        lines, _ = read_orders(campaign.rules, view, _sheet(campaign, filed).orders)
        return Counter(str(line.order) for line in lines)

    return tuple((understood(old) - understood(new)).elements())
