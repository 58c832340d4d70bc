"""Commands that say where games are kept, and move them."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.app import GameName, HomeOption, app, note, referee_of, show
from pbem.text import plural, quoted


@app.command()
def database(
    context: typer.Context,
    url: Annotated[
        str | None, typer.Argument(metavar="[URL]", help="postgresql://USER@HOST/DATABASE")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Show where the games are kept, or keep them in PostgreSQL."""
    referee = referee_of(context, home)
    if url is not None and referee.use_postgres(url):
        note("Everything is copied. games.sqlite.old can no longer play; you may delete it.")
    show(f"{referee.database()}: {plural(len(referee.games()), 'game')}\n")
    referee.check_key()  # A worker's home must have the right one.


move_app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Move a game to another home."
)
app.add_typer(move_app, name="move")


@move_app.command("out")
def move_out(
    context: typer.Context,
    name: GameName,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE.zip")],
    home: HomeOption = None,
) -> None:
    """Stop a game here, and write it whole into a parcel.

    The parcel holds the referee's private key and every secret, unencrypted.
    """
    from pbem.hosted_table import Host

    referee = referee_of(context, home)
    referee.move_out(name, output)
    note(
        f"{name} can now only be read here. In its new home: pbem move in {output}\n"
        "The parcel holds the game's secrets and the referee's private key, so guard it."
    )
    if seat := (host := Host(referee)).seat_at(referee.game(name)):
        note(
            f"Your key for the seat {seat} stays here, like any player's. Keep it, and sign with: "
            f"pbem sign ORDERS --key {host.key_file}"
        )


@move_app.command("in")
def move_in(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE.zip")],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="What to call it here.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Check a parcel, and take its game into this home."""
    arrival = referee_of(context, home).move_in(file, name)
    note(
        f"{arrival.name} is here, with {plural(arrival.entries, 'entry')}. Delete the parcel, and "
        "tell the players where to send orders."
    )
    if arrival.held:
        note(f"No deadline runs it until: pbem resume {quoted(arrival.name, 200)}")
