"""Finding the orders on a line of a file: what is a comment, a list's mark, or a second order."""

import re
from collections.abc import Iterator
from enum import StrEnum

from pbem.proof.headers import without_comment
from pbem.text import DASHES, DOUBLE_QUOTES, fold, typewriter

LONGEST_LINE = 500
# A quotation mark after a digit is for inches.
QUOTATION = f"(?<![0-9])[{DOUBLE_QUOTES}][^{DOUBLE_QUOTES}]*[{DOUBLE_QUOTES}]"
_SIGN = re.compile(f"{QUOTATION}|[#;]")
_FOR_THE_JUDGE = re.compile(r"(wait|pass)[ .]*$|(press)\b")
_BULLETS = f"{re.escape(DASHES)}*+\u00b7\u2022\u2023\u2043\u25a0-\u25ff\u27a2\u27a4\uf0a7\uf0b7"
_LIST_MARK = rf"[{_BULLETS}](?![{_BULLETS}])|\(?\d{{1,3}}(?:[.):]| -)(?!\d)|\(?[a-z]\)|[a-z]\.\s"
_LIST_MARK += r"|[ivx]{2,4}[.)]\s|order \d+:"
# "Please note that I am away" is talk, and not a note for a journal.
_PREAMBLE = re.compile(
    rf"(?i)(?:(?:{_LIST_MARK})\s*){{0,2}}(?:(?:please|pls|also),?\s+(?!\s|note\b))?"
)
_LINK = re.compile(r"(?i)\s*(?:(?:and|then|also|please),?\s+){0,3}")
_EMPHASIS = re.compile(r"(\*\*?|__?|`)(\w[^*`]{0,500}?)\1")
_WAIT = re.compile(
    r"(wait|pass|no orders)( (for|until) the deadline| for me)?(,? (please|thanks))?[ .!]*"
)
_NUMBERED = re.compile(r"(?i)\b(carrier|ship|unit|hex|hexe|row|pile)s?( ?#\d+,?( and| or)?)* ?$")
_QUOTED_WHOLE = re.compile(rf"(?i)(^\w+|:| for| named)\s*{QUOTATION}\s*$")
_COMMENT = re.compile(r"(?i)#+(\s+(?!\s|\d|of\b)|$)")


class Unreadable(Exception):
    """A line that is no order. It is dropped, and the rest of the file stands."""


class Ask(StrEnum):
    """A line that means the same in every game."""

    WAIT = "wait"
    PASS = "pass"
    PRESS = "press"


def for_the_judge(text: str) -> Ask | None:
    found = _FOR_THE_JUDGE.match(fold(text[:20]))
    return Ask(found[1] or found[2]) if found else None


def one_order(line: str) -> list[str]:
    """The plainest reading: all before the first `#` outside quotes. The judge cuts press."""
    order = without_comment(line)
    return [line if for_the_judge(order) is Ask.PRESS else order]


def before_comment(words: str) -> str:
    """A player's own words, such as press, without the comment that plainly follows them."""
    hashes = (sign.start() for sign in _SIGN.finditer(words) if sign[0] == "#")
    return words[: next((at for at in hashes if _ends_the_words(words, at)), None)].strip()


def _ends_the_words(text: str, at: int) -> bool:
    """To cut on a guess would lose words, and to keep on a guess could publish a private remark."""
    before = typewriter(text[max(at - 60, 0) : at])
    if text[at + 1 : at + 2].isdigit() and _NUMBERED.search(before):
        return False
    if (before[-1:].isspace() and _COMMENT.match(text, at)) or _QUOTED_WHOLE.search(text, 0, at):
        return True
    raise Unreadable(
        'its # may belong to the words, or begin a comment. To keep it, put the words in "quotes". '
        "To begin a comment, put a space on each side of it and a word after it."
    )


class Punctuation:
    """Cuts a line into orders as people type them. A subclass knows its game's orders.

    Each method is given an order as far as the sign in question. What any of them answers is part
    of a ruleset's `version`.
    """

    def takes_number(self, order: str) -> bool:
        """Whether a number can come next, so that `#2` is no comment."""
        return False

    def ends_in_words(self, order: str) -> bool:
        """Whether the player's own words have begun, such as a name."""
        return False

    def is_over(self, order: str, rest: str) -> bool:
        """Whether a `;` ends the order, and is not part of its words."""
        return True

    def split(self, line: str) -> list[str]:
        """For `Ruleset.split`."""
        text = _without_preamble(line.strip())
        if for_the_judge(text) is Ask.PRESS:
            return [text]
        orders = [_plain_wait(order) for order in self._orders(text) if order]
        if Ask.PRESS in map(for_the_judge, orders):
            raise Unreadable("press cannot follow an order. Give it a line of its own.")
        return orders or one_order(line)

    def _orders(self, text: str) -> Iterator[str]:
        start, end = 0, len(text)
        for sign in _SIGN.finditer(text):
            at = sign.start()
            if at > LONGEST_LINE:
                raise Unreadable(TOO_LONG)
            if sign[0] == ";":
                rest = _after(_LINK, text[sign.end() :])
                if self.is_over(_tidy(text[start:at]), rest):
                    yield text[start:at].strip()
                    start = len(text) - len(rest)
            elif sign[0] == "#" and self._is_comment(text[start:], at - start):
                end = at
                break
        yield text[start:end].strip()

    def _is_comment(self, text: str, at: int) -> bool:
        order = _tidy(text[:at])
        if self.ends_in_words(order):
            return _ends_the_words(text, at)
        return not (re.match(r"# ?\d", text[at:]) and self.takes_number(order))


TOO_LONG = f"the line is over {LONGEST_LINE} characters long. Put one order on each line."


def _tidy(text: str) -> str:
    return " ".join(fold(text).split())


def _after(pattern: re.Pattern[str], text: str) -> str:
    return text[found.end() :] if (found := pattern.match(text)) else text


def _without_preamble(line: str) -> str:
    for text in line, (bare := _after(_PREAMBLE, line)):
        if emphasised := _EMPHASIS.fullmatch(text):
            return _after(_PREAMBLE, emphasised[2])
    return bare


def _plain_wait(order: str) -> str:
    found = _WAIT.fullmatch(_tidy(order))
    return order if found is None else Ask.WAIT.value if found[1] == "wait" else Ask.PASS.value
