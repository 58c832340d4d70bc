"""`pbem tournament`, and its commands for players and onlookers, who need no director's home."""

from pathlib import Path
from typing import Annotated

import typer

from pbem import files
from pbem.cli.anyone import evidence
from pbem.cli.app import (
    AsJson,
    HomeOption,
    Output,
    UnusedHome,
    app,
    home_of,
    note,
    rendered,
    show,
    spare,
)
from pbem.cli.player.letters import KEY, load_key
from pbem.errors import reading

commands = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(commands, name="tournament")

_DEMO_FOLDER = Path("pbem-demo/tournament")
Letter = Annotated[
    Path, typer.Argument(metavar="LETTER", help="The invitation, or your letter for any round.")
]


@commands.callback()
def _before_any_command() -> None:
    """Run a round robin, a Swiss or a knockout, or play in one.

    \b
    New here?  pbem tournament demo
    Directors: new, invite, submit, round, update, rule, finish, export
    Players:   enter, ask
    Anyone:    standings, audit
    """


def _sign(
    context: typer.Context,
    home: Path | None,
    letter: Path,
    body: str,
    key: Path,
    output: Path | None,
    address: str | None = None,
) -> None:
    from pbem.mail.parts import all_text
    from pbem.tournament import player

    spare(output, letter, key)
    with reading(letter):
        ledger = player.tournament_in(all_text(files.read_bytes(letter, files.MAIL_LIMIT)))
    sealed = player.ask(home_of(context, home), ledger, body, load_key(key), address)
    show(sealed.block, output)
    note(f"Signed {sealed.summary}. Send {output or 'the whole block'} to the director.")


@commands.command()
def enter(
    context: typer.Context,
    letter: Annotated[Path, typer.Argument(metavar="INVITATION")],
    player: Annotated[str, typer.Option(metavar="P", help="A short name, such as ajax.")],
    key: Annotated[Path, KEY],
    name: Annotated[str, typer.Option(metavar="TEXT", help="Your name. It is public.")] = "",
    email: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Only the director learns it.")
    ] = None,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Answer an invitation with a signed entry."""
    from pbem.tournament.messages import full_name, player_name

    body = f"enter {player_name(player)} {full_name(name)}"
    _sign(context, home, letter, body, key, output, email)


@commands.command()
def ask(
    context: typer.Context,
    letter: Letter,
    words: Annotated[list[str], typer.Argument(metavar="REQUEST...")],
    key: Annotated[Path, KEY],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Sign a withdrawal, a protest, or a table game's result.

    \b
    withdraw | protest WORDS | result 1.2: ajax 12, belfast 9
    """
    _sign(context, home, letter, " ".join(words), key, output)


@commands.command()
def audit(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A tournament's export.")],
    against: evidence.Against = None,
    full: evidence.Full = False,
    as_json: AsJson = False,
    output: Output = None,
    home: UnusedHome = None,
) -> None:
    """Check the draws, every game and the standings, trusting nobody."""
    spare(output, *(against or ()))
    verdict = evidence.audited_tournament(folder, against)
    show(rendered(verdict, as_json=as_json), output)
    evidence.conclude(verdict, full)


@commands.command()
def demo(
    path: Annotated[
        Path | None, typer.Argument(metavar="[TOURNAMENT.toml]", help="Default: the sample.")
    ] = None,
    players: Annotated[int, typer.Option(metavar="N", min=2, max=12)] = 5,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR")] = _DEMO_FOLDER,
    home: UnusedHome = None,
) -> None:
    """Let bots play a whole tournament, and audit it."""
    from pbem.demos.tournament import play_demo
    from pbem.tournament.director.planfile import PlanFile

    path = path or files.shipped("samples") / "tournament" / "tournament.toml"
    with reading(path):
        file = PlanFile.open(path)
    for document in play_demo(file, players, output):
        show(rendered(document) + "\n")
    verdict = evidence.audited_tournament(output / "export")
    show(rendered(verdict))
    note(f"Look further: pbem tournament status --home {output / 'director'}")
    evidence.conclude(verdict, full=True)
