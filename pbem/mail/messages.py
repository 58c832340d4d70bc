"""Signed messages in a file that someone sent: bare, or anywhere inside a mail."""

import email
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message as Mail
from itertools import islice

from pbem.errors import Refused
from pbem.proof import envelope, sshsig
from pbem.proof.armour import Block, blocks, last_block
from pbem.text import decode

MOST_MESSAGES = 500
_MAIL_HEADER = re.compile(rb"(?im)^(?:from[ :]|received:|mime-version:|content-type:|subject:)")
_OUR_HEADER = re.compile(rb"(?im)^(?:game|join)[ \t]*:")


@dataclass(frozen=True)
class Message:
    """An envelope, or signed text in the plain form."""

    content: Block | bytes

    @property
    def encrypted(self) -> bool:
        return isinstance(self.content, Block)

    def data(self) -> bytes:
        return self.content.data() if isinstance(self.content, Block) else self.content


def find_messages(data: bytes) -> list[Message]:
    """Raises `Refused` if there are none, or absurdly many."""
    parts = _parts(data) if _is_mail(data) else [data]
    found = list(islice((m for part in parts for m in _messages_in(part)), MOST_MESSAGES + 1))
    if len(found) > MOST_MESSAGES:
        raise Refused(f"it holds more than the limit of {MOST_MESSAGES} messages. Split it.")
    if not found:
        raise Refused(
            "it holds no signed orders or join. Sign with `pbem sign FILE --key KEY`, "
            "and send all that it prints."
        )
    return list({_identity(message): message for message in found}.values())


def is_signed(data: bytes) -> bool:
    try:
        return bool(find_messages(data))
    except Refused:
        return False


def _identity(message: Message) -> object:
    """Mail often carries one block twice, as text and as HTML."""
    try:
        return message.data()
    except Refused:
        return message


def _messages_in(part: bytes) -> Iterator[Message]:
    text = decode(part)
    envelopes = list(islice(blocks(envelope.LABEL, text), MOST_MESSAGES + 1))
    signature = last_block(sshsig.LABEL, text)
    # What looks like an envelope inside signed text is only that player's words.
    yield from (Message(b) for b in envelopes if signature is None or b.start > signature.start)
    if signature:
        yield Message(part)


def _is_mail(data: bytes) -> bool:
    head = re.split(rb"\r?\n\r?\n", data[:100_000], maxsplit=1)[0]
    return bool(_MAIL_HEADER.search(head)) and not _OUR_HEADER.search(head)


def _parts(data: bytes) -> list[bytes]:
    """Each textual part, with an attached `F.sig` put after its `F`."""
    try:
        mail = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"))
        leaves = [(part.get_filename(), _content(part)) for part in mail.walk()]
    except RecursionError:
        raise Refused("the mail's parts are nested too deeply. Send the block by itself.") from None
    named = {name: content for name, content in leaves if name}
    return [
        content + named.get(f"{name}.sig", b"")
        for name, content in leaves
        if _is_text(content) and not (name and name.endswith(".sig") and name[:-4] in named)
    ]


def _content(part: Mail) -> bytes:
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes):
        return b""
    try:
        return payload.decode(part.get_content_charset() or "utf-8").encode()
    except (LookupError, ValueError):
        return payload


def _is_text(content: bytes) -> bool:
    try:
        return bool(decode(content))
    except Refused:
        return False
