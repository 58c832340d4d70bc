"""Commands for running a campaign: its players, its clock, and mending what goes wrong."""

import tomllib
from pathlib import Path
from typing import Annotated, Any

import typer

from pbem import files
from pbem.cli.app import GameName, HomeOption, Output, app, note, office_of, rendered, show
from pbem.cli.referee.turns import finish_turn
from pbem.errors import WrongUse, reading
from pbem.text import quoted, typewriter

Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why. Every player reads it.")]
Applicants = Annotated[
    list[str], typer.Argument(metavar="ID...", help='From `pbem status`; or "all".')
]


def _decide(context: typer.Context, home: Path | None, name: str, who: list[str], how: str) -> None:
    from pbem.judge.seats import recruiting

    with office_of(context, home).campaign(name) as campaign:
        news = recruiting.decide(campaign, who, how)
    show("".join(line + "\n" for line in news))


@app.command()
def approve(
    context: typer.Context, name: GameName, who: Applicants, home: HomeOption = None
) -> None:
    """Accept joins that came by mail; lots settle contested seats."""
    _decide(context, home, name, who, "approved")


@app.command()
def reject(
    context: typer.Context, name: GameName, who: Applicants, home: HomeOption = None
) -> None:
    """Turn down joins that came by mail."""
    _decide(context, home, name, who, "rejected")


@app.command()
def roster(
    context: typer.Context, name: GameName, output: Output = None, home: HomeOption = None
) -> None:
    """Print the players who have chosen to be listed."""
    from pbem.judge.seats import recruiting

    office = office_of(context, home)
    with office.campaign(name) as campaign:
        document = recruiting.roster(campaign)
    show(rendered(document, office.home), output)


