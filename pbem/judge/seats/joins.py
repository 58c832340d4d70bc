"""Seating a player whose join the referee has accepted."""

from dataclasses import replace
from zoneinfo import available_timezones

from pbem.errors import Refused
from pbem.judge.core.campaign import Campaign
from pbem.proof.entries import Entry, Seat
from pbem.proof.filings import Join
from pbem.proof.headers import Sheet
from pbem.proof.phases import Phase
from pbem.proof.signed import Signed
from pbem.reports.documents import Welcome
from pbem.store.paperwork import Contact
from pbem.text import listed, quoted


def join_in(campaign: Campaign, signed: Signed) -> Join:
    join, seats = Join.read(Sheet.parse(signed.text)), campaign.ledger.game.seats
    if join.game != campaign.ledger.id:
        raise Refused(f"this join is for another game than {campaign.name}.")
    for seat in join.wishes.keys() - seats:
        raise Refused(f"{campaign.name} has no seat {quoted(seat)}. It has {listed(seats)}.")
    return join


def contact_in(join: Join, signed: Signed) -> Contact:
    address, details = join.address(signed.trailer), join.told(signed.trailer)
    if details.zone and details.zone not in available_timezones():
        raise Refused(f"no time zone is called {quoted(details.zone)}. Join again.")
    return Contact(address.value, details, address.salt) if address else Contact("", details)


def own_seat(campaign: Campaign, signed: Signed, join: Join) -> str | None:
    """The seat wished for that this key already holds, as one listed in the game file does."""
    return next((s for s in join.wishes if campaign.ledger.keys.get(s) == signed.key.line), None)


def seat_player(campaign: Campaign, seat: str, signed: Signed, *, reseat: bool = False) -> Entry:
    join = join_in(campaign, signed)
    if campaign.ledger.phase not in (Phase.RECRUITING, Phase.OPEN):
        raise Refused(f"{campaign.name} seats nobody now: its turn is {campaign.ledger.phase}.")
    contact, old = contact_in(join, signed), campaign.paperwork.contact(seat)
    if not contact.address and campaign.ledger.keys.get(seat) == signed.key.line:
        contact = replace(old, details=contact.details)  # As listed in the game file.
    campaign.paperwork.record_contact(seat, contact)
    # A standby may be given a seat that the join did not name. The anchor then comes with orders.
    record = signed.record() if seat in join.wishes else None
    return campaign.append(Seat(seat, signed.key.line, join.wishes.get(seat), record, reseat))[0]


def admit(campaign: Campaign, signed: Signed) -> Welcome:
    """Seat a join at once, in the first free seat that it wishes for."""
    ledger, join = campaign.ledger, join_in(campaign, signed)
    if held := own_seat(campaign, signed, join):
        new = ledger.holders[held].chain is None and join.wishes[held] is not None
        if new:
            seat_player(campaign, held, signed)
        elif not campaign.paperwork.contact(held).address:
            campaign.paperwork.record_contact(held, contact_in(join, signed))
        return welcome(campaign, signed, held, "seated", repeat=not new)
    seat = next((seat for seat in join.wishes if seat in ledger.free_seats), None)
    if seat is None:
        raise Refused(
            f"the seat {listed(join.wishes, 'or')} is taken, and a join never displaces a holder. "
            f"Free seats: {listed(ledger.free_seats) or 'none'}."
        )
    seat_player(campaign, seat, signed)
    return welcome(campaign, signed, seat, "seated")


def welcome(
    campaign: Campaign, signed: Signed, seat: str, status: str, *, repeat: bool = False
) -> Welcome:
    ledger = campaign.ledger
    given = contact_in(join_in(campaign, signed), signed)
    return Welcome(
        game=ledger.id,
        name=campaign.name,
        seat=seat,
        status=status,
        key=signed.key.fingerprint,
        repeat=repeat,
        has_address=bool(
            (campaign.paperwork.contact(seat) if status == "seated" else given).address
        ),
        free_seats=tuple(ledger.free_seats),
        checkpoint=campaign.checkpoint(ledger.size).note,
    )
