"""Outlook's winmail.dat, and the rich text that it keeps a mail's body in."""

import logging
import re

from pbem.errors import Refused

MAGIC = b"\x78\x9f\x3e\x22"
RICH_TEXT = b"{\\rtf"
_LARGEST_RICH_TEXT = 1024 * 1024
# striprtf looks for fonts and links with patterns that a hostile text can keep busy for hours.
_COSTLY_GROUP = re.compile(r"(?i)\\(?:fonttbl|fldinst)")


def contents(box: bytes) -> list[tuple[str | None, bytes]]:
    """Its body and its attachments, by name. Raises `Refused` if it is damaged."""
    from tnefparse import TNEF

    logging.getLogger("tnefparse").setLevel(logging.CRITICAL)
    try:
        opened = TNEF(box, do_checksum=False)
        found: list[tuple[str | None, bytes | str]]
        found = [(None, body) for body in (opened.body, opened.htmlbody) if body]
        found += [(item.long_filename(), item.data) for item in opened.attachments]
        if not opened.body and not opened.htmlbody and opened.has_body():
            # It is named, since rich text is searched for blocks and never taken for typed orders.
            packed = len(box) - sum(len(item.data) for item in opened.attachments)
            found.append(("winmail.dat", opened.rtfbody if packed <= _LARGEST_RICH_TEXT else b"\0"))
    except Exception:  # Neither tnefparse nor compressed_rtf has exceptions of its own.
        raise Refused("it is damaged.") from None
    return [(name, data.encode() if isinstance(data, str) else data) for name, data in found]


def rich_text(document: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    if len(document) > _LARGEST_RICH_TEXT:
        raise Refused("it is larger than the limit on rich text.")
    source = _COSTLY_GROUP.sub(r"\\*\\skipped", document.decode("cp1252", "replace"))
    try:
        return str(rtf_to_text(source, errors="replace"))  # type: ignore[no-untyped-call]
    except (LookupError, OverflowError, TypeError, ValueError):
        raise Refused("it is damaged.") from None
