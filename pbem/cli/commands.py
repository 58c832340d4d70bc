"""Every command, gathered for Typer."""

from collections.abc import Sequence
from copy import copy
from importlib import import_module

import typer
from typer.main import get_command_name
from typer.models import CommandInfo, TyperInfo

from pbem.cli.app import app

# Each module registers its commands, and --help lists them in this order.
for _module in (
    "anyone.trying",
    "anyone.rulebook",
    "player.letters",
    "referee.games",
    "referee.turns",
    "referee.mail",
    "referee.campaign",
    "anyone.evidence",
    "player.table",
    "tournament.director",
    "referee.pages",
    "player.desk",
    "referee.upkeep",
    "referee.moving",
):
    import_module(f"pbem.cli.{_module}")


def _name(command: CommandInfo) -> str:
    assert command.callback is not None
    return command.name or get_command_name(command.callback.__name__)


def _pared_down(arguments: Sequence[str]) -> typer.Typer:
    """Typer reads every command's signature on every run, so give it only what may be run."""
    pared, first = copy(app), arguments[0] if arguments else "--help"
    commands, groups = app.registered_commands, app.registered_groups
    if first in ("--help", "-h"):  # The list shows only names and first sentences.
        pared.registered_commands = [_idle(command) for command in commands]
        pared.registered_groups = [_emptied(group) for group in groups]
    elif first in (*map(_name, commands), *(group.name for group in groups)):
        pared.registered_commands = [command for command in commands if _name(command) == first]
        pared.registered_groups = [group for group in groups if group.name == first]
    return pared


def _idle(command: CommandInfo) -> CommandInfo:
    words = command.help or command.callback.__doc__
    return CommandInfo(_name(command), callback=lambda: None, help=words, hidden=command.hidden)


def _emptied(group: TyperInfo) -> TyperInfo:
    group = copy(group)
    assert group.typer_instance is not None
    group.typer_instance = copy(group.typer_instance)
    group.typer_instance.registered_commands = []
    return group


def run(arguments: Sequence[str]) -> None:
    _pared_down(arguments)(arguments, prog_name="pbem")
