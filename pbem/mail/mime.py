"""Parsing a stranger's mail within limits, and the character sets that it may declare."""

import codecs
import email
import re
from email.message import Message as Mail
from email.parser import BytesHeaderParser
from email.policy import Compat32
from email.utils import collapse_rfc2231_value
from typing import Any

from pbem.errors import Refused

MOST_PARTS = 10_000
_MOST_LINES = 400_000
_DEEPEST = 20  # The parser tries every line against the boundary of each part that it is inside.
_LONGEST_HEAD = 100_000
_LONGEST_HEADER = 10_000
_LONGEST_CONTENT_HEADER = 2_000
_MOST_PARAMETERS = 50

_MAIL_HEADER = re.compile(rb"(?im)^(?:from[ :]|received:|mime-version:|content-type:|subject:)")
OUR_HEADER = re.compile(rb"(?im)^(?:game|join|request)[ \t]*:")

# Python also has codecs that are no character sets, such as punycode, and they can be very slow.
_TEXT_CODEC = re.compile(r"utf-|iso|cp\d|mac-|koi8|euc_|gb|big5|shift_jis|tis-|hz$|johab")
_OTHER_LABELS = {
    "iso-8859-8-i": "iso8859-8",
    "unicode-1-1-utf-7": "utf-7",
    "windows-31j": "cp932",
    "windows-874": "cp874",
    "x-gbk": "gbk",
    "x-sjis": "cp932",
}
# Mail programs name the standard set, and write in Windows's larger one.
_LARGER_SETS = {
    "ascii": "utf-8",
    "big5": "cp950",
    "euc_kr": "cp949",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "shift_jis": "cp932",
    "tis-620": "cp874",
}
_JIS_RUN = re.compile(rb"\x1b(\$[@B]|\([BIJ])([^\x1b]*)")


class TooManyParts(Refused):
    def __init__(self) -> None:
        super().__init__(
            "the mail has more parts or lines than the limit. Send the block by itself."
        )


class _ShortHeaders(Compat32):
    """Python takes quadratic time over a header's parameters, so it is given only the first."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        if not name.lower().startswith("content-"):
            return name, value[:_LONGEST_HEADER]
        return name, ";".join(value[:_LONGEST_CONTENT_HEADER].split(";")[: _MOST_PARAMETERS + 1])


class _Tolerant(Mail):
    depth = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        if payload.depth > _DEEPEST:
            raise Refused("the mail's parts are nested too deeply. Send the block by itself.")
        super().attach(payload)

    def get_param(self, param: str, failobj: Any = None, *args: Any, **kwargs: Any) -> Any:
        """Python's parser raises on a parameter with an impossible charset or numbering."""
        try:
            value = super().get_param(param, failobj, *args, **kwargs)
            if isinstance(value, tuple):
                return collapse_rfc2231_value((_codec(value[0]), value[1], value[2]))
        except (TypeError, ValueError):
            return failobj
        return value


def is_mail(data: bytes) -> bool:
    head = _head(data)
    return bool(_MAIL_HEADER.search(head)) and not OUR_HEADER.search(head)


def _head(data: bytes) -> bytes:
    return re.split(rb"\r?\n\r?\n", data[:_LONGEST_HEAD], maxsplit=1)[0]


def check_size(data: bytes) -> None:
    """Python's parser is slow on a flood of parts or header lines, so count them first."""
    boundaries = data.count(b"\n--") + data.count(b"\r--")
    lines = data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n")
    if boundaries > MOST_PARTS or lines > _MOST_LINES:
        raise TooManyParts


def parse_mail(data: bytes) -> Mail:
    check_size(data)
    unmarked = data.removeprefix(codecs.BOM_UTF8)
    return email.message_from_bytes(unmarked, _Tolerant, policy=_ShortHeaders())


def parse_headers(data: bytes) -> Mail:
    """Never refuses, so that even a mail past the limits can be answered."""
    head = _head(data).removeprefix(codecs.BOM_UTF8)
    return BytesHeaderParser(_Tolerant, policy=_ShortHeaders()).parsebytes(head)


def as_declared(data: bytes, charset: str | None) -> str:
    """Text in the set that its mail names, or else in UTF-8. What does not fit becomes U+FFFD."""
    codec = _codec(charset)
    if codec == "iso2022_jp":
        data, codec = _JIS_RUN.sub(_shifted, data), "cp932"
    return data.decode(codec, "replace").encode(errors="replace").decode()


def _codec(charset: str | None) -> str:
    label = (charset or "").lower()
    try:
        name = codecs.lookup(_OTHER_LABELS.get(label, label)).name
    except (LookupError, ValueError):  # Such as "unknown-8bit".
        return "utf-8"
    return _LARGER_SETS.get(name, name if _TEXT_CODEC.match(name) else "utf-8")


def _shifted(run: re.Match[bytes]) -> bytes:
    """ISO-2022-JP as Shift JIS, the only form in which Python knows Windows's extra characters."""
    mode, codes = run.groups()
    if mode == b"(I":  # Half-width kana.
        return bytes(code | 0x80 if code > 0x20 else code for code in codes)
    if mode.startswith(b"("):
        return codes
    return re.sub(rb"[!-~]{2}", lambda pair: _shift(*pair[0]), codes)


def _shift(row: int, cell: int) -> bytes:
    lead = (row + 1) // 2 + (0x70 if row < 0x5F else 0xB0)
    return bytes([lead, cell + (0x1F + (cell >= 0x60) if row % 2 else 0x7E)])
