"""Filing a seat's orders for the open turn."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from pbem.errors import Refused
from pbem.judge.core.campaign import Campaign
from pbem.judge.play import turns
from pbem.judge.play.receipts import receipt
from pbem.judge.seats import clerking, press
from pbem.kit.lines import Ask
from pbem.proof import chain
from pbem.proof.encoding import to_timestamp
from pbem.proof.entries import Entry, Orders, Seat
from pbem.proof.filings import OrderHeader
from pbem.proof.headers import Sheet
from pbem.proof.phases import Phase
from pbem.proof.seals import Opening
from pbem.proof.signed import Signed
from pbem.reports.documents import Receipt
from pbem.rules.runner import check_size, judge_lines, read_orders
from pbem.store.log import Kept
from pbem.text import listed

_LATEST_FORM = "Start from the form in your latest report."


@dataclass(frozen=True)
class SignedOrders:
    signed: Signed
    sheet: Sheet
    header: OrderHeader


@dataclass(frozen=True)
class Filed:
    receipt: Receipt
    new: bool


@dataclass(frozen=True)
class Crossed:
    """Another file reached the table first, so this one's author had not seen all that happened."""


class NotReady(StrEnum):
    """Why a seat's orders hold back an early run. Statuses in JSON show the values."""

    ASKS_TO_WAIT = "asks to wait"
    DROPPED_LINES = "has dropped lines"


def file(campaign: Campaign, orders: SignedOrders, now: datetime) -> Filed | Crossed:
    """`now` is when they reached the referee. At a table, they lock the turn."""
    signed, sheet, header = orders.signed, orders.sheet, orders.header
    _check_signer(campaign, signed, sheet, header)
    campaign.must_not_be_stopped()
    entries = campaign.entries_of(header.turn)
    if repeated := _already_logged(campaign, entries, header.seat, signed.text):
        return Filed(receipt(campaign, repeated), new=False)
    campaign.must_have_started()
    if campaign.ledger.phase is Phase.OVER:
        sheet.refuse("turn", f"{campaign.name} is over, and takes no more orders.")
    if campaign.rules.immediate and header.turn <= campaign.ledger.turn - campaign.is_open:
        return Crossed()
    _check_turn(campaign, sheet, header, now)
    if header.seen != campaign.seen(entries[0].n + 1):
        sheet.refuse(
            "seen",
            f'"seen:" is not the checkpoint that opened turn {header.turn}. {_LATEST_FORM} If you '
            "did, keep that report: it shows another history than this log's.",
        )
    rules = campaign.rules_in(header.turn)
    check_size(rules, rules.view(campaign.state_in(header.turn), header.seat), sheet.orders)
    _check_share(campaign, sheet, header)
    if header.anchor and campaign.ledger.holders[header.seat].chain is None:
        campaign.append(Seat(header.seat, signed.key.line, header.anchor, None))
    opening = Opening.of(signed.record())
    clerked, late = campaign.ledger.holders[header.seat].clerked, _is_late(campaign, now)
    data = Orders(header.seat, header.revision, to_timestamp(now), opening.seal, clerked, late)
    [entry] = campaign.append(data)
    campaign.log.keep([Kept(entry.n, opening)])
    for line in judge_lines(rules, sheet.orders):
        if line.kind is Ask.PRESS and not line.doubt:
            with suppress(Refused):  # The receipt names a line of press that cannot go.
                press.send(campaign, header.seat, press.in_orders(campaign, line.text))
    filed = Filed(receipt(campaign, entry), new=True)
    if campaign.rules.immediate:
        turns.lock(campaign, campaign.ledger.turn)
    return filed


def not_ready(campaign: Campaign) -> dict[str, NotReady]:
    """The seats whose orders are in but hold back an early run, and why."""
    state, reasons = campaign.state_in(campaign.ledger.turn), {}
    rules = campaign.rules_in(campaign.ledger.turn)
    for seat, sheet in campaign.filed_orders().items():
        if any(line.kind is Ask.WAIT for line in judge_lines(rules, sheet.orders)):
            reasons[seat] = NotReady.ASKS_TO_WAIT
        elif (
            clerking.UNREAD in sheet or read_orders(rules, rules.view(state, seat), sheet.orders)[1]
        ):
            reasons[seat] = NotReady.DROPPED_LINES
    return reasons


def _is_late(campaign: Campaign, arrived: datetime) -> bool:
    ledger, schedule = campaign.ledger, campaign.schedule
    return bool(schedule and not ledger.paused and schedule.has_passed(ledger.deadline, arrived))


def _already_logged(
    campaign: Campaign, entries: Sequence[Entry], seat: str, text: str
) -> Entry | None:
    """Signatures are not unique, so it is the text that makes a repeat."""
    own = ((e, e.data) for e in entries if isinstance(e.data, Orders) and e.data.seat == seat)
    return next(
        (e for e, data in own if campaign.log.opening(data.seal).value["text"] == text), None
    )


def _check_signer(campaign: Campaign, signed: Signed, sheet: Sheet, header: OrderHeader) -> None:
    ledger, seat = campaign.ledger, header.seat
    if seat not in ledger.game.seats:
        seats = listed(ledger.game.seats)
        sheet.refuse("seat", f"{campaign.name} has no seat {seat}. Its seats are {seats}.")
    if seat not in ledger.holders:
        sheet.refuse("seat", f"nobody has joined as {seat}. Join first, with `pbem join`.")
    if ledger.holders[seat].key != signed.key.line:
        sheet.refuse(
            "seat",
            f"it is signed by the key {signed.key.fingerprint}, which does not hold the seat "
            f"{seat}. Sign with the key that you joined with.",
        )


def _check_turn(campaign: Campaign, sheet: Sheet, header: OrderHeader, now: datetime) -> None:
    ledger, schedule = campaign.ledger, campaign.schedule
    if header.turn != ledger.turn:
        sheet.refuse(
            "turn", f"it is for turn {header.turn}, and turn {ledger.turn} is open. {_LATEST_FORM}"
        )
    if ledger.phase is Phase.LOCKED:
        sheet.refuse("turn", f"turn {ledger.turn} is locked. Wait for its report.")
    if schedule and schedule.late == "refuse" and _is_late(campaign, now):
        sheet.refuse(
            "turn",
            f"the deadline, {ledger.deadline}, has passed, and this game takes no late orders.",
        )


def _check_share(campaign: Campaign, sheet: Sheet, header: OrderHeader) -> None:
    ledger = campaign.ledger
    if held := ledger.counting_chain(header.seat):
        if header.share is None:
            sheet.refuse("share", 'it has no "share:", your part of the dice. Use `pbem sign`.')
        sound = held.has(header.share, header.turn)
    elif header.anchor and header.share:
        sound = chain.hashed(header.share, header.turn) == header.anchor
    else:
        sound = True
    if not sound:
        sheet.refuse(
            "share",
            f'"share:" is not link {header.turn} of the chain of {header.seat}. '
            "Sign the form again with `pbem sign`.",
        )
