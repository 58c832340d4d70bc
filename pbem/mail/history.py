"""Where the earlier mail begins in a reply, whatever the language of the program that quoted it."""

import re
from collections.abc import Sequence
from functools import cache

_LONGEST_ATTRIBUTION = 200  # The library's patterns take cubic time, so it sees no longer line.
_LABEL = re.compile(r"\*?([^\W\d]{1,15}(?:[ -][^\W\d]{1,15})?) ?[:\uff1a]\*?(?: |$)")
_ADDRESS = re.compile(r"\w@\w")
_TIME = re.compile(r"\d[:h]\d\d\b")
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)|\d[/.]\d\d?[/.]\d\d")
_NOTICE = re.compile(
    r"(?i)-{2,} ?(?:origi|forward|urspr|weiterg|message|mensa|oorspr|исход|перес)[\w ']{0,40}-{2,}"
    r"|begin forwarded message:"
)
_OUR_RULE = "=" * 72
_OUR_TITLE = re.compile(r"[^:]{1,60}: report \d+ for [a-z][\w-]*")
_FROM = ("from", "von", "de", "da", "van", "fra", "från", "od", "от")


def begins(lines: Sequence[str]) -> bool:
    """Whether the first of these lines is a mail program's divider or headers, or our banner."""
    ours = _OUR_TITLE.fullmatch(lines[0]) or (lines[0] == _OUR_RULE and _OUR_RULE in lines[1:])
    if ours or _NOTICE.match(lines[0]):
        return True
    first = _LABEL.match(lines[0])
    if first is None or not (first[1].lower() in _FROM or _ADDRESS.search(lines[0])):
        return False
    labels = {found[1] for line in lines if (found := _LABEL.match(line))}
    return len(labels) >= (2 if first[1].lower() in _FROM else 4)


def attribution(lines: Sequence[str]) -> int:
    """How many of these lines say who wrote what follows, and when. Mostly none."""
    dated = is_dated(lines[0])
    for count, line in enumerate(lines[:3], 1):
        if not line or line.startswith(">") or ": " in line:
            break
        if line.endswith((":", "\uff1a")):
            whole = " ".join(lines[:count])
            signed = dated and _ADDRESS.search(whole)
            return count if signed or _says_wrote(whole) else 0
    return 0


def is_dated(line: str) -> bool:
    return bool(_TIME.search(line) and _YEAR.search(line))


def _says_wrote(words: str) -> bool:
    return len(words) <= _LONGEST_ATTRIBUTION and _wrote().fullmatch(words) is not None


@cache
def _wrote() -> re.Pattern[str]:
    from mailparser_reply.constants import MAIL_LANGUAGES
    from mailparser_reply.parser import EmailMessage

    pattern: re.Pattern[str] = EmailMessage("", list(MAIL_LANGUAGES)).HEADER_REGEX
    return pattern
