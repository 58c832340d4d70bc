"""Commands for referees."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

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

HOST_WARNING = "Warning: as host you can read every hand and secret, and the invitation says so."


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"
    MARKDOWN = "markdown"
    BBCODE = "bbcode"
    SVG = "svg"
    PNG = "png"


def _typed(name: str) -> str:
    """A game's name as it would be typed in a shell."""
    return name if name.replace("-", "").replace("_", "").isalnum() else f'"{name}"'


def how_to_send(name: str) -> str:
    return f"Send the reports with `pbem tick`, or by hand: pbem report {_typed(name)} --seat S"


@app.command()
def new(
    context: typer.Context,
    game: Annotated[Path, typer.Argument(metavar="GAME.toml")],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Create a game from a game file, and print its id."""
    from pbem.judge.core.gamefile import GameFile
    from pbem.judge.seats import founding

    spare(output, game)
    with reading(game):
        file = GameFile.open(game)
        show(founding.create(office_of(context, home), file) + "\n", output)
    if file.host:
        note(HOST_WARNING)
    step = "start" if len({*file.keys, *file.clerked, *file.bots}) == len(file.seats) else "invite"
    note(f"Created {file.name}. Next: pbem {step} {_typed(file.name)}")


@app.command()
def invite(
    context: typer.Context, name: GameName, output: Output = None, home: HomeOption = None
) -> None:
    """Print the invitation to send or post."""
    from pbem.judge.seats import founding

    office = office_of(context, home)
    show(rendered(founding.invitation(office, name), office.home), output)


@app.command()
def start(context: typer.Context, name: GameName, home: HomeOption = None) -> None:
    """Open turn 1, once every seat is held."""
    from pbem.judge.seats import founding

    with office_of(context, home).campaign(name) as campaign:
        founding.start(campaign)
    note(f"Turn 1 is open. {how_to_send(name)}")


@app.command()
def status(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    as_json: AsJson = False,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Show who has joined, and whose orders are in."""
    from pbem.judge.views import status as standing
    from pbem.proof.encoding import to_json
    from pbem.reports import render

    office = office_of(context, home)
    games, broken = [], False
    for game in [name] if name else office.names():
        try:
            with office.campaign(game) as campaign:
                games.append(standing.of(campaign))
        except Refused as refusal:
            if name:
                raise
            note(f"{game}: {refusal}")
            broken = True
    if as_json:
        show(render.as_json(to_json(games[0] if name else games)), output, private=True)
    else:
        show("\n".join(rendered(game, office.home) for game in games), output, private=True)
    if broken:
        raise typer.Exit(1)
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
    from pbem.judge.views import reporting
    from pbem.reports.render import Printer

    office = office_of(context, home)
    latest = reporting.report(office, name, seat)
    if latest.next is None:
        raise Refused(f"{latest.name} is over, so no turn is open.")
    show(Printer(office.home.templates).form(latest), output, private=True)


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
    """Print a turn's report; or, as SVG or PNG, its map."""
    from pbem.judge.views import reporting
    from pbem.reports import forum

    if public == (seat is not None):
        raise WrongUse("say whose report: either --seat S or --public.")
    office = office_of(context, home)
    document = reporting.report(office, name, seat, turn)
    if form in (Format.HTML, Format.SVG, Format.PNG):
        from pbem.cli.referee.pages import show_pictured

        return show_pictured(office, document, form, output)
    text = rendered(document, office.home, form is Format.JSON)
    marked_up = form in (Format.MARKDOWN, Format.BBCODE)
    return show(forum.fenced(text, form) if marked_up else text, output, private=not public)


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
    from pbem.judge.views.export import export as write_export

    done = write_export(office_of(context, home), name, output, secrets=secrets)
    note(f"Wrote {plural(done.entries, 'entry')}. Anyone can check them: pbem audit {output}")
    if secrets and not done.over:
        note("Warning: it holds every secret of a game in play. Give it to no player.")
