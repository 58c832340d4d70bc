"""What one line of a player's mail looks like: an order, press, a request, or only talk."""

import re
from enum import Enum, auto
from functools import cached_property

from pbem.judge.core.campaign import Campaign
from pbem.kit.contract import NoOrder, Unreadable
from pbem.kit.lines import Ask
from pbem.proof.headers import without_comment
from pbem.rules.runner import judge_lines, read_line
from pbem.text import fold

_HEADER = re.compile(
    r"(?i)(game|turn|seat|revision|seen|referee|rules|version|names|code) ?: ?[\w+/= ]*$"
    r"|play: (at once|in turn)$|-+ order form"
)
_VOTE = re.compile(r"concede|draw|rollback to \d{1,5}")
_REQUEST = re.compile(r"(?i)status|withdraw|report( \d+)?|absent \S+ to \S+|zone \S+")
_PRESS = re.compile(r"(?i)press ?(to\b|.*:)")
_GIVING_UP = re.compile(r"\bi (concede|resign)\b")
_LEADING_WORDS = 12


class Kind(Enum):
    ORDER = auto()
    FAULTY = auto()
    """It begins as an order does."""
    PRESS = auto()
    VOTE = auto()
    REQUEST = auto()
    NEAR_MISS = auto()
    """Talk that seems to hold an order."""
    TALK = auto()
    FORM = auto()
    """A comment or a header."""


def plain_request(text: str) -> str:
    """Without a list's mark, a full stop or a comment."""
    return " ".join(
        re.sub(r"^([-*\u2022 ]|\d+[.)])*", "", without_comment(text[:200])).rstrip(".! ").split()
    )


class Reader:
    def __init__(self, campaign: Campaign, seat: str):
        turn = campaign.ledger.turn
        self.rules = campaign.rules_in(turn)
        self._view = self.rules.view(campaign.state_in(turn), seat)

    def kind(self, text: str) -> Kind:
        if text.startswith("#") or _HEADER.match(text):
            return Kind.FORM
        if press := self.press_in(text):
            return Kind.PRESS if _PRESS.match(press) else Kind.TALK
        if (fault := self.fault(text)) is None:  # At a table, "draw" is for a card.
            return Kind.ORDER
        if _VOTE.fullmatch(plain_request(text).lower()):
            return Kind.VOTE
        if _REQUEST.fullmatch(plain_request(text)):
            return Kind.REQUEST
        if not isinstance(fault, NoOrder):
            return Kind.FAULTY
        return Kind.NEAR_MISS if self._holds_an_order(fold(text[:500])) else Kind.TALK

    def is_prose(self, text: str) -> bool:
        """A sentence, rather than an order, a parting word or a name."""
        words = fold(text).split() or [""]
        if self.kind(text) not in (Kind.TALK, Kind.NEAR_MISS, Kind.FAULTY):
            return False
        commands = self._vocabulary.fullmatch(words[0]) and words[0] not in ("if", "unless")
        if commands and re.search(r"\d", text):
            return False
        return text[0].islower() or len(words) > 2

    def press_in(self, text: str) -> str:
        asked = judge_lines(self.rules, [(0, text)])
        return next((line.text for line in asked if line.kind is Ask.PRESS), "")

    def fault(self, text: str) -> Unreadable | None:
        try:
            read_line(self.rules, self._view, text)
        except Unreadable as fault:
            return fault
        return None

    def _holds_an_order(self, text: str) -> bool:
        counts = re.search(r"\d", text) is not None
        if _GIVING_UP.search(text) or (counts and self._vocabulary.search(text)):
            return True
        if self.rules.immediate and not counts:  # Any sentence may have "note" or "play" in it.
            return False
        words = text.rstrip(".!?").split()
        ends = (" ".join(words[at:]) for at in range(1, min(len(words) - 1, _LEADING_WORDS)))
        return any(not self.press_in(end) and not self.fault(end) for end in ends)

    @cached_property
    def _vocabulary(self) -> re.Pattern[str]:
        """The words that begin orders, and the names of the things that they are about."""
        book = self.rules.phrasebook(self._view)
        words = {form.verb for form in book.forms}
        words |= {name for names in book.names.values() for name in names if len(name) > 2}
        return re.compile(rf"\b({'|'.join(re.escape(fold(word)) for word in words) or '(?!)'})\b")
