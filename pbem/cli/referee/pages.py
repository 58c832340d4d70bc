"""Publishing a game as web pages."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.app import GameName, HomeOption, app, game_of, note
from pbem.text import plural


@app.command()
def site(
    context: typer.Context,
    name: GameName,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR")],
    home: HomeOption = None,
) -> None:
    """Write a web site: public reports, a replay and the export."""
    done = game_of(context, home, name).site(output)
    holds = "The game is over, so it shows every secret." if done.over else "It holds no secrets."
    note(f"Wrote {plural(done.reports, 'report')}. {holds} Open {output / 'index.html'}")
