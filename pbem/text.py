"""Text as people really save and type it, and text that is safe to show."""

import difflib
import re
import shlex
import unicodedata
from collections.abc import Iterable, Sequence

from pbem.errors import Refused

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"
INVISIBLE = "\u00ad\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\u2061\ufeff"
DOUBLE_QUOTES = '"\u201c\u201d\u201e\u201f\u00ab\u00bb\u2033\uff02'
_SINGLE_QUOTES = "\u2018\u2019\u201a\u201b\u2032"
_SPACES = "\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_JOINERS = "\u200c\u200d"  # Persian and emoji need these, so printable text may hold them.
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}

_PLAIN_SPACES = str.maketrans(dict.fromkeys(_SPACES, " "))
_TYPEWRITER = _PLAIN_SPACES | str.maketrans(
    dict.fromkeys(DASHES, "-")
    | dict.fromkeys(DOUBLE_QUOTES, '"')
    | dict.fromkeys(_SINGLE_QUOTES, "'")
    | dict.fromkeys(INVISIBLE, "")
)
UNICODE = ("utf_8", "utf_16", "utf_32")
"""What a file proves itself to be in. Any other encoding is a likelihood."""
_UNMARKED = ("utf_16_le", "utf_16_be")
AS_SAVED = ("ascii", *UNICODE, *_UNMARKED, "cp1252")
_DOCUMENTS = {
    b"{\\rtf": "a rich text (RTF) document",
    b"PK\x03\x04": "a word processor's document or a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word or Outlook document",
    b"%PDF-": "a PDF",
}


def decode(data: bytes, encodings: Sequence[str] = AS_SAVED) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends, as text with line feeds."""
    from charset_normalizer import from_bytes

    for magic, kind in _DOCUMENTS.items():
        if data.startswith(magic):
            raise Refused(f"this is {kind}. Save it as plain text (.txt) and try again.")
    reading = from_bytes(data, cp_isolation=list(encodings), preemptive_behaviour=False).best()
    if reading is None:
        raise Refused(
            "pbem cannot tell how its letters are encoded. Save it as plain text in UTF-8."
        )
    text = str(reading).lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text or (reading.encoding in _UNMARKED and not re.search("[ \n]", text)):
        raise Refused("this is not a text file, or it is damaged. Save it again as plain text.")
    return line_feeds(text)


def line_feeds(text: str) -> str:
    return re.sub(r"\r\r\n|\r\n?", "\n", text) if "\r" in text else text


def plain_spaces(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN_SPACES)


def typewriter(text: str) -> str:
    """Undo a word processor's quotes, dashes, special spaces and invisible characters."""
    return text if text.isascii() else text.translate(_TYPEWRITER)


def fold(text: str) -> str:
    """Drop typography, accents and letter case, so that spellings of one name compare equal."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", typewriter(text))
    return "".join(c for c in letters if not unicodedata.combining(c)).casefold()


def is_printable(text: str) -> bool:
    """Unlike `str.isprintable`, this allows characters newer than this Python, so replays agree."""
    return all(unicodedata.category(c) not in _UNPRINTABLE or c in _JOINERS for c in text)


def printable(text: str) -> str:
    """Make text safe for a terminal: control characters, but for line feeds, become escapes."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(
        c if c == "\n" or is_printable(c) else ascii(c)[1:-1]
        for c in plain_spaces(text).replace("\t", " ")
    )


def quoted(value: object, limit: int = 60) -> str:
    """Someone's words inside a message of ours: on one line, short and harmless."""
    text = str(value)
    shown = text if len(text) <= limit else text[:limit] + "..."
    return '"' + printable(shown).replace("\n", "\\n") + '"'


def in_a_command(name: str) -> str:
    """A name as it would be typed in a shell. Windows knows only double quotes."""
    if name.replace("-", "").replace("_", "").isalnum():
        return name
    return shlex.quote(name) if set(name) & set('"$`!\\') else f'"{name}"'


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence, with a leading space, that names the closest choice; or nothing."""
    typed = fold(word[:60])
    by_spelling = {fold(choice): choice for choice in choices}
    starts = {name[: len(typed) + 1]: name for name in reversed(by_spelling)}
    if close := difflib.get_close_matches(typed, by_spelling, n=1, cutoff=0.7):
        return f" Did you mean {by_spelling[close[0]]}?"
    if close := difflib.get_close_matches(typed, starts, n=1, cutoff=0.7):
        return f" Did you mean {by_spelling[starts[close[0]]]}?"
    return ""


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    words = list(map(str, items))
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def some(names: Sequence[str], noun: str, most: int = 5) -> str:
    """A few names, listed; or more, counted."""
    return listed(names) if len(names) <= most else plural(len(names), noun)


def plural(count: int, noun: str) -> str:
    """`1 army`, `2 armies`."""
    if count == 1:
        return f"1 {noun}"
    if noun.endswith("y") and not noun.endswith(("ay", "ey")):
        return f"{count:,} {noun[:-1]}ies"
    return f"{count:,} {noun}{'es' if noun.endswith(('s', 'ch')) else 's'}"
