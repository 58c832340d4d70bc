"""What `pbem check` and `pbem sign` do, apart from Typer, so that the shortcut can do it too."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pbem import files
from pbem.cli.console import note, rendered, show, spare
from pbem.errors import Refused, reading
from pbem.home import Home
from pbem.text import plural

if TYPE_CHECKING:
    from pbem.player.signing import Sealed
    from pbem.proof.keys import PrivateKey
    from pbem.reports.documents import Review

PASSPHRASE = "PBEM_PASSPHRASE"


def ask_passphrase(prompt: str, confirm: bool = False) -> str:
    if PASSPHRASE in os.environ:
        return os.environ[PASSPHRASE]
    if not sys.stdin.isatty():
        raise Refused(f"a passphrase is needed. Run this in a terminal, or set {PASSPHRASE}.")
    import typer

    return str(typer.prompt(prompt, hide_input=True, confirmation_prompt=confirm, err=True))


def load_key(path: Path) -> "PrivateKey":
    from pbem.player.keyfiles import load_key as load

    return load(path, lambda: ask_passphrase(f"Passphrase for {path}"))


def hand_over(sealed: "Sealed", output: Path | None) -> None:
    show(sealed.block, output)
    for warning in sealed.warnings:
        note(f"Warning: {warning}")
    note(f"Signed {sealed.summary}. Send {output or 'the whole block'} to the referee.")


def _name_faults(path: Path, review: "Review") -> int:
    faults = sorted(review.dropped + review.failing, key=lambda outcome: outcome.line)
    for fault in faults:
        note(f"{path}:{fault.line}: {fault.words}" + (f" ({fault.rule})" if fault.rule else ""))
    return len(faults)


def check(orders: Path, report: Path | None, as_json: bool, output: Path | None) -> int:
    """Returns the exit status."""
    from pbem.player import checking, signing

    spare(output, orders, report)
    text, own = files.read_text(orders), None
    if report:
        with reading(report):
            own = checking.read_report(files.read_text(report, files.MAIL_LIMIT))
    with reading(orders):
        review = checking.check(
            signing.read_form(signing.with_file_hashes(text, files.as_typed(orders).parent)), own
        )
    show(rendered(review, as_json=as_json), output, private=True)
    return 1 if _name_faults(orders, review) else 0


def sign(orders: Path, key: Path, output: Path | None, home: Home) -> int:
    from pbem.player import checking, signing

    spare(output, orders, key)
    text, private = files.read_text(orders), load_key(key)
    with reading(orders):
        sheet = signing.read_form(signing.with_file_hashes(text, files.as_typed(orders).parent))
        sealed = signing.sign(home, sheet, private)
    readable = checking.knows_rules(sheet) and not checking.needs_report(sheet)
    if readable and (count := _name_faults(orders, checking.check(sheet, None))):
        note(f"Warning: the judge will drop {plural(count, 'line')}. Mend the file and sign again.")
    hand_over(sealed, output)
    return 0
