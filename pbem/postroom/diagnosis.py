"""`pbem mail test`: try each part of a mail set-up, and say what is wrong with it."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial

from pbem.api import Referee
from pbem.api.unattended.judge import UnattendedJudge
from pbem.api.unattended.replying import TO_REFEREE_MARK
from pbem.errors import PbemError
from pbem.mail.composing import compose
from pbem.mail.fetching import Mailbox, Missed
from pbem.mail.maildir import Maildir
from pbem.mail.sending import sender_for
from pbem.mail.settings import Server, Settings
from pbem.postroom.receiving import mailboxes
from pbem.text import plural

Findings = Iterator[tuple[bool, str]]
"""Whether each thing works, and what was found."""


def diagnose(referee: Referee, settings: Settings, *, send: bool) -> Findings:
    """No mail is kept, answered or marked as read."""
    trials: list[Callable[[], Findings]] = [
        partial(_try_fetching, UnattendedJudge(referee), settings, mailbox)
        for mailbox in mailboxes(settings)
    ]
    if not trials:
        yield True, "No [imap] or maildir is set, so mail comes only by `pbem tick --stdin`."
    trials.append(lambda: _try_sending(settings, referee.now(), send))
    trials.append(lambda: ((False, trouble) for trouble in referee.mail.troubles()))
    for trial in trials:
        try:
            yield from trial()
        except PbemError as trouble:
            yield False, _sentence(trouble.message)


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].removesuffix('.')}."


def _reached(server: Server) -> str:
    how = "without TLS" if server.security == "none" else "with a verified certificate"
    return f"The {server} answers {how}" + (f", and lets {server.user} in." if server.user else ".")


def _try_fetching(judge: UnattendedJudge, settings: Settings, mailbox: Mailbox) -> Findings:
    waiting: list[datetime] = []
    missed: list[Missed] = []
    errand = judge.inbox.errand(mailbox, lambda _, arrived: waiting.append(arrived), missed.append)
    old = mailbox.fetch(replace(errand, marks=False)).passed_over
    server = None if isinstance(mailbox, Maildir) else settings.imap
    found = _reached(server) if server else f"The {mailbox} is there."
    left = f", and {old:,} too old or already opened" * bool(old)
    yield True, f"{found} It has {plural(len(waiting), 'message')} to fetch{left}."
    yield from ((False, _sentence(each.cause)) for each in missed)


def _try_sending(settings: Settings, now: datetime, really: bool) -> Findings:
    with sender_for(settings) as send:
        if really:
            send(
                compose(
                    sender=settings.address,
                    recipient=settings.referee,
                    subject="[pbem] A test",
                    body="pbem can send mail.\n",
                    name=f"test.{secrets.token_hex(8)}.{TO_REFEREE_MARK}",
                    date=now,
                )
            )
    way = _reached(settings.smtp) if settings.smtp else f"Letters go into {settings.outgoing}."
    yield True, way + (f" A test has gone to {settings.referee}." if really else "")
