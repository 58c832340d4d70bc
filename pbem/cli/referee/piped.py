"""`pbem tick --stdin`, as a mail server runs it.

The server bounces the mail on any failing status but 75, and may quote all that was printed to
whoever sent it, even after a success. So the details go into a file in the home.
"""

import io
import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, suppress
from pathlib import Path
from typing import IO, NoReturn

from pbem import files

TRY_LATER = 75  # EX_TEMPFAIL in sysexits.h.
LOG = "stdin.log"
_PATIENCE = 300  # Seconds. After 1,000 Postfix kills a command, and bounces its mail.


def is_asked_for(arguments: Sequence[str]) -> bool:
    return {"tick", "--stdin"} <= set(arguments) and not {"-h", "--help"} & set(arguments)


def guarded(command: Callable[[], object]) -> NoReturn:
    """Whatever keeps the command from succeeding, even a wrong option, leaves the mail queued."""
    said = io.StringIO()
    try:
        with redirect_stderr(said):
            command()
    except BaseException as error:
        if not (isinstance(error, SystemExit) and not error.code):
            cause = said.getvalue() or f"pbem: {error}\n"
            with suppress(OSError):
                sys.stderr.write(cause if sys.stderr.isatty() else "Not stored yet. Try later.\n")
            sys.exit(TRY_LATER)
    sys.exit(0)


def take(home: Path, maildir: Path | None) -> None:
    """Raises only if the mail has not been stored."""
    from pbem.api import Referee

    referee = Referee(home)
    try:
        raw = sys.stdin.buffer.read(files.MAIL_LIMIT + 1)
        while sys.stdin.buffer.read(files.MEGABYTE):  # Or the server may think the pipe broken.
            pass
        referee.mail.receive(raw)
    except Exception as error:
        with _log(home) as log:
            log.write(f"{referee.now():%F %T}Z a mail could not be stored: {error}\n".encode())
        raise
    with suppress(BaseException), _log(home) as log:
        _pass_apart(home, maildir, log)


@contextmanager
def _log(home: Path) -> Iterator[IO[bytes]]:
    try:
        handle = os.open(home / LOG, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
    except OSError:
        handle = os.open(os.devnull, os.O_WRONLY)
    with suppress(OSError), os.fdopen(handle, "ab") as log:
        yield log


def _pass_apart(home: Path, maildir: Path | None, log: IO[bytes]) -> None:
    """In a process of its own, which can neither fail this one by dying nor keep it too long."""
    import subprocess

    from pbem.cli.console import show
    from pbem.postroom.jobs import start_python

    quiet = _is_quoted()
    options = [f"--home={home}", *[f"--maildir={maildir}"] * bool(maildir)]
    streams = {"stdin": subprocess.DEVNULL, "stdout": log if quiet else subprocess.PIPE}
    tick = start_python(
        "-m", "pbem", "tick", *options, stderr=log, start_new_session=True, **streams
    )
    if done := tick.communicate(timeout=_PATIENCE if quiet else None)[0]:
        show(done.decode())


def _is_quoted() -> bool:
    """A mail server gives its command one pipe for both output and errors."""
    try:
        out = sys.stdout.fileno()
    except OSError:
        return False
    mode = os.fstat(out).st_mode
    return os.path.sameopenfile(out, 2) and (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode))
