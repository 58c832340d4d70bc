"""Commands for a club's host: where games are kept, and moving them."""

from pathlib import Path
from typing import Annotated

import typer

from pbem import files
from pbem.cli.app import GameName, HomeOption, app, note, office_of, show, spare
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
    from pbem.judge.upkeep.moving import use_postgres
    from pbem.postroom.tick import between_passes

    office = office_of(context, home)
    if url is not None:
        with between_passes(office.home):
            if use_postgres(office, url):
                note(
                    "Everything is copied. games.sqlite.old can no longer play; you may delete it."
                )
        office = office_of(context, home)
    place = office.database.place if office.home.has_database else office.home.database
    show(f"{place}: {plural(len(office.names()), 'game')}\n")
    if not office.is_unused():
        _ = office.key  # A worker's home must have the right one.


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
    from pbem import hosted_table as hosting
    from pbem.judge.upkeep import moving

    office = office_of(context, home)
    files.check_writable(output)
    spare(output, office.home.database, office.home.database_settings, office.home.referee_key)
    moving.move_out(office, name, output)
    note(
        f"{name} can now only be read here. In its new home: pbem move in {output}\n"
        "The parcel holds the game's secrets and the referee's private key, so guard it."
    )
    with office.campaign(name) as campaign:
        host = hosting.host_of(office, campaign)
    if host:
        seat, _ = host
        note(
            f"Your key for the seat {seat} stays here, like any player's. Keep it, and sign with: "
            f"pbem sign ORDERS --key {hosting.key_path(office)}"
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
    from pbem.judge.upkeep import moving

    arrival = moving.move_in(office_of(context, home), file, name)
    note(
        f"{arrival.name} is here, with {plural(arrival.entries, 'entry')}. Delete the parcel, and "
        "tell the players where to send orders."
    )
    if arrival.held:
        note(f"No deadline runs it until: pbem resume {quoted(arrival.name, 200)}")
