"""Commands for play by mail and on a forum."""

import signal
import sys
import threading
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pbem import api, files
from pbem.cli.app import (
    GameName,
    HomeOption,
    app,
    game_of,
    note,
    referee_of,
    show,
)
from pbem.errors import PbemError, WrongUse
from pbem.home import Home
from pbem.text import plural

mail_app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Test and tend the mail.")
app.add_typer(mail_app, name="mail")

Maildir = Annotated[Path | None, typer.Option(metavar="DIR", help="Read this Maildir too.")]


class Markup(StrEnum):
    BBCODE = "bbcode"
    MARKDOWN = "markdown"


def _dated(referee: "api.Referee", news: object) -> str:
    return f"{referee.now():%Y-%m-%d %H:%M:%S}Z {' '.join(str(news).split())}"


def _one_pass(referee: "api.Referee", maildir: Path | None) -> tuple[bool, int]:
    """Whether all went well, and the seconds until the next pass. Settings are read each time."""
    from pbem.mail.settings import Settings
    from pbem.postroom.tick import tick

    settings, well = Settings.of(Home(referee.home)), True
    for news in tick(referee, replace(settings, maildir=maildir or settings.maildir)):
        line = _dated(referee, news)
        if isinstance(news, PbemError):
            well = False
            note(line)
        else:
            show(line + "\n")
    return well, settings.poll_seconds


@app.command()
def tick(
    context: typer.Context,
    stdin: Annotated[bool, typer.Option("--stdin", help="Take one mail from there first.")] = False,
    maildir: Maildir = None,
    home: HomeOption = None,
) -> None:
    """One pass: fetch, answer, remind, run what is due, send."""
    from pbem.api.unattended.judge import UnattendedJudge
    from pbem.mail.fetching import headers_only

    referee = referee_of(context, home)
    if stdin:
        raw = sys.stdin.buffer.read(files.MAIL_LIMIT + 1)
        kept = headers_only(raw) if len(raw) > files.MAIL_LIMIT else raw
        UnattendedJudge(referee).inbox.keep(kept, referee.now())
    well, _ = _one_pass(referee, maildir)
    # A mail server bounces what its pipe fails on, and this mail is safely stored.
    raise typer.Exit(0 if well or stdin else 1)


@app.command()
def serve(context: typer.Context, maildir: Maildir = None, home: HomeOption = None) -> None:
    """Tick for good. Ctrl-C or SIGTERM ends it after the pass."""
    from pbem.mail.settings import Settings

    referee, stop = referee_of(context, home), threading.Event()
    wait = Settings.of(Home(referee.home)).poll_seconds
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: stop.set())
    note(f"Serving {referee.home}, every {plural(wait, 'second')}.")
    while not stop.is_set():
        try:
            _, wait = _one_pass(referee, maildir)
        except (PbemError, OSError) as error:  # The disk, a file or the database may be mended.
            note(_dated(referee, error))
        for _ in range(wait):  # In short steps, since Windows cannot interrupt a wait.
            stop.wait(1)


@mail_app.command("test")
def diagnose_mail(
    context: typer.Context,
    send: Annotated[bool, typer.Option("--send", help="Also mail the referee.")] = False,
    home: HomeOption = None,
) -> None:
    """Try the settings in mail.toml."""
    from pbem.mail.settings import Settings
    from pbem.postroom.diagnosis import diagnose

    referee, well = referee_of(context, home), True
    if not Home(referee.home).mail_settings.exists():
        note(f"There is no {Home(referee.home).mail_settings}, so the defaults apply.")
    for works, words in diagnose(Settings.of(Home(referee.home)), referee.now(), send=send):
        show(f"{'ok    ' if works else 'FAILED'} {words}\n")
        well &= works
    raise typer.Exit(not well)


@mail_app.command()
def outbox(
    context: typer.Context,
    retry: Annotated[bool, typer.Option("--retry", help="Try all again at the next pass.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Drop them all, unsent.")] = False,
    home: HomeOption = None,
) -> None:
    """List the letters that have not been sent."""
    from pbem.api.unattended.judge import UnattendedJudge

    if retry and clear:
        raise WrongUse("give --retry or --clear, not both.")
    lines = []
    for letter in UnattendedJudge(referee_of(context, home)).outbox.unsent(retry=retry, drop=clear):
        lines.append(f"{letter.status:8} {letter.recipient or 'the referee'}: {letter.subject}\n")
        if letter.trouble:
            lines.append(f"         {plural(letter.attempts, 'try')}: {letter.trouble}\n")
    show("".join(lines) or "Every letter has been sent.\n")


@app.command()
def post(
    context: typer.Context,
    name: GameName,
    turn: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Default: the last run.")
    ] = None,
    markup: Annotated[Markup, typer.Option("--format", case_sensitive=False)] = Markup.BBCODE,
    limit: Annotated[
        int, typer.Option(metavar="N", min=2000, help="The most characters in one post.")
    ] = 60_000,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="DIR", help="A file for each post.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Write a turn's forum post: the public report, and each seat's."""
    posts = game_of(context, home, name).posts(turn, markup=markup, limit=limit)
    if output is None:
        show("\n".join(posts))
    else:
        for stale in output.glob("post-[0-9][0-9][0-9].txt"):
            stale.unlink()
        for number, text in enumerate(posts, 1):
            files.write(output / f"post-{number:03}.txt", text)
    note(f"{plural(len(posts), 'post')}, to be posted in order.")
