"""Commands for players."""

from pathlib import Path
from typing import Annotated

import typer

from pbem import api, files
from pbem.cli.app import (
    AsJson,
    HomeOption,
    Output,
    UnusedHome,
    app,
    home_of,
    note,
    player_of,
    show,
)
from pbem.cli.console import show_json
from pbem.cli.player.orders import PASSPHRASE, ask_passphrase, hand_over
from pbem.cli.player.orders import check as check_orders
from pbem.cli.player.orders import sign as sign_orders
from pbem.errors import Refused, WrongUse, reading
from pbem.files import spare

key_app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Make a key.")
app.add_typer(key_app, name="key")

KEY = typer.Option("--key", metavar="FILE", help="Your private key.")
OrdersFile = Annotated[Path, typer.Argument(metavar="ORDERS", help="Your edited order form.")]


@key_app.command("new")
def new_key(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    passphrase: Annotated[
        bool, typer.Option("--passphrase", help=f"Lock it: asks, or reads ${PASSPHRASE}.")
    ] = False,
    home: UnusedHome = None,
) -> None:
    """Make a key: FILE is secret, and FILE.pub may be shared."""
    public = api.make_key(
        file, ask_passphrase("New passphrase", confirm=True) if passphrase else ""
    )
    show(public + "\n")
    note(f"Wrote {file} and {file}.pub. Keep {file} secret, and keep a copy: it is your seat.")


@app.command()
def join(
    context: typer.Context,
    invitation: Annotated[Path, typer.Argument(metavar="INVITATION")],
    seat: Annotated[
        list[str], typer.Option(metavar="S", help="The seats that you want, best first: usa,any")
    ],
    key: Annotated[Path, KEY],
    email: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Only the referee learns it.")
    ] = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="Your name, for the referee.")] = "",
    zone: Annotated[str, typer.Option(metavar="ZONE", help="Yours, as in Europe/Paris.")] = "",
    roster: Annotated[
        bool, typer.Option("--roster", help="Let the other players have your name and address.")
    ] = False,
    encrypt: Annotated[
        bool | None, typer.Option("--encrypt/--plain", help="How your mail comes.")
    ] = None,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Answer an invitation with a signed request for a seat."""
    spare(output, key)
    envelope = player_of(context, home, key).join(
        invitation, seat, email=email, name=name, zone=zone, roster=roster, encrypt=encrypt
    )
    hand_over(envelope, output)


@app.command()
def check(
    orders: OrdersFile,
    report: Annotated[
        Path | None,
        typer.Option(metavar="REPORT.json", help="Your latest report, to rehearse the orders on."),
    ] = None,
    as_json: AsJson = False,
    output: Output = None,
    home: UnusedHome = None,
) -> None:
    """Find mistakes in your orders before you send them."""
    raise typer.Exit(check_orders(orders, report, as_json, output))


@app.command()
def sign(
    context: typer.Context,
    orders: OrdersFile,
    key: Annotated[Path, KEY],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Sign your orders and put them in an envelope for the referee."""
    sign_orders(orders, key, output, home_of(context, home).path)


@app.command()
def ask(
    context: typer.Context,
    about: Annotated[Path, typer.Argument(metavar="FORM", help="Your form, report or invitation.")],
    words: Annotated[list[str], typer.Argument(metavar="REQUEST...")],
    key: Annotated[Path, KEY],
    text: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Press or an announcement to add.")
    ] = None,
    seat: Annotated[str | None, typer.Option(metavar="S", help="If FORM names none.")] = None,
    referee: Annotated[bool, typer.Option("--referee", help="Ask as the referee.")] = False,
    turn: Annotated[int | None, typer.Option(metavar="N", min=0, help="The open turn.")] = None,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Sign a request: status, a report, press, an absence, a vote.

    \b
    status | report [N] | press to SEAT, SEAT | all [anonymously]: WORDS
    absent DATE to DATE | zone ZONE | address ADDRESS | reports plain | encrypted
    concede | draw | rollback to N | withdraw
    With --referee:
    status | approve ID | all | reject ID | start | announce WORDS
    extend 48h | pause | resume | run [force]
    """
    spare(output, about, key, text)
    request = " ".join(words) + (f"\n{files.read_words(text)}" if text else "")
    player = player_of(context, home, key)
    hand_over(player.ask(about, request, seat=seat, turn=turn, as_referee=referee), output)


@app.command()
def read(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Text, a mail or a saved thread.")],
    key: Annotated[Path | None, KEY] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Give the latest as JSON, for `pbem check`.")
    ] = False,
    as_html: Annotated[
        bool, typer.Option("--html", help="Give the latest report as a page with its map.")
    ] = False,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Decrypt and verify a report or receipt, or your own envelope."""
    if as_json and as_html:
        raise WrongUse("give --json or --html, not both.")
    spare(output, file, key)
    player = player_of(context, home, key)
    readings = player.read(file)
    with reading(file):
        if as_html:
            show(player.page(readings), output, private=True)
        elif not as_json:
            show("\n".join(item.text for item in readings), output, private=True)
        elif fields := [item.fields for item in readings if item.fields]:
            show_json(fields[-1], output, private=True)
        else:
            raise Refused("it holds no JSON. Save the whole mail, with its attachments.")
    for item in readings:
        note(" ".join(item.notes))
