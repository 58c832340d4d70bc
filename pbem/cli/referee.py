"""Commands for referees."""

import time
from contextlib import nullcontext
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbem import files
from pbem.cli.app import (
    AsJson,
    GameName,
    HomeOption,
    Output,
    app,
    note,
    office_of,
    rendered,
    show,
    spare,
)
from pbem.errors import Refused, WrongUse, reading
from pbem.text import plural

if TYPE_CHECKING:
    from pbem.judge.intake import Submission
    from pbem.judge.office import Office
    from pbem.judge.relay import RoundSource

HOST_WARNING = "Warning: as host you can read every hand and secret, and the invitation says so."
_RELAY_LAG = 2  # Seconds that a relay may take to learn of a round.


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    BBCODE = "bbcode"


_SEND = "Send the reports with `pbem tick`, or by hand: pbem report {} --seat S"


def _typed(name: str) -> str:
    """A game's name as it would be typed in a shell."""
    return name if name.replace("-", "").replace("_", "").isalnum() else f'"{name}"'


@app.command()
def new(
    context: typer.Context,
    game: Annotated[Path, typer.Argument(metavar="GAME.toml")],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Create a game from a game file, and print its id."""
    from pbem.judge import founding
    from pbem.judge.gamefile import GameFile

    spare(output, game)
    with reading(game):
        file = GameFile.read(files.read_text(game))
        show(founding.create(office_of(context, home), file) + "\n", output)
    if file.host:
        note(HOST_WARNING)
    step = "start" if len(file.keys) + len(file.clerked) == len(file.seats) else "invite"
    note(f"Created {file.name}. Next: pbem {step} {_typed(file.name)}")


@app.command()
def invite(
    context: typer.Context, name: GameName, output: Output = None, home: HomeOption = None
) -> None:
    """Print the invitation to send or post."""
    from pbem.judge import founding

    office = office_of(context, home)
    show(rendered(founding.invitation(office, name), office.home), output)


@app.command()
def start(context: typer.Context, name: GameName, home: HomeOption = None) -> None:
    """Open turn 1, once every seat is held."""
    from pbem.judge import founding

    with office_of(context, home).campaign(name) as campaign:
        founding.start(campaign)
    note(f"Turn 1 is open. {_SEND.format(_typed(name))}")


@app.command()
def status(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    as_json: AsJson = False,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Show who has joined, and whose orders are in."""
    from pbem.judge import standing
    from pbem.proof.encoding import to_json
    from pbem.reports import render

    office = office_of(context, home)
    games = []
    for game in [name] if name else office.names():
        with office.campaign(game) as campaign:
            games.append(standing.of(campaign))
    if as_json:
        show(render.as_json(to_json(games[0] if name else games)), output, private=True)
    else:
        show("\n".join(rendered(game, office.home) for game in games), output, private=True)
    if not games:
        note(f"The home {office.home.path} has no games. Create one with `pbem new GAME.toml`.")


@app.command()
def form(
    context: typer.Context,
    name: GameName,
    seat: Annotated[str, typer.Option(metavar="S")],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Print a seat's order form for the open turn."""
    from pbem.judge import reporting
    from pbem.reports.render import Printer

    office = office_of(context, home)
    latest = reporting.report(office, name, seat)
    if latest.next is None:
        raise Refused(f"{latest.name} is over, so no turn is open.")
    show(Printer(office.home.templates).form(latest), output, private=True)


@app.command()
def submit(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="- is standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="One JSON receipt a line.")] = False,
    encrypted: Annotated[
        bool, typer.Option("--encrypted", help="Receipts that only their seats can read, to post.")
    ] = False,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Take joins and orders, bare or in mail; print receipts."""
    import json

    from pbem.judge import intake, publishing
    from pbem.mail.settings import Settings
    from pbem.reports.render import Printer

    spare(output, *paths)
    office = office_of(context, home)
    printer, receipts, status = Printer(office.home.templates), [], 0
    for submission in intake.submit(office, paths, Settings.of(office.home).referee_keys):
        for refusal in submission.refusals:
            note(refusal)
        status |= not submission.accepted
        # A saved thread holds all the orders ever posted, and only the new ones are news.
        shown = [taken for taken in submission.accepted if taken.new] or submission.accepted
        if repeats := len(submission.accepted) - len(shown):
            note(f"{plural(repeats, 'message')} had been taken before.")
        for taken in shown:
            fields = printer.fields(taken.document)
            if encrypted and taken.seat:
                with office.campaign(taken.game) as campaign:
                    key = campaign.ledger.keys[taken.seat]
                receipts += [f"For {taken.seat}:\n", *publishing.sealed(office, [(fields, key)])]
            elif encrypted:
                note(printer.text_of(fields))  # The referee's own, and not for posting.
            else:
                receipts.append((json.dumps(fields) if as_json else printer.text_of(fields)) + "\n")
        if not as_json:
            receipts += _table_talk(office, submission, forms=not encrypted)
    if receipts:
        show("".join(receipts).rstrip("\n") + "\n", output, private=True)
    raise typer.Exit(status)


def _table_talk(office: "Office", submission: "Submission", *, forms: bool) -> list[str]:
    """For a file that was played at once, its journal or its lock; for a crossed one, its form."""
    from pbem.judge import reporting, turns
    from pbem.judge.orders import Crossed
    from pbem.reports.documents import Receipt
    from pbem.reports.render import Printer

    printer, texts = Printer(office.home.templates), []
    for taken in submission.accepted:
        if taken.locked and isinstance(receipt := taken.document, Receipt):
            with office.campaign(taken.game) as campaign:
                run = receipt.turn <= campaign.ledger.last_run
                news = (
                    reporting.gather(campaign, None, receipt.turn)
                    if run
                    else turns.lock_notice(campaign)
                )
            texts += [printer.text(news) + "\n"] if news else []
    for refusal in submission.refusals[-1:]:
        if forms and isinstance(refusal, Crossed):
            texts.append(printer.form(reporting.report(office, refusal.game, refusal.seat)))
    return texts


@app.command()
def run(
    context: typer.Context,
    name: GameName,
    turn: Annotated[int, typer.Option(metavar="N", min=1, help="The open turn's number.")],
    force: Annotated[bool, typer.Option("--force", help="Run without missing orders.")] = False,
    wait: Annotated[bool, typer.Option("--wait", help="Until the beacon's round is due.")] = False,
    relay: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Default: $PBEM_DRAND_RELAY, or drand's."),
    ] = None,
    beacon: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The round, as a relay gives it.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Lock a turn's orders, roll its dice and resolve it."""
    from pbem.judge import relay as relays
    from pbem.judge import turns
    from pbem.mail.settings import Settings
    from pbem.proof.beacon import signature_in
    from pbem.proof.encoding import from_timestamp
    from pbem.store.mailbag import LAST_PASS

    office, saved = office_of(context, home), files.read_text(beacon) if beacon else None
    settings = Settings.of(office.home)
    with office.campaign(name) as campaign:
        campaign.must_have_started()
        if turn <= campaign.ledger.last_run:
            return note(f"Turn {turn} has already been run. Nothing was done.")
        last = campaign.bag.fact(LAST_PASS) if settings.imap or settings.maildir else ""
        turns.lock(campaign, turn, force=force, read_to=from_timestamp(last) if last else None)
    with reading(beacon) if beacon else nullcontext():
        source = partial(signature_in, saved) if saved is not None else None
        finish_turn(office, name, wait=wait, source=source, relays=relays.from_relays(relay or ()))
    with office.campaign(name) as campaign:
        now = campaign.ledger
    after = "The game is over." if now.result else f"Turn {now.turn} is open."
    return note(f"Turn {turn} is run. {after} {_SEND.format(_typed(name))}")


def finish_turn(
    office: "Office",
    name: str,
    *,
    wait: bool,
    source: "RoundSource | None" = None,
    relays: "RoundSource | None" = None,
) -> None:
    """Resolve a locked turn. In a beacon game, first give out the lock, and wait if asked to."""
    from pbem.judge import turns
    from pbem.proof.encoding import from_timestamp

    with office.campaign(name) as campaign:
        notice = turns.lock_notice(campaign)
    left = (from_timestamp(notice.due) - office.now()).total_seconds() if notice else 0
    if notice and left > 0 and not source:
        show(rendered(notice, office.home))
        note("Get this notice to the players now: post it, or send it with `pbem tick`.")
        if wait:
            note(f"Waiting {plural(round(left), 'second')} for the beacon.")
            time.sleep(left + _RELAY_LAG)
        else:
            relays = None  # So that `finish` says when to come back.
    turns.finish(office, name, source or relays)


@app.command()
def report(
    context: typer.Context,
    name: GameName,
    turn: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="0 is the start. Default: the last run.")
    ] = None,
    seat: Annotated[str | None, typer.Option(metavar="S", help="For this seat alone.")] = None,
    public: Annotated[bool, typer.Option("--public", help="For anyone.")] = False,
    form: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TEXT,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Print a turn's report."""
    from pbem.judge import reporting
    from pbem.reports import forum

    if public == (seat is not None):
        raise WrongUse("say whose report: either --seat S or --public.")
    office = office_of(context, home)
    document = reporting.report(office, name, seat, turn)
    text = rendered(document, office.home, form is Format.JSON)
    marked_up = form in (Format.MARKDOWN, Format.BBCODE)
    show(forum.fenced(text, form) if marked_up else text, output, private=not public)


@app.command()
def export(
    context: typer.Context,
    name: GameName,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR")],
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Open every seal mid-game, for an arbiter.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """Write the log and its checkpoint for anyone to audit."""
    from pbem.judge.export import export as write_export

    done = write_export(office_of(context, home), name, output, secrets=secrets)
    note(f"Wrote {plural(done.entries, 'entry')}. Anyone can check them: pbem audit {output}")
    if secrets and not done.over:
        note("Warning: it holds every secret of a game in play. Give it to no player.")
