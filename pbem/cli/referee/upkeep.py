"""Commands for looking after a home."""

from pathlib import Path
from typing import Annotated

import typer

from pbem import files
from pbem.cli.app import GameName, HomeOption, Output, app, home_of, note, office_of, show, spare
from pbem.errors import Refused, WrongUse, reading
from pbem.text import did_you_mean, listed, plural, quoted


@app.command()
def backup(
    context: typer.Context,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE.zip")],
    home: HomeOption = None,
) -> None:
    """Copy the home's games, key and settings into one file."""
    from pbem.judge.upkeep.backup import back_up

    office = office_of(context, home)
    files.check_writable(output)
    spare(output, office.home.database, office.home.database_settings, office.home.referee_key)
    back_up(office, output)
    note(f"Wrote {output}. It holds your key and every secret, so keep it private.")


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE.zip")],
    home: HomeOption = None,
) -> None:
    """Make a new home from a backup."""
    from pbem.judge.upkeep import backup

    games, tournaments = backup.restore(office_of(context, home), file)
    if games:
        note(
            f"Restored {listed(games)}. No turn runs unattended until `pbem resume NAME`. First "
            "give `pbem submit` the last report that was sent: it stops the game if this backup "
            "is older."
        )
    if tournaments:
        note(
            f"Restored {listed(tournaments)}. No tournament goes on unattended until `pbem "
            "tournament update NAME`. First give `pbem tournament submit` the last letter that "
            "was sent: it stops the tournament if this backup is older."
        )


@app.command()
def successor(
    context: typer.Context, name: GameName, output: Output = None, home: HomeOption = None
) -> None:
    """Write a game file that carries on from a game's position."""
    from pbem.judge.upkeep import backup

    with office_of(context, home).campaign(name) as campaign:
        text = backup.successor(campaign)
    show(text, output, private=True)
    note("It holds the position's secrets. Edit it if you must, then give it to `pbem new`.")


@app.command()
def rebuild(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    home: HomeOption = None,
) -> None:
    """Rebuild the derived tables of one game, or all, from the log."""
    office, well = office_of(context, home), True
    for game in [name] if name else office.names():
        try:
            with reading(game), office.campaign(game, rebuild=True) as campaign:
                size = campaign.ledger.size
            note(f"Rebuilt {game} from {plural(size, 'entry')}.")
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
    from pbem.reports.render import template_names

    own, known = home_of(context, home), template_names()
    for name in names or ():
        if name not in known:
            raise WrongUse(f"no template is called {quoted(name)}.{did_you_mean(name, known)}")
    for name in names or ():
        own.make()
        text = files.read_text(files.shipped("templates") / name)
        fresh = files.create(own.templates / name, text, private=True)
        note(f"{'Edit' if fresh else 'Left as it is:'} {own.templates / name}")
    if not names:
        show("".join(f"{n}{'  (yours)' * (own.templates / n).is_file()}\n" for n in known))
