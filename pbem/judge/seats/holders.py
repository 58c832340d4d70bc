"""The proof, in a seat's documents, of whose key holds the seat."""

from pbem.judge.core.campaign import Campaign
from pbem.proof.checkpoint import InclusionProof
from pbem.proof.encoding import parse_json
from pbem.proof.entries import Entry, Seat
from pbem.proof.evidence import Proven


def seatings(campaign: Campaign, seat: str) -> list[tuple[Entry, Seat]]:
    entries = campaign.log.entries(of_type="seat")
    return [(e, e.data) for e in entries if isinstance(e.data, Seat) and e.data.seat == seat]


def holder_proof(campaign: Campaign, seat: str, size: int) -> Proven | None:
    """For a document whose checkpoint has that size. A standby's entry may be later than that."""
    if not (taken := seatings(campaign, seat)):
        return None
    entry = taken[-1][0]
    checkpoint = campaign.checkpoint(max(size, entry.n + 1))
    path = tuple(campaign.log.inclusion_path(entry.n, checkpoint.size))
    return Proven(parse_json(entry.line), str(InclusionProof(entry.n, path, checkpoint)))
