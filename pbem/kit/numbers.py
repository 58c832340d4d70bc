"""Numbers as people write them in orders: "twenty-five", "2k", "a thousand"."""

import re

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: n for n, word in enumerate(_SMALL)} | {"a": 1, "and": 0}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS, 2)}

_TEN = "|".join(_TENS)
_BELOW_100 = rf"(?:(?:{_TEN})(?:[ -](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL)})\b"
_AND = rf" (?:and (?={_TEN}))?"  # "Five hundred and two oil" is two things.
_BELOW_1000 = rf"(?:(?:{_BELOW_100}|a|\d\d?) hundred(?:{_AND}{_BELOW_100})?|{_BELOW_100})"
IN_WORDS = (
    rf"(?<![\w.'-])(?:(?:{_BELOW_1000}|a) thousand(?:{_AND}{_BELOW_1000})?|{_BELOW_1000}|a dozen)\b"
)
DECIMAL = r"(?<![\w.,'-])(\d{1,4})(?:\.(\d\d?))?"


def in_figures(found: re.Match[str]) -> str:
    """For a match of `IN_WORDS`."""
    thousands = rest = 0
    for word in re.split("[ -]", found[0].casefold()):
        if word == "thousand":
            thousands, rest = rest, 0
        elif word in ("hundred", "dozen"):
            rest *= 100 if word == "hundred" else 12
        else:
            rest += int(word) if word.isdigit() else _VALUES[word]
    return str(1000 * thousands + rest)


def in_thousands(found: re.Match[str]) -> str:
    """For a match that begins with `DECIMAL`."""
    return str(int(found[1] + (found[2] or "").ljust(3, "0")))
