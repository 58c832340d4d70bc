"""What `pbem check` and `pbem sign` do, apart from Typer, so that the shortcut can do it too."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pbem import api
from pbem.cli.console import note, show, show_document
from pbem.errors import Refused
from pbem.files import spare
from pbem.text import plural

if TYPE_CHECKING:
    from pbem.kit import Outcome

PASSPHRASE = "PBEM_PASSPHRASE"


def ask_passphrase(prompt: str, confirm: bool = False) -> str:
    if PASSPHRASE in os.environ:
        return os.environ[PASSPHRASE]
    if not sys.stdin.isatty():
        raise Refused(f"a passphrase is needed. Run this in a terminal, or set {PASSPHRASE}.")
    import typer

    return str(typer.prompt(prompt, hide_input=True, confirmation_prompt=confirm, err=True))


def player_with(home: Path | None, key: Path | None) -> "api.Player":
    player = api.Player(home, key, passphrase=lambda: ask_passphrase(f"Passphrase for {key}"))
    if key:
        _ = player.public_key  # So that a mistyped name is refused, and makes no new key.
    return player


def hand_over(envelope: "api.Envelope", output: Path | None, to: str = "referee") -> None:
    show(envelope, output)
    for warning in envelope.warnings:
        note(f"Warning: {warning}")
    note(f"Signed {envelope.summary}. Send {output or 'the whole block'} to the {to}.")


def _name_faults(path: Path, faults: Sequence["Outcome"]) -> None:
    for fault in faults:
        note(f"{path}:{fault.line}: {fault.words}" + (f" ({fault.rule})" if fault.rule else ""))


def check(orders: Path, report: Path | None, as_json: bool, output: Path | None) -> int:
    """Returns the exit status."""
    spare(output, orders, report)
    review = api.check(orders, report)
    show_document(review, output, as_json, private=True)
    _name_faults(orders, review.faults)
    return 1 if review.faults else 0


def sign(orders: Path, key: Path, output: Path | None, home: Path | None) -> int:
    spare(output, orders, key)
    envelope = player_with(home, key).sign(orders)
    _name_faults(orders, envelope.faults)
    if count := len(envelope.faults):
        note(f"Warning: the judge will drop {plural(count, 'line')}. Mend the file and sign again.")
    hand_over(envelope, output)
    return 0
