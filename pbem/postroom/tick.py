"""One pass of the unattended judge.

Workers that share a database take turns at the mailbox, so that mail is answered in order. They
mind the games and send the letters side by side.
"""

from collections.abc import Generator
from contextlib import suppress
from datetime import datetime, timedelta

from pbem.api import Referee
from pbem.api.unattended.inbox import Inbox
from pbem.api.unattended.judge import MailCoverage, Renew, SetAside, UnattendedJudge
from pbem.errors import PbemError, Refused, Unavailable
from pbem.mail import fetching
from pbem.mail.parts import all_text
from pbem.mail.settings import MailTrouble, Settings
from pbem.postroom.answering import Answer
from pbem.postroom.minding import News, complain, mind_all
from pbem.postroom.sending import send_waiting
from pbem.postroom.time_limit import time_limit


def tick(referee: Referee, settings: Settings) -> News:
    """Tells what it does, and what goes wrong. No fault of one mail or game ends the pass."""
    judge = UnattendedJudge(referee)
    with judge.alone_in_its_home():
        coverage = yield from _read_mail(judge, settings)
        yield from mind_all(judge, coverage)
        yield from send_waiting(judge, settings)


def _read_mail(
    judge: UnattendedJudge, settings: Settings
) -> Generator[str | PbemError, None, MailCoverage]:
    with judge.claim("mailbox", wait=True) as renew:
        if not renew:
            yield Refused("another worker has been at the mailbox for minutes, so deadlines wait.")
            return MailCoverage(None, None)
        judge.check_key()  # With a wrong one or none, good orders would be answered "not used".
        read_until: datetime | None = judge.now()
        try:
            _fetch(judge.inbox, settings, renew)
        except MailTrouble as trouble:
            read_until = None
            yield trouble
        for news in _answer_all(judge, settings):
            yield news
            renew()
        return judge.inbox.note_pass(read_until, timedelta(hours=settings.outage_hours))


def _fetch(inbox: Inbox, settings: Settings, renew: Renew) -> None:
    def store(raw: bytes, arrived: datetime) -> None:
        inbox.keep(raw, arrived)
        renew()

    if settings.maildir:
        fetching.from_maildir(settings.maildir, store, inbox.last_pass())
    if settings.imap:
        inbox.move_imap_cursor(fetching.from_imap(settings.imap, store, inbox.imap_cursor()))


def _answer_all(judge: UnattendedJudge, settings: Settings) -> News:
    # Any mail may show that this home is an old copy, so look at all before signing anything.
    for mail in judge.inbox.unanswered():
        with suppress(Refused, RecursionError):
            yield from judge.inbox.stop_old_copies(all_text(mail.raw))
    for mail in judge.inbox.unanswered():
        try:
            with time_limit():
                done = Answer(judge, settings, mail).give()
            yield f"mail {mail.number}: {done}"
        except SetAside as aside:
            yield Refused(f"mail {mail.number} is kept, since {aside}")
            continue
        except Unavailable:
            raise
        except Exception as error:  # One strange mail must not block those behind it.
            title = f"Mail {mail.number} cannot be read"
            yield complain(judge, title, error, mail.digest, mail.number)
        judge.inbox.mark_answered(mail)
