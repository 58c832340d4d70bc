"""Commands for looking after a home."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.app import GameName, HomeOption, Output, app, game_of, note, referee_of, show
from pbem.errors import Refused
from pbem.text import in_a_command, listed, plural


@app.command()
def backup(
    context: typer.Context,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE.zip")],
    home: HomeOption = None,
) -> None:
    """Copy the home's games, key and settings into one file."""
    referee_of(context, home).backup(output)
    note(f"Wrote {output}. It holds your key and every secret, so keep it private.")


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE.zip")],
    home: HomeOption = None,
) -> None:
    """Make a new home from a backup."""
    games, tournaments = referee_of(context, home).restore(file)
    if games:
        resume = listed([f"`pbem resume {in_a_command(name)}`" for name in games])
        note(
            f"Restored {listed(games)}. No turn runs unattended until {resume}. First give `pbem "
            "submit` the last report that was sent: it stops the game if this backup is older."
        )
    if tournaments:
        update = listed([f"`pbem tournament update {in_a_command(name)}`" for name in tournaments])
        note(
            f"Restored {listed(tournaments)}. No tournament goes on unattended until {update}. "
            "First give `pbem tournament submit` the last letter that was sent: it stops the "
            "tournament if this backup is older."
        )


@app.command()
def successor(
    context: typer.Context, name: GameName, output: Output = None, home: HomeOption = None
) -> None:
    """Write a game file that carries on from a game's position."""
    show(game_of(context, home, name).successor(), output, private=True)
    note("It holds the position's secrets. Edit it if you must, then give it to `pbem new`.")


@app.command()
def rebuild(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    home: HomeOption = None,
) -> None:
    """Rebuild the derived tables of one game, or all, from the log."""
    referee, well = referee_of(context, home), True
    for game in [referee.game(name)] if name else referee.games():
        try:
            note(f"Rebuilt {game} from {plural(game.rebuild(), 'entry')}.")
        except Refused as refusal:  # The other games are still rebuilt.
            note(refusal)
            well = False
    raise typer.Exit(not well)


@app.command()
def templates(
    context: typer.Context,
    names: Annotated[list[str] | None, typer.Argument(metavar="[TEMPLATE]...")] = None,
    home: HomeOption = None,
) -> None:
    """List the templates, or copy some into the home to edit."""
    referee = referee_of(context, home)
    if names:
        for path, fresh in referee.copy_templates(*names).items():
            note(f"{'Edit' if fresh else 'Left as it is:'} {path}")
    else:
        show("".join(f"{name}{'  (yours)' * own}\n" for name, own in referee.templates().items()))
