"""Commands for players."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbem import files
from pbem.cli.app import AsJson, HomeOption, Output, UnusedHome, app, home_of, note, rendered, show
from pbem.errors import Refused, WrongUse, reading
from pbem.text import plural

if TYPE_CHECKING:
    from pbem.player.signing import Sealed
    from pbem.proof.keys import PrivateKey
    from pbem.reports.documents import Review

key_app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Make a key.")
app.add_typer(key_app, name="key")

_PASSPHRASE = "PBEM_PASSPHRASE"
_KEY = typer.Option("--key", metavar="FILE", help="Your private key.")
OrdersFile = Annotated[Path, typer.Argument(metavar="ORDERS", help="Your edited order form.")]


def _passphrase(prompt: str, confirm: bool = False) -> str:
    if _PASSPHRASE in os.environ:
        return os.environ[_PASSPHRASE]
    if not sys.stdin.isatty():
        raise Refused(f"a passphrase is needed. Run this in a terminal, or set {_PASSPHRASE}.")
    return str(typer.prompt(prompt, hide_input=True, confirmation_prompt=confirm, err=True))


def _load_key(path: Path) -> "PrivateKey":
    from pbem.player.keyfiles import load_key

    return load_key(path, lambda: _passphrase(f"Passphrase for {path}"))


def _spare(output: Path | None, *inputs: Path) -> None:
    for path in map(files.as_typed, inputs):
        if output and output.exists() and path.exists() and output.samefile(path):
            raise WrongUse(f"-o would overwrite {path}. Choose another name.")


def _hand_over(sealed: "Sealed", output: Path | None) -> None:
    show(sealed.block, output)
    for warning in sealed.warnings:
        note(f"Warning: {warning}")
    note(f"Signed {sealed.summary}. Send {output or 'the whole block'} to the referee.")


def _name_faults(path: Path, review: "Review") -> int:
    faults = sorted(review.dropped + review.failing, key=lambda outcome: outcome.line)
    for fault in faults:
        note(f"{path}:{fault.line}: {fault.words}" + (f" ({fault.rule})" if fault.rule else ""))
    return len(faults)


@key_app.command("new")
def new_key(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    passphrase: Annotated[
        bool, typer.Option("--passphrase", help=f"Lock it: asks, or reads ${_PASSPHRASE}.")
    ] = False,
    home: UnusedHome = None,
) -> None:
    """Make a key: FILE is secret, and FILE.pub may be shared."""
    from pbem.player.keyfiles import make_key

    key = make_key(file, _passphrase("New passphrase", confirm=True) if passphrase else "")
    show(key.public.line + "\n")
    note(f"Wrote {file} and {file}.pub. Keep {file} secret, and keep a copy: it is your seat.")


@app.command()
def join(
    context: typer.Context,
    invitation: Annotated[Path, typer.Argument(metavar="INVITATION")],
    seat: Annotated[str, typer.Option(metavar="S", help="The seat that you want.")],
    key: Annotated[Path, _KEY],
    email: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Only the referee learns it.")
    ] = None,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Answer an invitation with a signed request for a seat."""
    from pbem.player import signing

    _spare(output, key)
    text, private = files.read_text(invitation), _load_key(key)
    with reading(invitation):
        sealed = signing.join(home_of(context, home), text, seat, private, email)
    _hand_over(sealed, output)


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
    from pbem.player import checking, signing

    _spare(output, orders)
    text, own = files.read_text(orders), None
    if report:
        with reading(report):
            own = checking.read_report(files.read_text(report, files.MAIL_LIMIT))
    with reading(orders):
        review = checking.check(signing.read_form(text), own)
    show(rendered(review, as_json=as_json), output, private=True)
    if _name_faults(orders, review):
        raise typer.Exit(1)


@app.command()
def sign(
    context: typer.Context,
    orders: OrdersFile,
    key: Annotated[Path, _KEY],
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Sign your orders and put them in an envelope for the referee."""
    from pbem.player import checking, signing

    _spare(output, orders, key)
    text, private = files.read_text(orders), _load_key(key)
    with reading(orders):
        sheet = signing.read_form(text)
        sealed = signing.sign(home_of(context, home), sheet, private)
    if checking.knows_rules(sheet) and (count := _name_faults(orders, checking.check(sheet, None))):
        note(f"Warning: the judge will drop {plural(count, 'line')}. Mend the file and sign again.")
    _hand_over(sealed, output)


@app.command()
def read(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    key: Annotated[Path | None, _KEY] = None,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Verify a report or receipt, or open an envelope meant for you."""
    from pbem.player import reading as reader

    _spare(output, *filter(None, [file, key]))
    text = files.read_text(file, files.MAIL_LIMIT)
    private = _load_key(key) if key else None
    with reading(file):
        readings = reader.read(home_of(context, home), text, private)
    show("\n".join(item.text for item in readings), output, private=True)
    for item in readings:
        note(" ".join(item.notes))
