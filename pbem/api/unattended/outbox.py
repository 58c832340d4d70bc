"""Letters that wait to go, and what became of each try."""

from datetime import timedelta
from email.message import EmailMessage

from pbem.errors import PbemError
from pbem.judge.core import post
from pbem.judge.core.office import Office
from pbem.judge.views import letters
from pbem.mail.settings import Settings
from pbem.proof.encoding import to_timestamp
from pbem.reports.documents import Notice
from pbem.store.mailbag import Mailbag
from pbem.store.models import OutboxRow
from pbem.store.states import Delivery

_LONGEST_WAIT = timedelta(hours=4)
_TELL_REFEREE_AFTER = 8  # Failures, which by then have taken about four hours.

Unsent = OutboxRow
"""A letter as it stood when it was read. Only the outbox changes it."""


class Outbox:
    def __init__(self, office: Office):
        self._office = office

    def due(self) -> list[Unsent]:
        now = self._office.now()
        # One that is further off than the longest wait shows that the clock has gone back.
        soonest, latest = to_timestamp(now), to_timestamp(now + _LONGEST_WAIT)
        with self._office.mailbag() as bag:
            waiting = bag.outgoing(Delivery.WAITING)
        return [row for row in waiting if not soonest < row.next_try <= latest]

    def unsent(self, *, retry: bool = False, drop: bool = False) -> list[Unsent]:
        """All that wait or have failed; perhaps after making them due, or dropping them."""
        with self._office.database.transaction() as session:
            rows = Mailbag(session).outgoing(Delivery.WAITING, Delivery.FAILED)
            for row in rows if retry or drop else ():
                row.status, row.next_try = Delivery.WAITING if retry else Delivery.DROPPED, ""
        return list(rows)

    def is_unchanged(self, letter: Unsent) -> bool:
        """Whether no other worker has dealt with the letter since it was read."""
        with self._office.mailbag() as bag:
            now = bag.session.get(OutboxRow, letter.id)
        return now is not None and (now.status, now.attempts) == (letter.status, letter.attempts)

    def written(self, letter: Unsent, settings: Settings) -> EmailMessage | None:
        """None if it is for a seat that has since gone to another address."""
        return letters.written(self._office, settings, letter)

    def close(self, letter: Unsent, *, sent: bool) -> None:
        letter.status, letter.letter = Delivery.SENT if sent else Delivery.DROPPED, ""
        with self._office.mailbag() as bag:
            bag.session.merge(letter)

    def failed(self, letter: Unsent, trouble: PbemError, *, for_good: bool) -> str:
        """Put off the next try, or give up. Returns a sentence that tells of it."""
        now = self._office.now()
        wait = min(timedelta(minutes=2 ** min(letter.attempts, 20)), _LONGEST_WAIT)
        letter.attempts += 1
        letter.next_try, letter.trouble = to_timestamp(now + wait), str(trouble)
        if for_good:
            letter.status = Delivery.FAILED
        words = f'"{letter.subject}" has not gone to {letter.recipient or "the referee"}: {trouble}'
        # An answer that a stranger prompted is not worth the referee's time.
        matters = letter.recipient != post.REFEREE and not letter.prompted_by
        with self._office.mailbag() as bag:
            bag.session.merge(letter)
            if matters and (for_good or letter.attempts == _TELL_REFEREE_AFTER):
                notice = Notice(
                    "pbem", "A letter cannot be sent", (words, "See `pbem mail outbox`.")
                )
                post.post(bag, now, post.REFEREE, f"[pbem] {notice.title}", post.Letter.of(notice))
        return words
