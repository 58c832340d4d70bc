"""The commands with their flags and arguments, and the templates that a referee can copy."""

import io
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from enum import Enum
from typing import Any, get_args, get_type_hints

from typer.main import get_command

from pbem.cli import main
from pbem.cli.commands import app
from tools.promised import REQUIRES


def pbem(*words: object, home: str = "referee", status: int = 0) -> str:
    """What a command prints. Its exit status is a promise too."""
    out, err = io.StringIO(), io.StringIO()
    try:
        with redirect_stdout(out), redirect_stderr(err):
            main([*map(str, words), "--home", home])
    except SystemExit as stop:
        if (stop.code or 0) != status:
            raise AssertionError(f"{words} exits {stop.code}: {err.getvalue()}") from None
    return out.getvalue()


def templates() -> Iterator[str]:
    return (f"template {name}" for name in pbem("templates").split())


def commands() -> Iterator[str]:
    return _command("command pbem", get_command(app))


def _command(name: str, command: Any) -> Iterator[str]:
    yield name
    types = get_type_hints(command.callback) if command.callback else {}
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for place, argument in enumerate(arguments, 1):
        yield from _parameter(name, f"ARGUMENT-{place}", argument, types[argument.name])
    for option in (each for each in command.params if each not in arguments):
        value = "" if option.is_flag else " VALUE"
        for flag in *option.opts, *option.secondary_opts:
            yield from _parameter(name, flag + value, option, types[option.name])
    for word, inner in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {word}", inner)


def _parameter(command: str, name: str, parameter: Any, kind: Any) -> Iterator[str]:
    yield f"{command} {name}"
    if parameter.required:
        yield f"{command}{REQUIRES}{name}"
    if parameter.multiple or parameter.nargs == -1:
        yield f"{command} {name}, repeated"
    for each in get_args(kind) or [kind]:  # A flag may be optional.
        if isinstance(each, type(Enum)):
            yield from (f"{command} {name}, such as {choice.value}" for choice in each)
