"""Commands for the director of a tournament."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pbem import files
from pbem.cli.app import AsJson, HomeOption, Output, note, office_of, rendered, show, spare
from pbem.cli.tournament.entrant import commands
from pbem.cli.tournament.rounds import (
    bring_up_to_date,
    command_for,
    director_of,
    has_passed,
    show_round,
    tell,
)
from pbem.errors import Refused, WrongUse, reading
from pbem.text import plural

Name = Annotated[str, typer.Argument(metavar="NAME", help="The tournament's name.")]
Relays = Annotated[
    list[str] | None, typer.Option(metavar="URL", help="Default: $PBEM_DRAND_RELAY, or drand's.")
]
SavedRound = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The beacon's round, as a relay gives it.")
]


class Format(StrEnum):
    TEXT = "text"
    HTML = "html"
    JSON = "json"
    CSV = "csv"


@commands.command()
def new(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(metavar="TOURNAMENT.toml")],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Create a tournament from its file, and print its id."""
    from pbem.tournament.director import founding
    from pbem.tournament.director.planfile import PlanFile

    spare(output, path)
    with reading(path):
        file = PlanFile.open(path)
        show(founding.create(office_of(context, home), file) + "\n", output)
    if not file.beacon:
        note("Warning: with no beacon you could steer the first draw, and every audit says so.")
    step = "round" if file.players else "invite"
    note(f"Created {file.name}. Next: {command_for(step, file.name)}")


@commands.command()
def invite(
    context: typer.Context,
    name: Name,
    player: Annotated[
        str | None, typer.Option(metavar="P", help="This player's letter for the round, instead.")
    ] = None,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Print the invitation, or a player's letter, to send or post."""
    from pbem.tournament.director import founding, games

    director = director_of(context, home, name)
    if player and (player := player.lower()) not in director.ledger.players:
        raise WrongUse(director.ledger.no_such_player(player))
    if player and director.ledger.rounds:
        return show(rendered(games.letter_for(director, player), director.office.home), output)
    with director.book() as book:
        invitation = founding.invitation(book, player)
    return show(rendered(invitation, director.office.home), output)


@commands.command()
def register(
    context: typer.Context,
    name: Name,
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="A short name, such as ajax.")],
    key: Annotated[str, typer.Argument(metavar="KEY", help="A .pub file, or its line.")],
    full_name: Annotated[str, typer.Option("--name", metavar="TEXT", help="It is public.")] = "",
    email: Annotated[str, typer.Option(metavar="ADDRESS", help="Also to change it later.")] = "",
    home: HomeOption = None,
) -> None:
    """Register a player by public key."""
    from pbem.tournament.director import founding, planfile

    listed = planfile.listing(player, planfile.key_line(key), full_name, email)
    with director_of(context, home, name).book() as book:
        added = founding.register(book, listed)
    again = f"{listed.player} was registered before." + " The address is recorded." * bool(email)
    note(f"Registered {listed.player}, with the key {listed.key.fingerprint}." if added else again)


@commands.command()
def submit(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="- is standard input.")],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Take players' entries and requests; print receipts."""
    from pbem.judge.intake import read_all
    from pbem.tournament.director import intake

    spare(output, *paths)
    office, receipts, status = office_of(context, home), list[str](), 0
    for source, content in read_all(paths):
        before = len(receipts)
        for taken in (
            [content] if isinstance(content, Refused) else intake.take_all(office, content)
        ):
            if isinstance(taken, Refused):
                note(f"{source}: {taken.message}")
            else:
                receipts.append(rendered(taken.answer, office.home))
                note(f"{source}: {taken.subject}.")
        status |= len(receipts) == before
    if receipts:
        show("\n".join(receipts), output)
    raise typer.Exit(status)