@app.command()
def reseat(
    context: typer.Context,
    name: GameName,
    join: Annotated[Path | None, typer.Argument(metavar="[JOIN]")] = None,
    seat: Annotated[str | None, typer.Option(metavar="S", help="Default: the join's.")] = None,
    standby: Annotated[
        str | None, typer.Option(metavar="ID", help="Use a join that came by mail.")
    ] = None,
    clerked: Annotated[bool, typer.Option("--clerked", help="The judge signs for it.")] = False,
    bot: Annotated[bool, typer.Option("--bot", help="A bot plays it, from its view.")] = False,
    email: Annotated[str | None, typer.Option(metavar="ADDRESS", help="With --clerked.")] = None,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Give a seat to a new key, a standby, the clerk or a bot."""
    from pbem.judge import intake
    from pbem.judge.seats import recruiting, reseating
    from pbem.judge.views import publishing
    from pbem.mail.messages import find_messages

    if (join is not None) + (standby is not None) + clerked + bot != 1 or (
        (clerked or bot) and not seat
    ):
        raise WrongUse("give a JOIN file, or --standby ID, or --clerked or --bot with --seat S.")
    office, signed = office_of(context, home), None
    if join and office.has(name):
        with reading(join):
            signed = intake.opened(
                office, find_messages(files.read_bytes(join, files.MAIL_LIMIT))[-1]
            )
    with office.campaign(name) as campaign:
        if standby:
            signed = recruiting.find(campaign, standby, *recruiting.UNSEATED).signed
        if signed:
            seat = reseating.reseat(campaign, signed, seat)
        else:
            seat = reseating.clerk(campaign, seat or "", email, bot=bot)
    if signed:
        show(publishing.past_reports(office, name, seat), output)
    sent = " Its past reports, which only that key can read, are safe to post." if signed else ""
    note(f"{seat} is reseated, and `pbem tick` mails the news.{sent}")


@app.command()
def clerk(
    context: typer.Context,
    name: GameName,
    orders: Annotated[Path, typer.Argument(metavar="ORDERS", help="- is standard input.")],
    seat: Annotated[str, typer.Option(metavar="S")],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Type in the orders of a clerked seat."""
    import secrets

    from pbem.judge import intake
    from pbem.judge.seats import clerking
    from pbem.player.signing import read_form

    office = office_of(context, home)
    with reading(orders):
        lines = [line for _, line in read_form(files.read_text(orders)).orders]
    with office.campaign(name) as campaign:
        source = f"typed {secrets.token_hex(8)}"
        signed = clerking.signed_orders(campaign, campaign.known_seat(seat), lines, source)
        taken = intake.take_signed(campaign, signed, None)
    show(rendered(taken.document, office.home), output, private=True)
    if taken.locked:
        finish_turn(office, name, wait=False)


@app.command()
def extend(
    context: typer.Context,
    name: GameName,
    when: Annotated[str, typer.Argument(metavar="WHEN", help='48h, 2d or "2027-01-31 20:00".')],
    reason: Reason = "",
    home: HomeOption = None,
) -> None:
    """Put off the open turn's deadline."""
    from pbem.judge.play import clock

    with (office := office_of(context, home)).campaign(name) as campaign:
        notice = clock.extend(campaign, when, reason)
    show(rendered(notice, office.home))


@app.command()
def pause(
    context: typer.Context, name: GameName, reason: Reason = "", home: HomeOption = None
) -> None:
    """Stop a game's clock. Orders are still taken."""
    from pbem.judge.play import clock

    with (office := office_of(context, home)).campaign(name) as campaign:
        notice = clock.pause(campaign, reason)
    show(rendered(notice, office.home))


@app.command()
def resume(context: typer.Context, name: GameName, home: HomeOption = None) -> None:
    """End a pause or a hold, with a fresh deadline."""
    from pbem.judge.play import clock

    with (office := office_of(context, home)).campaign(name) as campaign:
        notice = clock.resume(campaign)
    show(rendered(notice, office.home))


@app.command()
def announce(
    context: typer.Context,
    name: GameName,
    words: Annotated[str, typer.Argument(metavar="TEXT", help="- is standard input.")],
    home: HomeOption = None,
) -> None:
    """Write to every seat."""
    from pbem.judge.seats import press

    text = files.read_text(files.STANDARD_INPUT) if words == "-" else words
    with office_of(context, home).campaign(name) as campaign:
        done = press.announce(campaign, text)
    note(done)


@app.command()
def preview(
    context: typer.Context, name: GameName, output: Output = None, home: HomeOption = None
) -> None:
    """Try the open turn with throwaway dice. Nothing is logged."""
    from pbem.judge.play.preview import preview as play

    with (office := office_of(context, home)).campaign(name) as campaign:
        story = play(campaign)
    show(rendered(story, office.home), output, private=True)


def _change(setting: str) -> tuple[str, Any]:
    path, equals, value = (part.strip() for part in typewriter(setting).partition("="))
    if not (path and equals):
        raise WrongUse(f"{quoted(setting)} is no change. Write it as powers.usa.cash=5000")
    try:
        return path, tomllib.loads(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        return path, value  # Bare words, since a shell has eaten the quotes.


@app.command()
def ruling(
    context: typer.Context,
    name: GameName,
    reason: Reason,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="PATH=VALUE", help="As in a position. {} removes."),
    ] = None,
    end: Annotated[bool, typer.Option("--end", help="End the game, opening its secrets.")] = False,
    winner: Annotated[list[str] | None, typer.Option(metavar="S", help="With --end.")] = None,
    home: HomeOption = None,
) -> None:
    """Correct the position, or end the game, in public."""
    from pbem.judge.play import rulings

    if bool(changes) == end or (winner and not end):
        raise WrongUse("give either --set PATH=VALUE, or --end with any --winner S.")
    settings = dict(map(_change, changes or ()))
    with (office := office_of(context, home)).campaign(name) as campaign:
        if end:
            notice = rulings.end_by_ruling(campaign, winner or [], reason)
        else:
            notice = rulings.rule(campaign, settings, reason)
    show(rendered(notice, office.home))


@app.command()
def rollback(
    context: typer.Context,
    name: GameName,
    to: Annotated[int, typer.Option(metavar="N", min=0, help="The last turn that is to stand.")],
    reason: Reason,
    home: HomeOption = None,
) -> None:
    """Undo turns, in public, as the game's policy allows."""
    from pbem.judge.play import rulings

    with (office := office_of(context, home)).campaign(name) as campaign:
        notice = rulings.roll_back(campaign, to, reason)
    show(rendered(notice, office.home))
