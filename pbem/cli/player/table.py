"""Shortcuts for a player who hosts a table."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbem import files
from pbem.cli.anyone.evidence import proof_text
from pbem.cli.app import GameName, HomeOption, Output, app, note, office_of, rendered, show
from pbem.cli.referee.games import HOST_WARNING
from pbem.cli.referee.turns import finish_turn
from pbem.errors import reading

if TYPE_CHECKING:
    from pbem.judge.core.office import Office
    from pbem.reports.documents import Report

Words = Annotated[list[str], typer.Argument(metavar="WORDS...")]


@app.command()
def table(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="A name, or a game file.")],
    seats: Annotated[list[str] | None, typer.Argument(metavar="[YOU OTHERS...]")] = None,
    cards: Annotated[bool, typer.Option("--cards", help="With a pack of 52 cards.")] = False,
    home: HomeOption = None,
) -> None:
    """Open a table for any board game, with you in its first seat."""
    from pbem import hosted_table as hosting
    from pbem.judge.core.gamefile import GameFile

    from_file = name.endswith(".toml")
    text = (
        files.read_text(Path(name))
        if from_file
        else hosting.quick_game(name, seats or ["me"], cards)
    )
    with reading(name):
        file = GameFile.read(text, hosted=True)
        hosting.open_table(office_of(context, home), file)
    if file.host:
        note(f"{HOST_WARNING} Send the others the text from: pbem invite {file.name}")
    note(f"The table is open. Try: pbem roll {file.name} 2d6 for practice")


def _play(office: "Office", name: str, orders: str) -> "Report":
    from pbem import hosted_table as hosting
    from pbem.judge.views import reporting

    seat, turn = hosting.play(office, name, orders)
    finish_turn(office, name, wait=True)
    return reporting.report(office, name, seat, turn)


@app.command()
def play(
    context: typer.Context,
    name: GameName,
    words: Words,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Give orders at your own table, with ; between them."""
    office = office_of(context, home)
    report = _play(office, name, " ".join(words).replace(";", "\n"))
    show(rendered(report, office.home), output, private=True)


@app.command(context_settings={"ignore_unknown_options": True})
def roll(
    context: typer.Context,
    name: GameName,
    words: Words,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Roll at your own table, and print the proof."""
    from pbem.audit.proving import Source
    from pbem.proof.evidence import Evidence

    report = _play(office_of(context, home), name, "roll " + " ".join(words))
    for event in report.played.events if report.played else ():
        if event.get("result") is not None:
            note(f"Result: {event['result']}")
    if report.played and report.played.rolls:
        source = Source.of_report(Evidence.read(rendered(report, as_json=True)))
        show(proof_text(source.roll(report.turn, 1)), output)
