"""What a document proves of its seat: whose key holds it, and what that key signed."""

from pbem.claims.claim import Contradiction
from pbem.errors import Refused
from pbem.proof.checkpoint import Checkpoint, InclusionProof
from pbem.proof.encoding import Json, canonical
from pbem.proof.entries import Entry, Orders, Seat
from pbem.proof.evidence import Proven
from pbem.proof.filings import OrderHeader, check_join
from pbem.proof.headers import Sheet
from pbem.proof.keys import PublicKey
from pbem.proof.seals import Opening
from pbem.proof.signed import Signed


def proven(entry: Json, proof: str, head: Checkpoint) -> Entry:
    line, inclusion = canonical(entry), InclusionProof.parse(proof)
    parsed = Entry.parse(line)
    if inclusion.checkpoint != head or inclusion.index != parsed.n or not inclusion.proves(line):
        raise Contradiction("its proof does not lead from its entry to its checkpoint.")
    return parsed


def holder_of(seat: str, holder: Proven | None, head: Checkpoint, referee: PublicKey) -> Entry:
    if holder is None:
        raise Contradiction(f"it does not show whose key holds the seat {seat}.")
    own = InclusionProof.parse(holder.proof).checkpoint
    later = own.size > head.size and own.origin == head.origin and own.signed_by(referee)
    entry = proven(holder.entry, holder.proof, own if later else head)
    if not (isinstance(entry.data, Seat) and entry.data.seat == seat):
        raise Contradiction(f"the entry that it gives for the holder of {seat} is not that seat's.")
    if later and own.size != entry.n + 1:
        raise Contradiction(f"its proof of the holder of {seat} is under another checkpoint.")
    check_join(head.game, entry.data)
    return entry


def seat_in(holder: Entry) -> Seat:
    assert isinstance(holder.data, Seat)
    return holder.data


def signed_orders(game: str, entry: Entry, filed: Opening | None, holder: Entry) -> Signed:
    """The orders that an entry seals. They must be the holder's own, for that turn and revision."""
    data = entry.data
    assert isinstance(data, Orders)
    if filed is None or filed.seal != data.seal or not filed.is_true():
        raise Contradiction(f"it does not show the orders that entry {entry.n} seals.")
    try:
        signed = Signed.from_record(filed.value)
        header = OrderHeader.read(Sheet.parse(signed.text))
    except Refused:
        raise Contradiction(f"entry {entry.n} seals something that is not signed orders.") from None
    if signed.key.line != seat_in(holder).key:
        raise Contradiction(
            f"the orders in entry {entry.n} are not signed by the key that holds {data.seat}."
        )
    said = header.game, header.turn, header.seat, header.revision
    if said != (game, entry.turn, data.seat, data.revision):
        raise Contradiction(
            f"the orders in entry {entry.n} were signed for another game, turn, seat or revision."
        )
    if header.anchor and holder.n < entry.n and not seat_in(holder).anchor:
        raise Contradiction(f"the log leaves out the secret that {data.seat} sent for the dice.")
    return signed
