"""Commands for referees."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pbem import files
from pbem.cli.app import (
    AsJson,
    GameName,
    HomeOption,
    Output,
    app,
    game_of,
    note,
    referee_of,
    show,
    show_document,
)
from pbem.cli.console import show_json
from pbem.errors import Refused, WrongUse
from pbem.files import spare
from pbem.text import in_a_command, plural

HOST_WARNING = "Warning: as host you can read every hand and secret, and the invitation says so."


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"
    MARKDOWN = "markdown"
    BBCODE = "bbcode"
    SVG = "svg"
    PNG = "png"


def how_to_send(name: str) -> str:
    return (
        f"Send the reports with `pbem tick`, or by hand: pbem report {in_a_command(name)} --seat S"
    )


@app.command()
def new(
    context: typer.Context,
    game: Annotated[Path, typer.Argument(metavar="GAME.toml")],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Create a game from a game file, and print its id."""
    spare(output, game)
    made = referee_of(context, home).new(game)
    show(made.id + "\n", output)
    if made.host:
        note(HOST_WARNING)
    step = "start" if len(made.holders) == len(made.seats) else "invite"
    note(f"Created {made.name}. Next: pbem {step} {in_a_command(made.name)}")


@app.command()
def invite(
    context: typer.Context, name: GameName, output: Output = None, home: HomeOption = None
) -> None:
    """Print the invitation to send or post."""
    show(game_of(context, home, name).invitation(), output)


@app.command()
def start(context: typer.Context, name: GameName, home: HomeOption = None) -> None:
    """Open turn 1, once every seat is held."""
    game_of(context, home, name).start()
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
    referee = referee_of(context, home)
    for trouble in referee.mail.troubles():
        note(f"MAIL IS HELD UP. {trouble}")
    if name:
        show_document(referee.game(name).status(), output, as_json, private=True)
        return
    found, broken = [], False
    for game in referee.games():
        try:
            found.append(game.status())
        except Refused as refusal:
            note(f"{game}: {refusal}")
            broken = True
    if as_json:
        show_json([game.json for game in found], output, private=True)
    else:
        show("\n".join(game.text for game in found), output, private=True)
    if broken:
        raise typer.Exit(1)
    if not found:
        note(f"The home {referee.home} has no games. Create one with `pbem new GAME.toml`.")


@app.command()
def form(
    context: typer.Context,
    name: GameName,
    seat: Annotated[str, typer.Option(metavar="S")],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Print a seat's order form for the open turn."""
    show(game_of(context, home, name).form(seat), output, private=True)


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
    if public == (seat is not None):
        raise WrongUse("say whose report: either --seat S or --public.")
    told, private = game_of(context, home, name).report(seat, turn), not public
    match form:
        case Format.TEXT | Format.JSON:
            show_document(told, output, form is Format.JSON, private=private)
        case Format.MARKDOWN | Format.BBCODE:
            show(told.for_forum(form), output, private=private)
        case Format.HTML:
            show(told.html(), output, private=private)
        case Format.SVG:
            show(told.svg(), output, private=private)
        case Format.PNG if output and output != files.STANDARD_INPUT:
            files.write(output, told.png(), private=private)
        case Format.PNG if sys.stdout.isatty():
            raise WrongUse("a PNG cannot be shown in a terminal. Give a file for it: -o map.png")
        case Format.PNG:
            sys.stdout.buffer.write(told.png())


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
    done = game_of(context, home, name).export(output, secrets=secrets)
    note(f"Wrote {plural(done.entries, 'entry')}. Anyone can check them: pbem audit {output}")
    if secrets and not done.over:
        note("Warning: it holds every secret of a game in play. Give it to no player.")
