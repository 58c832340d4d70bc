"""Sending the letters that wait, and trying again when that fails."""

from collections.abc import Iterator
from datetime import timedelta

from pbem.errors import PbemError
from pbem.judge.core import post
from pbem.judge.core.office import Office
from pbem.judge.core.post import Letter
from pbem.mail.sending import Rejected, Send, sender_for
from pbem.mail.settings import MailTrouble, Settings
from pbem.postroom.letters import written
from pbem.proof.encoding import to_timestamp
from pbem.reports.documents import Notice
from pbem.store.mailbag import DROPPED, FAILED, SENT, WAITING, Mailbag
from pbem.store.models import OutboxRow

_LONGEST_WAIT = timedelta(hours=4)
_TELL_REFEREE_AFTER = 8  # Failures, which by then have taken about four hours.


def send_waiting(office: Office, settings: Settings) -> Iterator[str | PbemError]:
    """A letter is marked as sent only after it has gone, so a crash may send one twice."""
    now = to_timestamp(office.now())
    latest = to_timestamp(office.now() + _LONGEST_WAIT)  # Further off, the clock has gone back.
    with office.database.transaction(alone=False) as session:
        due = [
            row for row in Mailbag(session).outgoing(WAITING) if not now < row.next_try <= latest
        ]
    if not due:
        return
    try:
        with sender_for(settings) as send:
            while due:
                # Pictures take time, so workers share the outbox a letter at a time.
                with office.database.claim(f"letter {due[0].id}") as ours:
                    if ours and _unchanged(office, due[0]):
                        yield _send(office, settings, send, due[0])
                del due[0]
    except MailTrouble as trouble:
        for row in due:
            if _unchanged(office, row):
                _failed(office, row, trouble)
        yield trouble


def _unchanged(office: Office, row: OutboxRow) -> bool:
    """Whether no other worker has dealt with the letter since it was read."""
    with office.database.transaction(alone=False) as session:
        now = session.get(OutboxRow, row.id)
        return now is not None and (now.status, now.attempts) == (row.status, row.attempts)


def _send(office: Office, settings: Settings, send: Send, row: OutboxRow) -> str | PbemError:
    try:
        if mail := written(office, settings, row):
            send(mail)
    except PbemError as trouble:
        return _failed(office, row, trouble)
    _mark(office, row, SENT if mail else DROPPED)
    return f"{row.status}: {row.subject}"


def _mark(office: Office, row: OutboxRow, status: str) -> None:
    row.status, row.letter = status, ""
    with office.database.transaction(alone=False) as session:
        session.merge(row)


def _failed(office: Office, row: OutboxRow, trouble: PbemError) -> PbemError:
    now = office.now()
    wait = min(timedelta(minutes=2 ** min(row.attempts, 20)), _LONGEST_WAIT)
    row.attempts, row.next_try, row.trouble = (
        row.attempts + 1,
        to_timestamp(now + wait),
        str(trouble),
    )
    if isinstance(trouble, Rejected) and trouble.for_good:
        row.status = FAILED
    words = f'"{row.subject}" has not gone to {row.recipient or "the referee"}: {trouble}'
    with office.database.transaction(alone=False) as session:
        session.merge(row)
        # An answer that a stranger prompted is not worth the referee's time.
        matters = row.recipient != post.REFEREE and not row.prompted_by
        if matters and (row.status == FAILED or row.attempts == _TELL_REFEREE_AFTER):
            notice = Notice("pbem", "A letter cannot be sent", (words, "See `pbem mail outbox`."))
            post.post(
                Mailbag(session), now, post.REFEREE, f"[pbem] {notice.title}", Letter.of(notice)
            )
    return MailTrouble(words)
