"""Bytes as base64 between fences, read back from whatever mail and forums do to them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from pbem.errors import Refused
from pbem.proof.encoding import from_base64, to_base64
from pbem.text import DASHES, INVISIBLE

_NOISE = rf"[\s>{INVISIBLE}]"
_DASH = f"[{DASHES}]"
_NOT_DATA = re.compile(rf"[{DASHES}\s>{INVISIBLE}]+")
_LONGEST_GAP = 40  # Between two letters of a fence; bounded so that a search stays linear.


def armour(label: str, data: bytes, width: int = 64) -> str:
    text = to_base64(data)
    lines = (text[at : at + width] + "\n" for at in range(0, len(text), width))
    return f"-----BEGIN {label}-----\n{''.join(lines)}-----END {label}-----\n"


@dataclass(frozen=True)
class Block:
    """What follows one BEGIN fence. `start` and `end` take in the fences and their dashes."""

    label: str
    start: int
    end: int
    body: str
    whole: bool
    """False when the END fence is missing."""

    def opening_characters(self, count: int) -> str:
        return _NOT_DATA.sub("", self.body[: 20 * count])[:count]

    def data(self) -> bytes:
        """Raises `Refused` if the block is cut off or damaged."""
        if not self.whole:
            raise Refused(
                f"the {self.label} block is cut off. Copy all of it, down to its END line."
            )
        try:
            return from_base64(_NOT_DATA.sub("", self.body))
        except Refused:
            raise Refused(f"the {self.label} block is damaged. Copy it again, whole.") from None


@cache
def _fences(label: str) -> re.Pattern[str]:
    gap = f"{_NOISE}{{0,{_LONGEST_GAP}}}"
    begin, end, name = (gap.join(word) for word in ("BEGIN", "END", label.replace(" ", "")))
    return re.compile(f"(?:(?P<begin>{begin})|{end}){gap}{name}{_DASH}*")


def blocks(label: str, text: str) -> Iterator[Block]:
    """Every block with this label, whole or not, in order."""
    opened = None
    for fence in _fences(label).finditer(text):
        if opened:
            start = opened.start()
            while start and text[start - 1] in DASHES:
                start -= 1
            whole = not fence["begin"]
            end = fence.end() if whole else fence.start()
            yield Block(label, start, end, text[opened.end() : fence.start()], whole)
        opened = fence if fence["begin"] else None
    if opened:
        yield Block(label, opened.start(), len(text), text[opened.end() :], whole=False)


def last_block(label: str, text: str) -> Block | None:
    """Our blocks close a document, so a fence that a player's words imitate comes earlier."""
    found = list(blocks(label, text))
    return found[-1] if found else None
