"""Sorting a clerked player's mail into orders, requests and talk. Nothing doubtful is acted on."""

import re
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from pbem.errors import Refused
from pbem.judge.core.campaign import Campaign
from pbem.judge.seats import codes, press
from pbem.judge.seats.typed_lines import Kind, Reader, plain_request
from pbem.mail.replies import Doubt, Line
from pbem.proof.headers import Sheet
from pbem.reports.documents import Unread
from pbem.rules.runner import judge_lines
from pbem.text import DOUBLE_QUOTES, typewriter

_MOST_REQUESTS = 20
_OPENING_QUOTE = re.compile(r'(?i)(:| for|^\W*note) ?"')
_SENTENCE_ENDS = tuple(".!?:)")
_TALKATIVE = (Kind.TALK, Kind.NEAR_MISS, Kind.FAULTY)
_COMMENT = re.compile(r"#(?!\d)")
_UNFINISHED = re.compile(r"(?i)([,:]|\b(an?|and|but|I|if|must|or|shall|the|then|to|will|would))$")

DOUBTS = {
    Doubt.STRUCK_OUT: "It is struck out, in whole or in part.",
    Doubt.INDENTED: "It is indented as quoted mail is. Write it without the indent.",
    Doubt.BELOW_A_DIVIDER: "It is below a divider, where a signature goes. Write it above.",
    Doubt.GARBLED: "Some of its letters cannot be read. Have your mail program send UTF-8.",
}
_WRAPPED = (
    "It is not clear where these words end, since mail programs break long lines. "
    'Put the words in "quotes", and a blank line after them.'
)
_BROKEN = "This seems to be one order, broken by a mail program, and its end cannot be read."
_TAIL = "It may be the end of the long line before it. Put a blank line between them."
_NEAR_MISS = "It seems to hold an order, but is not written as one. Give each order its own line."
_TOO_MANY = f"One mail may hold {_MOST_REQUESTS} requests and pieces of press."
_UNSIGNED = "It is outside the signed block. Put it in your orders, and sign them again."


@dataclass
class Sifted:
    orders: list[str] = field(default_factory=list)
    readable: bool = False
    """Whether anything is plainly an order. A thank-you must not replace a turn's orders."""
    faults: list[Unread] = field(default_factory=list)
    """Why the ruleset will drop some of `orders`."""
    requests: list[str] = field(default_factory=list)
    unconfirmed: list[str] = field(default_factory=list)
    """Votes that came with other words."""
    unread: list[Unread] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Piece:
    """One thing that was written, on however many lines."""

    text: str
    kind: Kind
    doubt: str = ""


def sift(campaign: Campaign, seat: str, lines: Sequence[Line], quoted: Collection[str]) -> Sifted:
    """`quoted` are the codes in the mail, one of which may confirm a vote."""
    Sheet.parse("\n".join(["", "-", *(line.text for line in lines)]))  # The limits on orders.
    reader = Reader(campaign, seat)
    sifted = Sifted(ignored=[ln.text for ln in lines if ln.doubt is Doubt.NOT_THEIRS and ln.text])
    pieces = _pieces(reader, deque(map(_own, lines)))
    for piece in pieces:
        if piece.kind is Kind.TALK:
            sifted.ignored.append(piece.text)
        elif why := piece.doubt or _objection(campaign, reader, piece, sifted):
            sifted.unread.append(Unread(piece.text, why))
        elif piece.kind is Kind.PRESS:
            sifted.requests.append(reader.press_in(piece.text))
        elif piece.kind is Kind.REQUEST:
            sifted.requests.append(plain_request(piece.text))
        elif piece.kind is Kind.VOTE:
            motion = plain_request(piece.text).lower()
            confirms = piece is pieces[0] and codes.for_a_vote(campaign, seat, motion) in quoted
            sure = confirms or len(pieces) == 1
            (sifted.requests if sure else sifted.unconfirmed).append(motion)
        else:
            sifted.orders.append(piece.text)
            sifted.readable |= piece.kind is Kind.ORDER
            if fault := reader.fault(piece.text):
                sifted.faults.append(Unread(piece.text, str(fault)))
    return sifted


