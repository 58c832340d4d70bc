"""Commands that need no seat and no home."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbem import files
from pbem.cli.app import AsJson, Output, UnusedHome, app, note, rendered, show
from pbem.errors import Refused, WrongUse, reading
from pbem.text import listed, plural

if TYPE_CHECKING:
    from pbem.rules.contract import AnyRuleset


def ruleset_named(name: str) -> "AnyRuleset":
    from pbem.rules import registry

    try:
        return registry.ruleset(name)
    except Refused as refusal:
        raise WrongUse(refusal.message) from None


@app.command()
def demo(
    rules: Annotated[str, typer.Argument(metavar="[RULES]")] = "carriers",
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR")] = Path("pbem-demo"),
    home: UnusedHome = None,
) -> None:
    """Play a short campaign with fresh keys and dice, and audit it."""
    from pbem.demos.game import play_demo

    if not (files.shipped("samples") / ruleset_named(rules).name / "demo").is_dir():
        raise WrongUse(f"the ruleset {rules} has no demo. Try `pbem simulate {rules}`.")
    tour = play_demo(ruleset_named(rules).name, output)
    show(rendered(tour))
    if tour.verdict.failure or not tour.verdict.complete:
        raise typer.Exit(1)


@app.command()
def trial(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE.toml...")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the positions reached.")] = False,
    output: Output = None,
    home: UnusedHome = None,
) -> None:
    """Ask "what if": play a position, orders and given dice."""
    from pbem.reports.render import Printer
    from pbem.reports.render import as_json as to_text
    from pbem.reports.stories import story
    from pbem.rules.trial import Trial, play_trial, read_trials

    def trials_in(path: Path) -> list[Trial]:
        folder = files.as_typed(path).parent
        with reading(path):
            return read_trials(
                files.read_text(path), opener=lambda name: files.read_text(folder / name)
            )

    trials = [(path, item) for path in paths for item in trials_in(path)]
    played = [(path, play_trial(item)) for path, item in trials]
    if as_json:
        reached = [
            {"name": tried.trial.name, "position": tried.position, "failures": tried.failures}
            for _, tried in played
        ]
        show(to_text(reached), output)
    else:
        printer = Printer()
        show("\n".join(printer.text(story(tried)) for _, tried in played), output)
    for path, tried in played:
        for failure in tried.failures:
            note(f"{path}: {tried.trial.name}: {failure}")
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
    from pbem import simulation
    from pbem.reports import render

    totals = simulation.simulate(ruleset_named(rules), games, turns, seed)
    if as_json:
        return show(render.as_json(vars(totals)), output)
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
