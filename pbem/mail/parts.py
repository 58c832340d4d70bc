"""The text in a mail or a saved page, wherever it was put and however it was encoded."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from email.message import Message as Mail
from functools import cached_property
from itertools import islice

from pbem.errors import Refused
from pbem.mail import mime, winmail
from pbem.mail.markup import html_text
from pbem.mail.mime import is_mail, parse_mail
from pbem.text import AS_SAVED, decode, line_feeds

_HTML = re.compile(r"(?i)<(?:html|body|div|p|br|pre|table)\b[^<>]{0,500}>")
_MBOX_FROM = re.compile(rb"(?m)^(?=From \S+ +\w{3} \w{3} +\d)")
_DEEPEST = 5  # Mail saved as an attachment, in mail saved as an attachment...
_PACKED = (winmail.MAGIC, winmail.RICH_TEXT, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Blocks are ASCII, and read alike in all of these, so a forum's page may be in any.
_ON_THE_WEB = (
    *AS_SAVED,
    "cp1250",
    "cp1251",
    "cp1253",
    "koi8_r",
    "cp932",
    "cp949",
    "gb18030",
    "big5",
)
_NO_WORDS = ("image/", "audio/", "video/", "application/pkcs7-sig", "application/x-pkcs7-sig")


@dataclass(frozen=True)
class Part:
    content: bytes
    source: str
    """The content as characters, with any markup."""
    name: str | None = None
    html: bool = False
    unreadable: bool = False
    """Such as a word processor's document. It is here only so that an answer can name it."""

    def text(self) -> str:
        return self._rendered if self.html else self.source

    def data(self) -> bytes:
        """Its bytes as they came, so that a signature over them still holds."""
        return self.text().encode() if self.html else self.content

    @cached_property
    def _rendered(self) -> str:
        return html_text(self.source)


def parts_of(data: bytes) -> list[Part]:
    """The parts of a mail that may hold words; or a page or a file as one part."""
    if not is_mail(data):
        return [_file(data, None)]
    mime.check_size(data)
    mails = _MBOX_FROM.split(data) if data.startswith(b"From ") else [data]
    return _within_limit(part for mail in mails for part in _leaves(parse_mail(mail), 0))


def all_text(data: bytes) -> str:
    return "\n".join(part.text() for part in parts_of(data))


def mail_parts(mail: Mail) -> list[Part]:
    return _within_limit(_leaves(mail, 0))


def _within_limit(parts: Iterable[Part]) -> list[Part]:
    found = list(islice(parts, mime.MOST_PARTS + 1))
    if len(found) > mime.MOST_PARTS:
        raise mime.TooManyParts
    return found


def _leaves(mail: Mail, depth: int) -> Iterator[Part]:
    for leaf in mail.walk():
        payload, name = leaf.get_payload(decode=True), leaf.get_filename()
        if not isinstance(payload, bytes):
            continue
        if _is_as_declared(leaf, payload):
            text, kind = leaf_text(leaf), leaf.get_content_subtype()
            html = kind == "html" or (kind != "plain" and _looks_like_html(text))
            yield Part(text.encode(), line_feeds(text).lstrip("\ufeff"), name, html)
        else:
            wordless = leaf.get_content_type().startswith(_NO_WORDS)
            yield from (p for p in _unpack(payload, name, depth) if not (p.unreadable and wordless))


def _is_as_declared(leaf: Mail, payload: bytes) -> bool:
    """A mail program knows what its body is, and only guesses at a file that it attaches."""
    if leaf.get_content_maintype() != "text" or payload.startswith(_PACKED):
        return False
    if not leaf.get_filename():
        return True
    return bool(leaf.get_content_charset()) and b"\0" not in payload and not is_mail(payload)


def leaf_text(leaf: Mail) -> str:
    """A text part, in the character set that it declares, with its flowed lines joined."""
    payload = leaf.get_payload(decode=True)
    text = (
        mime.as_declared(payload, leaf.get_content_charset()) if isinstance(payload, bytes) else ""
    )
    text = text.replace("\0", "")  # A stray zero byte must not lose a mail's whole body.
    if is_flowed(leaf):
        return _unflowed(text, str(leaf.get_param("delsp")).lower() == "yes")
    return text


def is_flowed(leaf: Mail) -> bool:
    return str(leaf.get_param("format")).lower() == "flowed"


def _unflowed(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on, at the same depth of quoting."""
    lines: list[list[str]] = []
    flowing = None
    for line in re.split(r"\r?\n", text):
        rest = line.lstrip(">")
        depth, rest = len(line) - len(rest), rest.removeprefix(" ")
        flows = rest.endswith(" ") and rest != "-- "
        if flowing != depth:
            lines.append([">" * depth + " " * bool(depth)])
        lines[-1].append(rest[:-1] if flows and delete_space else rest)
        flowing = depth if flows else None
    return "\n".join(map("".join, lines))


def _unpack(content: bytes, name: str | None, depth: int) -> Iterator[Part]:
    if name and is_mail(content) and depth < _DEEPEST:
        yield from _leaves(parse_mail(content), depth + 1)
        return
    try:
        if content.startswith(winmail.MAGIC) and depth < _DEEPEST:
            for inner_name, inner in winmail.contents(content):
                yield from _unpack(inner, inner_name, depth + 1)
        elif content.startswith(winmail.RICH_TEXT):
            yield _file(winmail.rich_text(content).encode(errors="replace"), name or "rich text")
        else:
            yield _file(content, name)
    except Refused:
        yield Part(b"", "", name or "an attachment", unreadable=True)


def _file(content: bytes, name: str | None) -> Part:
    text = decode(content, _ON_THE_WEB)
    signable = "\ufffd" not in mime.as_declared(content, None)  # Signatures cover only UTF-8.
    return Part(content if signable else text.encode(), text, name, _looks_like_html(text))


def _looks_like_html(text: str) -> bool:
    ours = mime.OUR_HEADER.match(text.lstrip().encode(errors="replace"))
    return not ours and not text.startswith(("=", "{")) and _HTML.search(text) is not None