def unsigned(
    campaign: Campaign, seat: str, lines: Sequence[Line], signed: str
) -> tuple[Unread, ...]:
    """The orders that a player typed beside a signed block, and not in it."""
    reader, inside = Reader(campaign, seat), {_tidy(line) for line in signed.split("\n")}
    texts = (line.text for line in lines if not line.doubt and _tidy(line.text) not in inside)
    meant = (Kind.ORDER, Kind.PRESS, Kind.VOTE)
    return tuple(Unread(text, _UNSIGNED) for text in texts if text and reader.kind(text) in meant)


def _tidy(text: str) -> str:
    return " ".join(typewriter(text).split())


def _own(line: Line) -> Line:
    text = "" if line.doubt is Doubt.NOT_THEIRS else codes.removed_from(line.text)
    return replace(line, text=text)


def _objection(campaign: Campaign, reader: Reader, piece: _Piece, sifted: Sifted) -> str:
    if piece.kind is Kind.NEAR_MISS:
        return _NEAR_MISS
    if piece.kind is Kind.PRESS:
        [asked] = judge_lines(reader.rules, [(0, piece.text)])
        try:
            press.read(campaign, asked.text)
        except Refused as refusal:
            return refusal.message
        if asked.doubt:
            return asked.doubt
    asks = piece.kind not in (Kind.ORDER, Kind.FAULTY)
    return _TOO_MANY if asks and len(sifted.requests + sifted.unconfirmed) >= _MOST_REQUESTS else ""


def _pieces(reader: Reader, rest: deque[Line]) -> list[_Piece]:
    pieces, runs_on = [], False
    while rest:
        run = [rest.popleft()]
        if not run[0].text:
            runs_on = False
            continue
        kind, sure = reader.kind(run[0].text), True
        ordered = kind in (Kind.ORDER, Kind.FAULTY)
        if free_words := kind is Kind.PRESS or (ordered and reader.rules.immediate):
            sure = _gather_words(reader, run, rest)
        elif ordered:
            sure = _gather_order(reader, run, rest)
        text = _joined(run)
        kind = reader.kind(text) if len(run) > 1 and sure else kind
        doubt = next((DOUBTS[line.doubt] for line in run if line.doubt), "")
        unsure = "" if sure else _WRAPPED if free_words else _BROKEN
        if kind is not Kind.FORM:
            pieces.append(_Piece(text, kind, doubt or _TAIL * runs_on or unsure))
        talks = runs_on or kind in _TALKATIVE or bool(_COMMENT.search(text))
        runs_on = talks and run[-1].full and not text.endswith(_SENTENCE_ENDS)
    return pieces


def _joined(run: Sequence[Line]) -> str:
    return " ".join(line.text for line in run if line.text)


def _gather_order(reader: Reader, run: list[Line], rest: deque[Line]) -> bool:
    """An order of a fixed form goes on for as long as it reads better so.

    Returns False if it seems to go on in words that cannot be read, which may be a condition.
    """
    while rest and rest[0].text and not _COMMENT.search(text := _joined(run)):
        if not (reader.fault(text) or reader.fault(rest[0].text)):
            break
        if reader.fault(f"{text} {rest[0].text}"):
            break
        run.append(rest.popleft())
    following = rest[0].text if rest and run[-1].full else ""
    if following[:1].islower() and reader.is_prose(following):
        run.append(rest.popleft())
        return False
    return True


def _gather_words(reader: Reader, run: list[Line], rest: deque[Line]) -> bool:
    """Free words would swallow any line. Returns whether it is sure that they end with `run`.

    If it is not, the whole paragraph is gathered: its tail may be words that look like an order.
    """
    head = typewriter(run[0].text)
    if _OPENING_QUOTE.search(head) and head.count('"') % 2:
        while rest and not rest[0].text.rstrip(".").endswith(tuple(DOUBLE_QUOTES)):
            run.append(rest.popleft())
        closed = bool(rest)
        run += [rest.popleft()] if closed else []
        return closed
    sure = True
    while rest and rest[0].text and not (_OPENING_QUOTE.search(head) and head.endswith('"')):
        last, following = run[-1], rest[0].text
        if last.full:  # A name under anonymous press must not be taken for its last word.
            goes_on = following[0].islower() and not last.text.endswith(_SENTENCE_ENDS)
            talk = reader.kind(following) is Kind.TALK
            sure &= talk and goes_on and "anonym" not in head.partition(":")[0].lower()
        elif ":" in head and (_UNFINISHED.search(last.text) or reader.is_prose(following)):
            sure = False
        elif sure:
            break
        run.append(rest.popleft())
    return sure
