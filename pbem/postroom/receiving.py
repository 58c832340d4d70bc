"""Fetching the mail and having it answered. What fails is set aside, and holds up no other."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from pbem.api.unattended.inbox import StoredMail
from pbem.api.unattended.judge import GameBusy, MailCoverage, Renew, UnattendedJudge
from pbem.errors import PbemError, Refused, Unavailable
from pbem.mail import fetching
from pbem.mail.fetching import Mailbox, Missed
from pbem.mail.incoming import Author, Incoming
from pbem.mail.maildir import Maildir
from pbem.mail.parts import all_text
from pbem.mail.settings import MailTrouble, Settings
from pbem.postroom.answering import Answer
from pbem.postroom.jobs import Jobs
from pbem.postroom.minding import News
from pbem.text import plural

_TO_ITS_SENDER = (
    "The judge could not read your mail, and the referee has been told. Unless you have had a "
    "receipt, no orders in it are filed. Send them again, by themselves, in a new mail."
)


def mailboxes(settings: Settings) -> list[Mailbox]:
    found: list[Mailbox] = [Maildir(settings.maildir)] if settings.maildir else []
    if settings.imap:
        from pbem.mail.imap import Imap

        found.append(Imap(settings.imap))
    return found


def read_mail(jobs: Jobs, settings: Settings) -> Generator[str | PbemError, None, MailCoverage]:
    judge, outage = jobs.judge, timedelta(hours=settings.outage_hours)
    with judge.claim("mailbox", wait=True) as renew:
        if not renew:
            yield Refused("another worker has been at the mailbox for minutes, so deadlines wait.")
            return MailCoverage(None, None)
        judge.check_key()  # With a wrong one or none, good orders would be answered "not used".
        started, troubles = judge.now(), []
        for mailbox in mailboxes(settings):
            try:
                yield from _fetch(judge, settings, mailbox, renew)
            except MailTrouble as trouble:
                troubles.append(str(trouble))
                yield trouble
        aside = judge.inbox.aside()  # One that the referee retries from now on is not yet answered.
        for news in _answer_all(jobs, settings):
            yield news
            renew()
        if not troubles:
            troubled_until = judge.inbox.note_pass(started, outage)
            return MailCoverage(started, troubled_until, (*aside, *judge.inbox.aside()))
        if judge.inbox.note_failure(cause := " ".join(troubles)) >= outage:
            words = f"No turn runs meanwhile, since {cause} Try `pbem mail test`."
            judge.tell_referee("The mailbox cannot be read", words, f"mailbox/{started:%F}")
        return MailCoverage(None, None)


def _fetch(judge: UnattendedJudge, settings: Settings, mailbox: Mailbox, renew: Renew) -> News:
    inbox, still_missed, news = judge.inbox, set(), []

    def keep(raw: bytes, arrived: datetime) -> None:
        inbox.keep(raw, arrived)
        renew()

    def miss(missed: Missed) -> None:
        still_missed.add(missed.place)
        news.append(_set_aside(judge, settings, inbox.stand_in_for(missed), missed.cause))
        renew()

    errand = inbox.errand(mailbox, keep, miss)
    fetched = mailbox.fetch(errand)
    inbox.note_fetch(mailbox, fetched.cursor, found={*errand.missed} - still_missed)
    yield from news
    if fetched.passed_over:
        words = (
            f"The judge has left {plural(fetched.passed_over, 'message')} in the {mailbox} "
            f"unanswered, as already opened or over {fetching.OLDEST.days} days old. To have one "
            f"answered, {mailbox.how_to_resubmit}."
        )
        judge.tell_referee(
            "Old mail is left alone", words, f"old mail/{judge.now()}/{mailbox.name}"
        )
        yield words


def _answer_all(jobs: Jobs, settings: Settings) -> News:
    judge = jobs.judge
    # Any mail may show that this home is an old copy, so look at all before signing anything.
    waiting = judge.inbox.unanswered()
    for step in _look_over, _answer:
        for number in list(waiting):
            try:
                yield from jobs.do(f"{step.__name__} {number}", step, settings, number)
            except GameBusy as busy:
                yield Refused(f"mail {number} is kept, since {busy}")
            except Unavailable:
                raise
            except PbemError as trouble:
                waiting.remove(number)
                yield _set_aside(judge, settings, judge.inbox.mail(number), str(trouble))


def _look_over(judge: UnattendedJudge, _: Settings, number: int) -> list[str | PbemError]:
    try:
        text = all_text(judge.inbox.mail(number).raw)
    except Refused:  # Its answer will say why.
        return []
    return [*judge.inbox.stop_old_copies(text)]


def _answer(judge: UnattendedJudge, settings: Settings, number: int) -> list[str | PbemError]:
    answer = Answer(judge, settings, mail := judge.inbox.mail(number))
    done = answer.give()
    if answer.author is Author.BOUNCE:
        judge.outbox.note_bounce(mail.raw)
    judge.inbox.mark_answered(number)
    return [f"mail {number}: {done}"]


def _set_aside(judge: UnattendedJudge, settings: Settings, mail: StoredMail, why: str) -> PbemError:
    """Tell the referee, and the sender if there is one to tell."""
    outline = replace(mail, digest=f"aside/{mail.digest}", raw=fetching.outline(mail.raw))
    head, sender = Incoming(outline.raw), ""
    with suppress(Refused, RecursionError):
        sender = Incoming(fetching.outline(mail.raw, "from")).sender or head.sender
        if head.author is Author.PERSON and head.sender.lower() != settings.address.lower():
            replying = judge.replying(settings, outline, head)
            replying.write_back("NOT USED: your mail is held up", _TO_ITS_SENDER)
    judge.inbox.set_aside(mail.number, why, sender)
    return Refused(f"mail {mail.number} is set aside: {why}")
