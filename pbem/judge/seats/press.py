"""Press between seats, and the referee's announcements. Neither is part of the log."""

import re
from dataclasses import dataclass

from pbem.errors import Refused
from pbem.judge.core import post
from pbem.judge.core.campaign import Campaign
from pbem.reports.documents import Notice, PressItem
from pbem.store.models import PressRow
from pbem.text import did_you_mean, fold, listed, quoted

LONGEST = 10_000
MOST_IN_A_TURN = 100
_PRESS = re.compile(r"(?is)press\b([^:\n]{0,400})[:\n](.*)")


@dataclass(frozen=True)
class Press:
    audience: tuple[str, ...]  # Empty for everyone.
    anonymous: bool
    words: str


def read(campaign: Campaign, text: str) -> Press:
    """`press to usa, china anonymously: words`, or `press to all: words`."""
    found, seats = _PRESS.fullmatch(text.strip()), campaign.ledger.game.seats
    if found is None or not found[2].strip():
        raise Refused("write press as: press to SEAT, SEAT | all [anonymously]: your words")
    names = [word for word in re.split(r"[\s,]+", fold(found[1])) if word not in ("", "to", "and")]
    anonymous = any(word.startswith("anonymous") for word in names)
    names = [word for word in names if not word.startswith("anonymous")]
    for name in names:
        if name not in (*seats, "all"):
            hint = did_you_mean(name, seats) or f" Its seats are {listed(seats)}."
            raise Refused(f"the game has no seat {quoted(name)}.{hint}")
    if not names:
        raise Refused('say who the press is for: "to all", or "to" some seats.')
    allowed = campaign.mail_policy.press
    if allowed == "none" or (anonymous and allowed == "named"):
        raise Refused(f"this game allows no {'' if allowed == 'none' else 'anonymous '}press.")
    return Press(() if "all" in names else tuple(sorted(set(names))), anonymous, _short(found[2]))


def in_orders(campaign: Campaign, line: str) -> Press:
    press = read(campaign, line)
    if press.anonymous:
        raise Refused("orders are opened when the game ends. Send anonymous press with `pbem ask`.")
    return press


def _short(words: str) -> str:
    if len(words) > LONGEST:
        raise Refused(f"it is longer than the limit of {LONGEST:,} characters. Shorten it.")
    return words.strip()


def send(campaign: Campaign, sender: str, press: Press) -> str:
    """Once a turn at most, so that revised orders do not repeat their press."""
    campaign.must_have_started()
    values = {"anonymous": press.anonymous, "audience": " ".join(press.audience)}
    turn = {"turn": campaign.ledger.turn, "sender": sender}
    if campaign.paperwork.rows(PressRow, **turn, **values, words=press.words):
        return "That press has already gone out this turn."
    if sender and len(campaign.paperwork.rows(PressRow, **turn)) >= MOST_IN_A_TURN:
        raise Refused(f"a seat may send {MOST_IN_A_TURN} pieces of press in a turn. Wait a turn.")
    item = _item(campaign.paperwork.add(PressRow, **turn, **values, words=press.words))
    title = f"Press from {item.sender} to {listed(item.to) or 'all'}"
    letter = post.Letter.of(Notice(campaign.name, title, quoted=press.words))
    # Everyone gets the same letter at once, the sender too: who got none would be the author.
    for seat in press.audience or campaign.ledger.holders:
        post.to_seat(campaign, seat, title, letter)
    return f"The press has gone to {listed(press.audience) or 'all'}, and the next report has it."


def announce(campaign: Campaign, words: str) -> str:
    if not words.strip():
        raise Refused("the announcement is empty.")
    return send(campaign, "", Press((), False, _short(words)))


def _item(row: PressRow) -> PressItem:
    sender = "someone" if row.anonymous else row.sender or "the referee"
    return PressItem(sender, tuple(row.audience.split()), row.words)


def of_turn(campaign: Campaign, turn: int, seat: str | None) -> tuple[PressItem, ...]:
    items = map(_item, campaign.paperwork.rows(PressRow, turn=turn))
    return tuple(item for item in items if not item.to or seat in item.to)
