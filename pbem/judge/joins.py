"""Seating a player."""

from pbem.errors import Refused
from pbem.judge.campaign import Campaign
from pbem.proof.entries import Seat
from pbem.proof.filings import Join
from pbem.proof.ledger import Phase
from pbem.proof.signed import Signed
from pbem.reports.documents import Welcome
from pbem.text import listed


def admit(campaign: Campaign, signed: Signed, join: Join) -> Welcome:
    ledger = campaign.ledger
    free = f"Free seats: {listed(ledger.free_seats) or 'none'}."
    if join.seat not in ledger.game.seats:
        raise Refused(f"{campaign.name} has no seat {join.seat}. {free}")
    holder = ledger.holders.get(join.seat)
    if holder and holder.key != signed.key.line:
        raise Refused(f"the seat {join.seat} is taken, and a join never displaces a holder. {free}")
    address = join.address(signed.trailer)
    # A seat listed by key may still join, to give its anchor and address.
    new = holder is None or (holder.chain is None and join.anchor is not None)
    if new:
        if ledger.phase not in (Phase.RECRUITING, Phase.OPEN):
            raise Refused(f"{campaign.name} takes no joins now: its turn is {ledger.phase}.")
        campaign.append(Seat(join.seat, signed.key.line, join.anchor, signed.record()))
    if address and (new or campaign.log.address(join.seat) is None):
        campaign.log.record_address(join.seat, address)
    return Welcome(
        game=ledger.id,
        name=campaign.name,
        seat=join.seat,
        key=signed.key.fingerprint,
        repeat=not new,
        has_address=campaign.log.address(join.seat) is not None,
        free_seats=tuple(ledger.free_seats),
        checkpoint=campaign.checkpoint(ledger.size).note,
    )
