"""The browser desk."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pbem import files
from pbem.cli.app import Output, UnusedHome, app, note, show
from pbem.errors import Refused, WrongUse


@app.command()
def desk(
    output: Output = None,
    verify: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check that FILE is this pbem's desk.")
    ] = None,
    home: UnusedHome = None,
) -> None:
    """Write the web page for joining, ordering and checking rolls."""
    from pbem.desk import is_genuine, page, published_hash

    if verify:
        if not is_genuine(files.read_bytes(verify, files.MAIL_LIMIT)):
            raise Refused(
                f"this is not the desk of this pbem, whose SHA-256 is {published_hash()}. It was "
                "changed, or is of another release. Give it no key until you know which.",
                source=str(verify),
            )
        return show(
            f"{verify} is the published desk, with the SHA-256 {published_hash()}\n", output
        )
    if output and output != files.STANDARD_INPUT:
        files.write(output, page())
    elif output or not sys.stdout.isatty():
        sys.stdout.buffer.write(page())  # As bytes: other line ends would give another hash.
    else:
        raise WrongUse("say where the page is to go, as in: pbem desk -o desk.html")
    note(f"Wrote the desk. Open it in a browser. Its SHA-256 is {published_hash()}")
    return None
