"""Commands that need no seat and no home."""

from pathlib import Path
from typing import Annotated

import typer

from pbem import api, files
from pbem.cli.app import (
    AsJson,
    Output,
    UnusedHome,
    app,
    note,
    show,
    show_document,
)
from pbem.cli.console import show_json
from pbem.errors import WrongUse
from pbem.text import listed, plural


@app.command()
def demo(
    rules: Annotated[str, typer.Argument(metavar="[RULES]")] = "carriers",
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR")] = Path("pbem-demo"),
    home: UnusedHome = None,
) -> None:
    """Play a short campaign with fresh keys and dice, and audit it."""
    from pbem.api.rulebooks import ruleset_named
    from pbem.demos.game import play_demo

    if not (files.shipped("samples") / ruleset_named(rules).name / "demo").is_dir():
        raise WrongUse(f"the ruleset {rules} has no demo. Try `pbem simulate {rules}`.")
    tour = play_demo(rules, output)
    show_document(api.Document(tour))
    if tour.verdict["failure"] or not tour.verdict["complete"]:
        raise typer.Exit(1)


@app.command()
def trial(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE.toml...")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the positions reached.")] = False,
    output: Output = None,
    home: UnusedHome = None,
) -> None:
    """Ask "what if": play a position, orders and given dice."""
    played = [(path, tried) for path in paths for tried in api.trials(path)]
    if as_json:
        reached = [
            {"name": tried.name, "position": tried.position, "failures": tried.failures}
            for _, tried in played
        ]
        show_json(reached, output)
    else:
        show("\n".join(tried.text for _, tried in played), output)
    for path, tried in played:
        for failure in tried.failures:
            note(f"{path}: {tried.name}: {failure}")
    failed = sum(bool(tried.failures) for _, tried in played)
    note(f"{plural(len(played), 'trial')}: {len(played) - failed} passed, {failed} failed.")
    raise typer.Exit(bool(failed))


@app.command()
def simulate(
    rules: Annotated[str, typer.Argument(metavar="RULES")],
    games: Annotated[int, typer.Option(metavar="N", min=1)] = 1,
    turns: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Default: to each game's end.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed, the same games.")] = 0,
    as_json: AsJson = False,
    output: Output = None,
    home: UnusedHome = None,
) -> None:
    """Let bots play, with no signing or storage."""
    totals = api.simulate(rules, games, turns=turns, seed=seed)
    if as_json:
        return show_json(vars(totals), output)
    lines = [
        f"{plural(totals.games, 'game')}, {plural(totals.turns, 'turn')} and "
        f"{plural(totals.orders, 'order')}, adjudicated in {totals.seconds:.2f} seconds."
    ]
    for title, counts in (
        ("Orders", totals.fates),
        ("Endings", totals.endings),
        ("Wins", totals.wins),
    ):
        lines.append(f"{title}: {listed(f'{k} {n:,}' for k, n in counts.most_common()) or 'none'}.")
    return show("\n".join(lines) + "\n", output)
