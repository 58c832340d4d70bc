"""Results to standard output or a file, and notes to standard error."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pbem import files
from pbem.errors import PbemError
from pbem.text import printable

if TYPE_CHECKING:
    from pbem.api import Document


def writable(output: Path | None) -> Path | None:
    """Found out before the command acts, so that a bad -o changes nothing."""
    if output and output != files.STANDARD_INPUT:
        files.check_writable(output)
    return output


def note(message: object) -> None:
    print(printable(str(message)), file=sys.stderr)


def tell(news: str | PbemError) -> None:
    note(f"pbem: {news}" if isinstance(news, PbemError) else news)


def show(text: str, output: Path | None = None, *, private: bool = False) -> None:
    if output is None or output == files.STANDARD_INPUT:
        sys.stdout.write(printable(text))
        sys.stdout.flush()
    else:
        files.write(output, text, private=private)


def show_json(value: object, output: Path | None = None, *, private: bool = False) -> None:
    from pbem.reports.render import as_json

    show(as_json(value), output, private=private)


def show_document(
    document: "Document",
    output: Path | None = None,
    as_json: bool = False,
    *,
    private: bool = False,
) -> None:
    if as_json:
        show_json(document.json, output, private=private)
    else:
        show(document.text, output, private=private)
