"""Sending the letters that wait, and trying again when that fails."""

from collections.abc import Iterator
from email.message import EmailMessage

from pbem.api.unattended.judge import UnattendedJudge
from pbem.api.unattended.outbox import Outbox, Unsent
from pbem.errors import PbemError, Refused
from pbem.mail.sending import Rejected, Send, sender_for
from pbem.mail.settings import MailTrouble, Settings
from pbem.postroom.time_limit import time_limit


def send_waiting(judge: UnattendedJudge, settings: Settings) -> Iterator[str | PbemError]:
    """A letter is marked as sent only after it has gone, so a crash may send one twice."""
    outbox = judge.outbox
    if not (due := outbox.due()):
        return
    try:
        with sender_for(settings) as send:
            while due:
                # Pictures take time, so workers share the outbox a letter at a time.
                with judge.claim(f"letter {due[0].id}") as ours:
                    if ours and outbox.is_unchanged(due[0]):
                        yield _send(outbox, settings, send, due[0])
                del due[0]
    except MailTrouble as trouble:
        for letter in filter(outbox.is_unchanged, due):
            outbox.failed(letter, trouble, for_good=False)
        yield trouble


def _send(outbox: Outbox, settings: Settings, send: Send, letter: Unsent) -> str | PbemError:
    try:
        if mail := _written(outbox, settings, letter):
            send(mail)
    except PbemError as trouble:
        for_good = isinstance(trouble, Rejected) and trouble.for_good
        return MailTrouble(outbox.failed(letter, trouble, for_good=for_good))
    outbox.close(letter, sent=mail is not None)
    return f"{letter.status}: {letter.subject}"


def _written(outbox: Outbox, settings: Settings, letter: Unsent) -> EmailMessage | None:
    """One broken game's letters must not hold up those behind them."""
    try:
        with time_limit():
            return outbox.written(letter, settings)
    except PbemError:
        raise
    except Exception as error:
        raise Refused(f"pbem has a fault: {error!r}") from None
