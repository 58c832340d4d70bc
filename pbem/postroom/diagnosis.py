"""`pbem mail test`: try each part of a mail set-up, and say what is wrong with it."""

import secrets
from collections.abc import Callable, Iterator
from datetime import datetime

from pbem.api.unattended.replying import TO_REFEREE_MARK
from pbem.errors import PbemError
from pbem.mail.fetching import imap_session
from pbem.mail.sending import compose, sender_for
from pbem.mail.settings import MailTrouble, Server, Settings
from pbem.text import plural


def diagnose(settings: Settings, now: datetime, *, send: bool) -> Iterator[tuple[bool, str]]:
    """(Whether it works, and what was found) for each part. Nothing is fetched or marked."""
    trials: list[Callable[[], str]] = []
    if settings.imap:
        trials.append(lambda: _try_imap(settings))
    if settings.maildir:
        trials.append(lambda: _try_maildir(settings))
    if not trials:
        yield True, "No [imap] or maildir is set, so mail comes only by `pbem tick --stdin`."
    trials.append(lambda: _try_sending(settings, now, send))
    for trial in trials:
        try:
            yield True, trial()
        except PbemError as trouble:
            yield False, trouble.message[:1].upper() + trouble.message[1:]


def _reached(server: Server) -> str:
    how = "without TLS" if server.security == "none" else "with a verified certificate"
    return f"The {server} answers {how}" + (f", and lets {server.user} in." if server.user else ".")


def _try_imap(settings: Settings) -> str:
    assert settings.imap is not None
    with imap_session(settings.imap) as (client, _):
        unread = plural(len(client.search("UNSEEN")), "unread message")
    return f"{_reached(settings.imap)} {settings.imap.folder} has {unread}."


def _try_maildir(settings: Settings) -> str:
    assert settings.maildir is not None
    if not (settings.maildir / "new").is_dir():
        raise MailTrouble(f"{settings.maildir} is not a Maildir: it has no folder called new.")
    return f"The Maildir {settings.maildir} is there."


def _try_sending(settings: Settings, now: datetime, really: bool) -> str:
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
    return way + (f" A test has gone to {settings.referee}." if really else "")
