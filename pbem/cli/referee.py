"""Commands for referees."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbem import files
from pbem.cli.app import AsJson, GameName, HomeOption, Output, app, home_of, note, rendered, show
from pbem.errors import Refused, WrongUse, reading
from pbem.text import did_you_mean, plural, quoted

if TYPE_CHECKING:
    from pbem.judge.office import Office


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def _office(context: typer.Context, home: Path | None) -> "Office":
    from pbem.judge.office import Office

    return Office(home_of(context, home))


def _typed(name: str) -> str:
    """A game's name as it would be typed in a shell."""
    return name if name.replace("-", "").replace("_", "").isalnum() else f'"{name}"'


@app.command()
def new(
    context: typer.Context,
    game: Annotated[Path, typer.Argument(metavar="GAME.toml")],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Create a game from a game file, and print its id."""
    from pbem.judge import founding
    from pbem.judge.gamefile import GameFile

    with reading(game):
        file = GameFile.read(files.read_text(game))
        show(founding.create(_office(context, home), file) + "\n", output)
    step = "start" if len(file.keys) == len(file.seats) else "invite"
    note(f"Created {file.name}. Next: pbem {step} {_typed(file.name)}")


@app.command()
def invite(
    context: typer.Context, name: GameName, output: Output = None, home: HomeOption = None
) -> None:
    """Print the invitation to send or post."""
    from pbem.judge import founding

    office = _office(context, home)
    show(rendered(founding.invitation(office, name), office.home), output)


@app.command()
def start(context: typer.Context, name: GameName, home: HomeOption = None) -> None:
    """Open turn 1, once every seat is held."""
    from pbem.judge import founding

    founding.start(_office(context, home), name)
    note(f"Turn 1 is open. Send each seat its report: pbem report {_typed(name)} --seat S")


@app.command()
def status(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    as_json: AsJson = False,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Show who has joined, and whose orders are in."""
    from pbem.judge import standing
    from pbem.proof.encoding import to_json
    from pbem.reports import render

    office = _office(context, home)
    games = [standing.status(office, game) for game in ([name] if name else office.names())]
    if as_json:
        show(render.as_json(to_json(games[0] if name else games)), output, private=True)
    else:
        show("\n".join(rendered(game, office.home) for game in games), output, private=True)
    if not games:
        note(f"The home {office.home.path} has no games. Create one with `pbem new GAME.toml`.")


@app.command()
def form(
    context: typer.Context,
    name: GameName,
    seat: Annotated[str, typer.Option(metavar="S")],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Print a seat's order form for the open turn."""
    from pbem.judge import reporting
    from pbem.reports.render import Press

    office = _office(context, home)
    latest = reporting.report(office, name, seat)
    if latest.next is None:
        raise Refused(f"{latest.name} is over, so no turn is open.")
    show(Press(office.home.templates).form(latest), output, private=True)


@app.command()
def submit(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="- is standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="One JSON receipt a line.")] = False,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Take joins and orders, bare or in mail; print receipts."""
    import json

    from pbem.judge import intake
    from pbem.reports.render import Press

    office = _office(context, home)
    press, receipts, status = Press(office.home.templates), [], 0
    for submission in intake.submit(office, paths):
        for refusal in submission.refusals:
            note(refusal)
        status |= not submission.accepted
        for receipt in submission.accepted:
            text = json.dumps(press.fields(receipt)) if as_json else press.text(receipt)
            receipts.append(text + "\n")
    if receipts:
        show("".join(receipts).rstrip("\n") + "\n", output, private=True)
    raise typer.Exit(status)


@app.command()
def run(
    context: typer.Context,
    name: GameName,
    turn: Annotated[int, typer.Option(metavar="N", min=1, help="The open turn's number.")],
    force: Annotated[bool, typer.Option("--force", help="Run without missing orders.")] = False,
    home: HomeOption = None,
) -> None:
    """Lock a turn's orders, roll its dice and resolve it."""
    from pbem.judge import standing, turns

    office = _office(context, home)
    if not turns.run(office, name, turn, force=force):
        return note(f"Turn {turn} has already been run. Nothing was done.")
    now = standing.status(office, name)
    after = "The game is over." if now.result else f"Turn {now.turn} is open."
    return note(f"Turn {turn} is run. {after} Send each: pbem report {_typed(now.name)} --seat S")


@app.command()
def report(
    context: typer.Context,
    name: GameName,
    turn: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="0 is the start. Default: the last run.")
    ] = None,
    seat: Annotated[str | None, typer.Option(metavar="S", help="For this seat alone.")] = None,
    public: Annotated[bool, typer.Option("--public", help="For anyone.")] = False,
    form: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TEXT,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Print a turn's report."""
    from pbem.judge import reporting

    if public == (seat is not None):
        raise WrongUse("say whose report: either --seat S or --public.")
    office = _office(context, home)
    document = reporting.report(office, name, seat, turn)
    show(rendered(document, office.home, form is Format.JSON), output, private=not public)


@app.command()
def export(
    context: typer.Context,
    name: GameName,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR")],
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Open every seal mid-game, for an arbiter.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """Write the log and its checkpoint for anyone to audit."""
    from pbem.judge.export import export as write_export

    done = write_export(_office(context, home), name, output, secrets=secrets)
    note(f"Wrote {plural(done.entries, 'entry')}. Anyone can check them: pbem audit {output}")
    if secrets and not done.over:
        note("Warning: it holds every secret of a game in play. Give it to no player.")


@app.command()
def rebuild(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    home: HomeOption = None,
) -> None:
    """Rebuild the derived tables of one game, or all, from the log."""
    office = _office(context, home)
    for game in [name] if name else office.names():
        with office.campaign(game, rebuild=True) as campaign:
            size = campaign.ledger.size
        note(f"Rebuilt {game} from {plural(size, 'entry')}.")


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
