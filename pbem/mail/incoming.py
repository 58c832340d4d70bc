"""A mail that has come: who seems to have sent it, whether a person did, and what they typed."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message as Mail
from email.utils import getaddresses, parsedate_to_datetime
from enum import Enum, auto
from functools import cached_property

from pbem.mail.parts import Part, is_mail, mail_parts, parse_mail, parts_of
from pbem.proof.filings import is_address

_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,200}>")
_DAEMON = re.compile(r"(?i)(mailer-daemon|postmaster)@")
_MACHINE = re.compile(r"(?i)((do-?not|no)-?reply|owner-[^@]*|[^@]*-(request|bounces?)(\+[^@]*)?)@")
# Half of real out-of-office replies carry no Auto-Submitted.
_AUTOMATIC_SUBJECT = re.compile(r"(?i)\s*(auto(matic)?[ -]?(reply|respons)|out of (the )?office)")
_ORIGINAL_BEGINS = re.compile(
    r"(?i)\s*(-- ?$|-{2,}\s*(origi|forward|urspr|message|mensa)[\w ']*-{2,}|_{20,}|={60,}"
    r"|\*?(from|von|de|da|van):\*? "
    r"|sent from |get outlook)"
)


class Author(Enum):
    PERSON = auto()
    MACHINE = auto()
    BOUNCE = auto()


@dataclass(frozen=True)
class Incoming:
    raw: bytes

    @cached_property
    def _mail(self) -> Mail:
        return parse_mail(self.raw) if is_mail(self.raw) else Mail()

    @cached_property
    def parts(self) -> list[Part]:
        return list(mail_parts(self._mail)) if self._mail.keys() else parts_of(self.raw)

    def _header(self, name: str) -> str:
        return " ".join(str(self._mail.get(name, "")).split())

    def _address(self, header: str) -> str:
        addresses = [address for _, address in getaddresses([self._header(header)[:2000]])]
        return next(filter(is_address, addresses), "")

    @property
    def sender(self) -> str:
        """Where an answer goes (RFC 3834). Anyone can forge it: send it nothing secret."""
        return self._address("Return-Path") or self._address("From")

    @property
    def received(self) -> datetime | None:
        """When the reader's own server took it. Any other date in it is the sender's word."""
        try:
            stamp = parsedate_to_datetime(self._header("Received").rpartition(";")[2])
        except (ValueError, OverflowError):
            return None
        return stamp.replace(tzinfo=stamp.tzinfo or UTC)

    @property
    def subject(self) -> str:
        try:
            return str(make_header(decode_header(self._header("Subject")[:1000])))
        except (MessageError, LookupError, ValueError):
            return self._header("Subject")[:1000]

    @property
    def thread(self) -> tuple[str, ...]:
        """The message ids for an answer's References, this mail's last."""
        own = _MESSAGE_ID.findall(self._header("Message-ID"))[:1]
        return tuple(_MESSAGE_ID.findall(self._header("References"))[-9:] + own) if own else ()

    @property
    def author(self) -> Author:
        """RFC 3834: nothing is answered automatically that was itself sent automatically."""
        report = str(self._mail.get_param("report-type", "")).lower()
        if report == "delivery-status" or _DAEMON.match(self._header("From").split("<")[-1]):
            return Author.BOUNCE
        automatic = (
            report
            or not self.sender
            or self._header("Return-Path") == "<>"
            or not (self._header("Auto-Submitted") or "no").lower().startswith("no")
            or self._header("Precedence").lower() in ("bulk", "junk", "list", "auto_reply")
            or any(name in self._mail for name in ("List-Id", "X-Autoreply", "X-Autorespond"))
            or re.search(r"(?i)\b(all|autoreply)\b", self._header("X-Auto-Response-Suppress"))
            or any(_MACHINE.match(address) for address in (self.sender, self._address("From")))
            or _AUTOMATIC_SUBJECT.match(self.subject)
        )
        return Author.MACHINE if automatic else Author.PERSON

    @cached_property
    def everything(self) -> str:
        return "\n".join([self.subject, *(part.text() for part in self.parts)])

    def typed(self) -> str:
        """What the sender wrote, without quoted mail or a footer."""
        bodies = sorted((part for part in self.parts if not part.name), key=lambda p: p.html)
        text = next((text for p in bodies if (text := p.text(quotes=False)).strip()), "")
        lines = []
        for line in text.split("\n"):
            if _ORIGINAL_BEGINS.match(line):
                break
            if not line.lstrip().startswith(">"):
                lines.append(line.strip())
        return "\n".join(lines).strip()
