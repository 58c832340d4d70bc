"""The lines that the sender of a mail typed, each with any doubt that it was meant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message as Mail
from enum import Enum, auto

from pbem.errors import Refused
from pbem.mail import history, markup
from pbem.mail.parts import is_flowed, leaf_text, mail_parts
from pbem.text import INVISIBLE, line_feeds, plain_spaces

_MOST_LINES = 5000
_LOOK_AHEAD = 6
# Mail programs wrap at a width between these, and nearly all near 72.
_NARROWEST, _WIDEST = 60, 132
_FOOTER = re.compile(r"(?i)--$|_{20,}$|sent from |get outlook ")
_UNSEEN = str.maketrans(dict.fromkeys(INVISIBLE.replace("\u200c\u200d", "")))
_UNMARKED = str.maketrans(dict.fromkeys(markup.MARKS))


class Doubt(Enum):
    STRUCK_OUT = auto()
    INDENTED = auto()
    """In a way that mail programs also use for quoting."""
    BELOW_A_DIVIDER = auto()
    GARBLED = auto()
    """Some of its letters are not in the character set that the mail declares."""
    NOT_THEIRS = auto()
    """A mail program's own: a signature, or the line at which the earlier mail begins."""


@dataclass(frozen=True)
class Line:
    text: str
    doubt: Doubt | None = None
    full: bool = False
    """The next word would not have fitted, so a mail program may have ended the line."""


@dataclass(frozen=True)
class _Body:
    text: str
    html: bool = False
    wraps: bool = False


def typed_lines(mail: Mail) -> list[Line]:
    """From every text part of the body. A blank line stands for each quotation and each picture."""
    return _lines_in(*_bodies(mail))


def plain_lines(text: str) -> list[Line]:
    return _lines_in(_Body(text, wraps=True))


def _bodies(mail: Mail) -> list[_Body]:
    if mail.get_content_maintype() == "multipart" and mail.is_multipart():
        inner = [_bodies(part) for part in mail.get_payload() if isinstance(part, Mail)]
        if mail.get_content_subtype() == "alternative":
            return _better_twin([twin for twin in inner if any(b.text.strip() for b in twin)])
        return [body for bodies in inner for body in bodies]
    if mail.get_content_subtype() in ("ms-tnef", "vnd.ms-tnef"):
        unnamed = (part for part in mail_parts(mail) if not part.name)
        return _better_twin([[_body(part.source, part.html)] for part in unnamed])
    if mail.get_content_type() not in ("text/plain", "text/html") or mail.get_filename():
        return []  # A forwarded mail is not its sender's typing, and nor is a file.
    return [_body(leaf_text(mail), mail.get_content_subtype() == "html", is_flowed(mail))]


def _body(source: str, html: bool, flowed: bool = False) -> _Body:
    if html:
        return _Body(markup.html_text(source, quotes=False), html=True)
    return _Body(source.translate(_UNMARKED), wraps=not flowed)


def _better_twin(twins: list[list[_Body]]) -> list[_Body]:
    """HTML keeps the sender's own line ends and what is struck out, if it is the same mail."""
    rich = [twin for twin in twins if any(body.html for body in twin)]
    plain = [twin for twin in twins if not any(body.html for body in twin)]
    if not (rich and plain):
        return twins[0] if twins else []
    word = re.search(r"[^\W_]+", " ".join(body.text for body in rich[0]))
    return rich[0] if word and any(word[0] in body.text for body in plain[0]) else plain[0]


def _lines_in(*bodies: _Body) -> list[Line]:
    lines = []
    for line in _until_history([line for body in bodies for line in _lines(body)]):
        lines.append(line)
        if len(lines) > _MOST_LINES:
            raise Refused(f"it has more than the limit of {_MOST_LINES:,} lines. Shorten it.")
    return lines


def _lines(body: _Body) -> Iterator[Line]:
    texts = plain_spaces(line_feeds(body.text)).translate(_UNSEEN).rstrip("\n").split("\n")
    struck = indented = 0
    for marked, following in zip(texts, [*texts[1:], ""], strict=True):
        doubt = Doubt.GARBLED if "\ufffd" in marked else None
        for piece in re.split(f"([{markup.MARKS}])", marked):
            struck += (piece == markup.STRUCK) - (piece == markup.UNSTRUCK)
            indented += (piece == markup.INDENT) - (piece == markup.OUTDENT)
            if (struck or indented) and piece.strip(f" {markup.MARKS}"):
                doubt = Doubt.STRUCK_OUT if struck else doubt or Doubt.INDENTED
        text, [word, *_] = marked.translate(_UNMARKED), following.split(maxsplit=1) or [""]
        full = bool(word) and len(f"{text} {word}") > _NARROWEST and len(text) <= _WIDEST
        yield Line(text if text == "-- " else text.strip(), doubt, body.wraps and full)
    yield Line("")


def _until_history(lines: list[Line]) -> Iterator[Line]:
    """Quotations are passed over, since people answer below and between them too."""
    lines = [line for at, line in enumerate(lines) if not _quoted_again(lines, at)]
    below: Doubt | None = None
    at = 0
    while at < len(lines):
        line, ahead = lines[at], [line.text for line in lines[at : at + _LOOK_AHEAD]]
        if line.text.startswith(">"):
            below = None
            yield Line("")
        elif count := history.attribution(ahead):
            words, at = " ".join(ahead[:count]), at + count - 1
            if next(filter(None, ahead[count:]), ">").startswith(">"):
                yield Line("")
            elif history.is_dated(words):
                yield Line(words, Doubt.NOT_THEIRS)
                return
            else:  # "On second thoughts, as you wrote:" is no sure sign.
                below = below or Doubt.BELOW_A_DIVIDER
                yield Line(words, Doubt.NOT_THEIRS)
        elif history.begins(ahead):
            return
        elif line.text == "-- " or _FOOTER.match(line.text):
            below = Doubt.NOT_THEIRS if line.text == "-- " else below or Doubt.BELOW_A_DIVIDER
            yield Line("")
        else:
            yield Line(line.text, below or line.doubt, line.full)
        at += 1


def _quoted_again(lines: list[Line], at: int) -> bool:
    return at > 0 and lines[at].text.startswith(">") and lines[at - 1].text.startswith(">")
