"""Clerked seats: plain words from a player who can only press Reply, signed by the judge."""

import base64
import re
from dataclasses import dataclass
from typing import Any

from pbem.errors import Refused
from pbem.judge.core.campaign import Campaign
from pbem.kit.contract import NoOrder, Unreadable
from pbem.kit.lines import LONGEST_LINE, Ask, for_the_judge
from pbem.proof import chain
from pbem.proof.headers import Sheet, order_lines, without_comment
from pbem.proof.signed import Signed
from pbem.rules.runner import judge_lines, read_line
from pbem.text import typewriter

_CODE = re.compile(r"(?i)\bPBEM-?([A-Z2-7]{12})\b")
_HEADER = re.compile(
    r"(?i)(game|turn|seat|revision|seen|referee|rules|version|play|names|code) ?:|-+ order form"
)
_REQUEST = re.compile(
    r"(?i)(status|concede|draw|withdraw|report( \d+)?|rollback to \d+|absent \S+ to \S+|zone \S+"
    r"|press to [^:]+:.+)$"
)


def code(campaign: Campaign, seat: str, turn: int) -> str | None:
    """A clerked seat's secret for one turn. It changes with the seat's address."""
    holder = campaign.ledger.holders.get(seat)
    if not (holder and holder.clerked) or holder.bot:
        return None
    purpose = f"pbem-code-v1\n{seat}\n{turn}\n{campaign.paperwork.contact(seat).address}\n"
    secret = bytes.fromhex(chain.derived(campaign.log.last_link, purpose))
    return "PBEM-" + base64.b32encode(secret).decode()[:12]


def codes_in(text: str) -> set[str]:
    return {f"PBEM-{found.upper()}" for found in _CODE.findall(typewriter(text))}


@dataclass(frozen=True)
class Sifted:
    orders: list[str]
    requests: list[str]
    ignored: list[str]
    readable: bool
    """Whether anything is plainly an order. A thank-you must not replace a turn's orders."""


def sift(campaign: Campaign, seat: str, typed: str) -> Sifted:
    """Tell orders from greetings, and join again the lines that a mail program wrapped."""
    Sheet.parse(typed)  # The limits on orders hold here too.
    view = campaign.rules.view(campaign.state_in(campaign.ledger.turn), seat)
    orders: list[str] = []
    requests, ignored, previous = [], [], -1
    for number, line in order_lines(typed):
        if _HEADER.match(line) or not _CODE.sub("", line).strip():
            continue
        fault = _fault(campaign, view, line)
        # At a table most orders end in free words, which would swallow any line at all.
        wrapped = fault and number == previous + 1 and not campaign.rules.immediate
        joined = f"{orders[-1]} {line}" if wrapped else ""
        if fault and _REQUEST.match(request := _as_a_request(campaign, line)):
            requests.append(_CODE.sub("", request))  # At a table, "draw" is for a card.
        elif joined and not for_the_judge(joined) and not _fault(campaign, view, joined):
            orders[-1], previous = joined, number
        elif isinstance(fault, NoOrder):
            ignored.append(line)
        else:
            orders.append(line)
            previous = number
    return Sifted(orders, requests, ignored, any(not _fault(campaign, view, o) for o in orders))


def _as_a_request(campaign: Campaign, line: str) -> str:
    """Without its comment. Press in which that is in doubt is no request."""
    for asked in judge_lines(campaign.rules, [(0, line)]):
        return "" if asked.doubt else asked.text
    return without_comment(line)


def _fault(campaign: Campaign, view: Any, line: str) -> Unreadable | None:
    rules = campaign.rules_in(campaign.ledger.turn)
    if any(asked.kind is Ask.PRESS for asked in judge_lines(rules, [(0, line)])):
        return NoOrder("it is not press.")
    try:
        read_line(rules, view, line[:LONGEST_LINE])
    except Unreadable as fault:
        return fault
    return None


def signed_orders(campaign: Campaign, seat: str, lines: list[str], source: str) -> Signed:
    """`source` names the mail or the moment, so that taking one mail twice is a repeat."""
    campaign.must_be_open()
    if code(campaign, seat, campaign.ledger.turn) is None:
        raise Refused(f"{seat} is not clerked, so only its player or bot can give its orders.")
    return on_behalf(campaign, seat, lines, source)


def on_behalf(campaign: Campaign, seat: str, lines: list[str], source: str) -> Signed:
    ledger = campaign.ledger
    header = {
        "game": ledger.id,
        "turn": ledger.turn,
        "seat": seat,
        "revision": 1,
        "seen": campaign.seen(campaign.log.first_of(ledger.turn) + 1),
        "clerked": source,
    }
    text = "\n".join([*(f"{name}: {value}" for name, value in header.items()), "", *lines, ""])
    return Signed.make(text, campaign.key)
