"""`pbem rules`: a rule or an order, explained with one game's options."""

from pathlib import Path
from typing import Annotated

import typer

from pbem import files
from pbem.cli.app import HomeOption, Output, app, office_of, show
from pbem.errors import WrongUse, reading
from pbem.proof.encoding import Json, from_json, parse_json


@app.command()
def rules(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="RULES")],
    topic: Annotated[list[str] | None, typer.Argument(metavar="[RULE or ORDER]")] = None,
    game: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="GAME",
            help="Use this game's options: its name, game file, invitation or JSON report.",
        ),
    ] = None,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Explain a rule or an order."""
    from pbem.cli.anyone.trying import ruleset_named
    from pbem.reports.rulebook import contents, explained
    from pbem.rules.rulebook import articles, look_up
    from pbem.tables import Table

    ruleset = ruleset_named(name)
    played, options = name, ruleset.options(Table(ruleset.usual_options))
    if game and (files.as_typed(Path(game)).is_file() or Path(game).suffix):
        played, options = _options_in(Path(game))
    elif game:
        with office_of(context, home).campaign(game) as campaign:
            played, options = campaign.ledger.game.rules, campaign.ledger.game.options
    if played != name:
        raise WrongUse(f"{game} is a game of {played}. Write: pbem rules {played}")
    if not (book := articles(ruleset.rulebook(options))):
        raise WrongUse(f"the ruleset {name} has no rulebook of its own. See its manual.")
    forms = ruleset.phrasebook(None).forms
    if topic:
        return show(explained(look_up(" ".join(topic), book, forms)), output)
    return show(contents(name, book, forms), output)


def _options_in(path: Path) -> tuple[str, Json]:
    from pbem.proof.entries import Entry
    from pbem.proof.invitation import read_invitation
    from pbem.proof.ledger import Ledger
    from pbem.reports.documents import Report

    with reading(path):
        if path.suffix.lower() == ".toml":
            from pbem.judge.core.gamefile import GameFile

            file = GameFile.open(path)
            return file.rules, file.options
        text = files.read_text(path, files.MAIL_LIMIT)
        if text.lstrip().startswith("{") and (
            excerpt := from_json(parse_json(text), Report).excerpt
        ):
            game = Ledger.begin(Entry.parse(excerpt.first.encode())).game
        else:
            game = read_invitation(text).game
        return game.rules, game.options
