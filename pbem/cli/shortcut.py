"""`pbem check` and `pbem sign`, typed in the plain way, run without Typer.

A player runs them again and again, and Typer would take a third of their time. Anything that is
not plainly right, as well as --help, is left to it.
"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from pbem.cli.console import writable
from pbem.cli.player.orders import check, sign

PATH_OPTIONS = {
    "check": {"--report", "--output", "--home"},
    "sign": {"--key", "--output", "--home"},
}


def read(arguments: Sequence[str]) -> Callable[[], int] | None:
    """The command, ready to run and give its exit status; or None."""
    words = iter(arguments)
    command, given, as_json = next(words, ""), dict[str, Path](), False
    if command not in PATH_OPTIONS:
        return None
    for word in words:
        if (command, word) == ("check", "--json"):
            as_json = True
            continue
        name = "--output" if word == "-o" else word if word.startswith("-") else "orders"
        value = word if name == "orders" else next(words, "")
        if name in given or name not in {"orders", *PATH_OPTIONS[command]} or not _is_plain(value):
            return None
        given[name] = Path(value)
    orders, key, output = map(given.get, ("orders", "--key", "--output"))
    if orders and command == "check":
        return lambda: check(orders, given.get("--report"), as_json, writable(output))
    if orders and key:
        return lambda: sign(orders, key, writable(output), given.get("--home"))
    return None


def _is_plain(path: str) -> bool:
    expanded_on_windows = os.name == "nt" and set(path) & set("~$%*?[")
    return path[:1] not in ("", "-") and not expanded_on_windows