@commands.command("round")
def next_round(
    context: typer.Context,
    name: Name,
    ends: Annotated[
        str | None, typer.Option(metavar="DATE", help="Default: round_days after the draw.")
    ] = None,
    wait: Annotated[bool, typer.Option("--wait", help="Until the beacon's round is due.")] = False,
    relay: Relays = None,
    beacon: SavedRound = None,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Draw the next round, and create and start its games."""
    from pbem.tournament.director import boards, rounds

    director = director_of(context, home, name)
    tell(boards.tend_all(director, has_passed(director)))
    known = len(director.ledger.rounds)
    rounds.call(director, ends)
    show_round(director, known, bring_up_to_date(director, beacon, relay, wait), output)


@commands.command()
def update(
    context: typer.Context,
    name: Name,
    relay: Relays = None,
    beacon: SavedRound = None,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Start joined games, enforce dates, and audit and take results."""
    director = director_of(context, home, name)
    known = len(director.ledger.rounds)
    show_round(director, known, bring_up_to_date(director, beacon, relay, wait=False), output)


@commands.command()
def status(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    as_json: AsJson = False,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Show the players, boards, results, protests and rulings."""
    from pbem.proof.encoding import to_json
    from pbem.reports import render
    from pbem.tournament.director import book, survey

    office = office_of(context, home)
    found = [
        survey.status(book.Director(office, n)) for n in ([name] if name else book.names(office))
    ]
    if as_json:
        show(render.as_json(to_json(found[0] if name else found)), output)
    else:
        show("\n".join(rendered(item, office.home) for item in found), output)
    if not found:
        note(f"The home {office.home.path} has no tournaments. See `pbem tournament new`.")


@commands.command()
def rule(
    context: typer.Context,
    name: Name,
    words: Annotated[list[str], typer.Argument(metavar="RULING...")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="All will read it.")],
    protest: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="The protest that it answers.")
    ] = None,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Make a ruling, which the log keeps and every audit shows.

    \b
    result 1.2: ajax 12, belfast 9 | forfeit 1.2 ajax | void 1.2
    withdraw ajax | award 0.5 to ajax | deduct 1 from ajax | key ajax FILE
    extend DATE | extend joining DATE | last round | dismiss
    seed ajax, belfast
    """
    from pbem.tournament.director import boards, rulings

    director = director_of(context, home, name)
    notice = rulings.rule(director, " ".join(words), reason, protest)
    show(rendered(notice, director.office.home), output)
    tell(boards.tend_all(director))


@commands.command()
def finish(
    context: typer.Context, name: Name, output: Output = None, home: HomeOption = None
) -> None:
    """Log the final standings, after which nothing can change."""
    from pbem.tournament.director import boards, rounds

    director = director_of(context, home, name)
    tell(boards.tend_all(director, has_passed(director)))
    show(rendered(rounds.finish(director), director.office.home), output)
    note(f"{director.ledger.name} is over. Publish it: {command_for('export', name)} -o DIR")


@commands.command()
def standings(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Or the folder of an export.")],
    form: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TEXT,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Print the standings, with tie-breaks, ratings and missed turns."""
    from pbem.cli.anyone.evidence import audited_tournament
    from pbem.tournament import standings as tables
    from pbem.tournament.director.book import names

    office = office_of(context, home)
    if name not in names(office) and files.as_typed(Path(name)).is_dir():
        verdict = audited_tournament(Path(name))
        if verdict.failure or (table := verdict.standings) is None:
            raise Refused(f"this export fails its audit. Run: pbem tournament audit {name}")
    else:
        table = tables.of(director_of(context, home, name).ledger)
    if form is Format.CSV:
        show(tables.as_csv(table, for_file=output not in (None, files.STANDARD_INPUT)), output)
    elif form is Format.HTML:
        show(tables.as_html(table, office.home.templates), output)
    else:
        show(rendered(table, office.home, form is Format.JSON), output)


@commands.command()
def export(
    context: typer.Context,
    name: Name,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR")],
    home: HomeOption = None,
) -> None:
    """Write the log, games and standings for anyone to audit."""
    from pbem.tournament.director.export import export as write_export

    write_export(director := director_of(context, home, name), output)
    games = plural(sum(board.game is not None for board in director.ledger.boards()), "game")
    note(f"Wrote the tournament and {games}. Anyone can check them: pbem audit {output}")
