"""Text set for a forum, in BBCode or Markdown, and split into posts."""

import re
from collections.abc import Iterable, Iterator

from pbem.proof import dispatch

_SMALLEST_PIECE = 500
OVERHEAD = 400
"""Room kept in each post for its heading and its fences."""
_BLOCK = re.compile(r"(?ms)^-----BEGIN (PBEM \w+)-----\n[A-Za-z0-9+/=\n]*-----END \1-----\n|.*?\n")
_TAG = re.compile(r"\[(?=\s*[/\w*])")


def fenced(text: str, style: str) -> str:
    """Nothing in the text can close the fence, or act as markup."""
    if style == "bbcode":
        return "[code]\n" + _TAG.sub("\N{FULLWIDTH LEFT SQUARE BRACKET}", text) + "[/code]\n"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}{fence}\n"


def posts(title: str, parts: Iterable[str | bytes], style: str, limit: int) -> list[str]:
    """Texts and dispatches, in posts of at most `limit` characters that are each filled up."""
    thread = _Thread(limit - OVERHEAD)
    for part in parts:
        # A block is never parted from its fences, since another post's trimmings would spoil it.
        for unit in _units(part) if isinstance(part, str) else thread.cut_to_fit(part):
            thread.add(unit)
    if len(thread.bodies) == 1:
        return [fenced(thread.bodies[0], style)]
    return [
        fenced(f"{title}, part {number} of {len(thread.bodies)}\n\n{body}", style)
        for number, body in enumerate(thread.bodies, 1)
    ]


def _units(text: str) -> Iterator[str]:
    return (found[0] for found in _BLOCK.finditer(text))


class _Thread:
    def __init__(self, room: int):
        self.bodies, self._room, self._left = [""], room, room

    def add(self, unit: str) -> None:
        length = len(unit) + unit.count("\n")  # A browser sends a line end as two characters.
        if length > self._left:
            self.bodies.append("")
            self._left = self._room
        self.bodies[-1] += unit
        self._left -= length

    def cut_to_fit(self, sealed: bytes) -> list[str]:
        first = self._left if self._left >= _SMALLEST_PIECE else self._room
        return dispatch.armoured(sealed, _less_line_ends(self._room), _less_line_ends(first))


def _less_line_ends(room: int) -> int:
    """How long a block may be, if each of its lines of 64 and its two fences count one more."""
    return room - room // 65 - 2
