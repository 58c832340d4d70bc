"""The short secrets that a seat's letters carry, so that a plain reply can be known for its own.

Each is worked out from the game's secret and the seat's address, and so changes with the address.
"""

import base64
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from pbem.judge.core.campaign import Campaign
from pbem.proof import chain
from pbem.text import typewriter

_LENGTH, _NONCE = 12, 4
_CODE = re.compile(r"(?i)\bPBEM-?((?:[A-Z2-7]{4})?[A-Z2-7]{12})\b")


@dataclass(frozen=True)
class Addressee:
    """Whom an answer to press goes to, and who must not be named."""

    seat: str
    unnamed: bool = False
    answer_unnamed: bool = False
    """The press answered anonymous press, whose author stays anonymous in answering it."""


def for_orders(campaign: Campaign, seat: str, turn: int) -> str | None:
    """A clerked seat's code for one turn."""
    holder = campaign.ledger.holders.get(seat)
    if not (holder and holder.clerked) or holder.bot:
        return None
    return "PBEM-" + _derived(campaign, "pbem-code-v1", seat, turn)


def for_a_vote(campaign: Campaign, seat: str, motion: str) -> str:
    return "PBEM-" + _derived(campaign, "pbem-vote-v1", seat, f"{campaign.ledger.turn} {motion}")


def for_an_answer(campaign: Campaign, seat: str, to: Addressee, nonce: str = "") -> str:
    """The nonce keeps two pieces of anonymous press from showing that they have one author."""
    nonce = nonce or _letters(secrets.token_bytes(_NONCE))[:_NONCE]
    about = f"{nonce} {to.seat} {to.unnamed:d} {to.answer_unnamed:d}"
    return f"PBEM-{nonce}{_derived(campaign, 'pbem-answer-v1', seat, about)}"


def is_for_an_answer(code: str) -> bool:
    return len(code.removeprefix("PBEM-")) > _LENGTH


def addressee(campaign: Campaign, seat: str, code: str) -> Addressee | None:
    """Whose press it was that brought `seat` this code."""
    nonce = code.removeprefix("PBEM-")[:_NONCE]
    possible = product(campaign.ledger.game.seats, (False, True), (False, True))
    addressees: Iterator[Addressee] = (Addressee(*fields) for fields in possible)
    return next((to for to in addressees if for_an_answer(campaign, seat, to, nonce) == code), None)


def found_in(text: str) -> list[str]:
    """In order, so that the first is from the letter that a reply quotes first."""
    return list(dict.fromkeys(f"PBEM-{code.upper()}" for code in _CODE.findall(typewriter(text))))


def removed_from(text: str) -> str:
    return _CODE.sub("", typewriter(text)).strip() if found_in(text) else text


def _derived(campaign: Campaign, kind: str, seat: str, about: object) -> str:
    purpose = f"{kind}\n{seat}\n{about}\n{campaign.paperwork.contact(seat).address}\n"
    return _letters(bytes.fromhex(chain.derived(campaign.log.last_link, purpose)))[:_LENGTH]


def _letters(secret: bytes) -> str:
    return base64.b32encode(secret).decode()
