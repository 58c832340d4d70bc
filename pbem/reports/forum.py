"""Text set for a forum, in BBCode or Markdown, and split into posts."""

import re
from collections.abc import Iterable, Iterator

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


def _units(texts: Iterable[str]) -> Iterator[str]:
    """Lines, but for armoured blocks, which another post's trimmings would spoil."""
    for text in texts:
        yield from (found[0] for found in _BLOCK.finditer(text))


def posts(title: str, texts: Iterable[str], style: str, limit: int) -> list[str]:
    """No post is longer than `limit` characters, if no block is longer than that less OVERHEAD."""
    bodies = [""]
    for unit in _units(texts):
        if len(bodies[-1]) + len(unit) > limit - OVERHEAD:
            bodies.append("")
        bodies[-1] += unit
    if len(bodies) == 1:
        return [fenced(bodies[0], style)]
    return [
        fenced(f"{title}, part {number} of {len(bodies)}\n\n{body}", style)
        for number, body in enumerate(bodies, 1)
    ]
