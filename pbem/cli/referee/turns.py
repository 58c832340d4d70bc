"""Commands that take orders and run turns."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from pbem import api
from pbem.cli.app import (
    GameName,
    HomeOption,
    Output,
    app,
    game_of,
    note,
    referee_of,
    show,
)
from pbem.cli.console import tell
from pbem.cli.referee.beacon import beacon_for
from pbem.cli.referee.games import how_to_send
from pbem.errors import Refused
from pbem.files import spare
from pbem.text import plural


@app.command()
def submit(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="- is standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="One JSON receipt a line.")] = False,
    encrypted: Annotated[
        bool, typer.Option("--encrypted", help="Receipts that only their seats can read, to post.")
    ] = False,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Take joins and orders, bare or in mail; print receipts."""
    spare(output, *paths)
    referee, receipts, status = referee_of(context, home), list[str](), 0
    for _, answers in referee.submit_files(paths):
        for answer in answers:
            if answer.refusal:
                note(answer.refusal)
        accepted = [answer for answer in answers if answer.accepted]
        status |= not accepted
        # A saved thread holds all the orders ever posted, and only the new ones are news.
        shown = [answer for answer in accepted if answer.status != "repeat"] or accepted
        if repeats := len(accepted) - len(shown):
            note(f"{plural(repeats, 'message')} had been taken before.")
        if not as_json:  # First, so that the output ends with a receipt and can serve as one.
            receipts += _table_talk(referee, answers, forms=not encrypted)
        for answer in shown:
            if encrypted and answer.seat:
                receipts += [f"For {answer.seat}:\n", answer.encrypted()]
            elif encrypted:
                note(answer.text)  # The referee's own, and not for posting.
            else:
                receipts.append((json.dumps(answer.json) if as_json else answer.text) + "\n")
        for answer in answers:
            old_orders = (
                answer not in shown and answer.document and answer.document.kind == "receipt"
            )
            for news in () if old_orders else answer.news:
                tell(news)
    if receipts:
        show("".join(receipts).rstrip("\n") + "\n", output, private=True)
    raise typer.Exit(status)


def _table_talk(referee: "api.Referee", answers: "list[api.Answer]", *, forms: bool) -> list[str]:
    """For a file that was played at once, its journal or its lock; for a crossed one, its form."""
    texts = []
    for answer in answers:
        if answer.game and answer.locked and not answer.news and answer.json["kind"] == "receipt":
            game = referee.game(answer.game)
            texts.append(f"{game.lock_notice() or game.report(turn=answer.json['turn'])}\n")
    for answer in [answer for answer in answers if answer.refusal][-1:]:
        if forms and answer.status == "crossed" and answer.game and answer.seat:
            game = referee.game(answer.game)
            with suppress(Refused):  # With the turn locked, the form comes with its report.
                game.must_be_open()
                texts.append(game.form(answer.seat))
    return texts


@app.command()
def run(
    context: typer.Context,
    name: GameName,
    turn: Annotated[int, typer.Option(metavar="N", min=1, help="The open turn's number.")],
    force: Annotated[bool, typer.Option("--force", help="Run without missing orders.")] = False,
    wait: Annotated[bool, typer.Option("--wait", help="Until the beacon's round is due.")] = False,
    relay: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Default: $PBEM_DRAND_RELAY, or drand's."),
    ] = None,
    beacon: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The round, as a relay gives it.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Lock a turn's orders, roll its dice and resolve it."""
    game = game_of(context, home, name)
    if not game.run(turn, force=force, beacon=beacon_for(relay, beacon, wait=wait)):
        return note(f"Turn {turn} has already been run. Nothing was done.")
    after = "The game is over." if game.result else f"Turn {game.turn} is open."
    return note(f"Turn {turn} is run. {after} {how_to_send(name)}")
