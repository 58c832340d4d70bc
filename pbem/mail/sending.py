"""Sending mail by SMTP, or into a folder of .eml files."""

import re
import smtplib
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from pbem import files
from pbem.mail.addresses import host_name
from pbem.mail.composing import Outgoing
from pbem.mail.connection import Connection, Patience
from pbem.mail.settings import MailTrouble, Server, Settings, explained, login_refused
from pbem.proof.encoding import to_base64
from pbem.text import printable

Send = Callable[[Outgoing], None]
"""Raises `NotTaken` for a fault with that mail, and any other `MailTrouble` if none can go."""

_ENHANCED_CODE = re.compile(r"[45]\.\d{1,3}\.\d{1,3}\b")
# RFC 3463 and 7505: no such recipient, too large, or content that cannot be carried.
_HOPELESS = re.compile(r"5\.(1\.(1|2|3|4|6|10)|2\.3|3\.4|6\.\d+)")
_OF_A_LIMIT = re.compile(r"(?i)limit|quota|too many|throttl|later")


class NotTaken(MailTrouble):
    """One mail did not go. The others still may."""


class Rejected(NotTaken):
    def __init__(self, code: int, words: bytes | str, *, of_sender: bool = False):
        text = words.decode(errors="replace") if isinstance(words, bytes) else words
        text = " ".join(printable(text).split())[:300]
        super().__init__(f"the server said {code} {text}")
        self.firmly = code >= 500
        self.for_good = self.firmly and _is_hopeless(code, text, of_sender)


class OutOfTime(MailTrouble):
    def __init__(self, server: Server):
        super().__init__(f"the {server} is too slow, so other letters wait for the next pass.")


def _is_hopeless(code: int, text: str, of_sender: bool) -> bool:
    """A 5xx is meant to be final, but providers also give it for limits that lift in a day.

    Gmail's is 550 5.4.5, and Microsoft's 554 5.2.0. So only what blames the letter itself counts.
    """
    if enhanced := _ENHANCED_CODE.match(text):
        return bool(_HOPELESS.fullmatch(enhanced[0]))
    if of_sender:
        return code == 552  # RFC 1870: the size that was declared is too large.
    return code in (550, 551, 553, 556) and not _OF_A_LIMIT.search(text)


@contextmanager
def sender_for(settings: Settings) -> Iterator[Send]:
    if settings.smtp is None:
        yield partial(_into_folder, settings.outgoing)
    else:
        with closing(_Courier(settings.smtp)) as courier:
            yield courier.send


def _into_folder(folder: Path, mail: Outgoing) -> None:
    files.make_private_folder(folder)
    files.write(folder / f"{mail.name}.eml", mail.data, private=True)


class _Courier:
    """Connects again when a mail has cost it the connection."""

    def __init__(self, server: Server):
        self._server, self._patience = server, Patience()
        self._client = _logged_in(server)

    def send(self, mail: Outgoing) -> None:
        if self._patience.is_spent:
            raise OutOfTime(self._server)
        if self._client.sock is None:
            self._client = _logged_in(self._server)
        with self._patience.lost_on_failure():
            self._client.deliver(mail)

    def close(self) -> None:
        with suppress(OSError), self._client.connection.promptly():
            self._client.quit()
        self._client.close()


class _Client(smtplib.SMTP):
    def __init__(self, connection: Connection):
        self.connection = connection
        super().__init__(connection.server.host, connection.server.port, "localhost")
        assert self.sock is not None
        self.local_hostname = _own_name(self.sock)

    def _get_socket(self, *_: object) -> socket.socket:
        return self.connection.open()

    def close(self) -> None:
        super().close()
        self.connection.close()

    def deliver(self, mail: Outgoing) -> None:
        options = [] if mail.data.isascii() else ["SMTPUTF8", "BODY=8BITMIME"]
        try:
            with self.connection.promptly(len(mail.data)):
                self.sendmail(mail.sender, [mail.recipient], mail.data, options)
        except smtplib.SMTPRecipientsRefused as refusal:
            raise Rejected(*refusal.recipients[mail.recipient]) from None
        except smtplib.SMTPSenderRefused as refusal:
            raise Rejected(refusal.smtp_code, refusal.smtp_error, of_sender=True) from None
        except smtplib.SMTPDataError as refusal:
            with suppress(OSError), self.connection.promptly():
                self.rset()  # smtplib does not, if it was the word DATA that was refused.
            raise Rejected(refusal.smtp_code, refusal.smtp_error) from None
        except (smtplib.SMTPNotSupportedError, UnicodeError):
            raise Rejected(553, "it takes only ASCII addresses") from None
        except OSError as error:  # Each of smtplib's errors is one.
            self.close()
            raise NotTaken(f"the {self.connection.server} broke off: {error}") from None


def _own_name(connected: socket.socket) -> str:
    """For EHLO: this machine's full name, or failing that its address (RFC 5321, 4.1.4)."""
    with suppress(UnicodeError):
        if "." in (name := host_name(socket.getfqdn())):
            return name
    address = connected.getsockname()[0]
    return f"[IPv6:{address}]" if connected.family == socket.AF_INET6 else f"[{address}]"


def _logged_in(server: Server) -> _Client:
    secret, connection = server.secret() if server.user else "", Connection(server)
    try:
        with connection.promptly():
            client = _Client(connection)
            if server.security == "starttls":
                client.starttls(context=server.tls())
            client.ehlo_or_helo_if_needed()
            if server.user:
                _log_in(client, server, secret)
            return client
    except (OSError, UnicodeError) as error:
        connection.close()
        refused = isinstance(error, smtplib.SMTPAuthenticationError)
        raise (login_refused(server) if refused else explained(server, error)) from None


def _log_in(client: smtplib.SMTP, server: Server, secret: str) -> None:
    if server.uses_token:
        token = f"user={server.user}\1auth=Bearer {secret}\1\1"
        client.auth("XOAUTH2", lambda challenge=None: token if challenge is None else "")
    elif secret.isascii() and server.user.isascii():
        client.login(server.user, secret)
    else:  # smtplib's own login can only write ASCII.
        plain = to_base64(f"\0{server.user}\0{secret}".encode())
        code, words = client.docmd("AUTH", f"PLAIN {plain}")
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, words)
