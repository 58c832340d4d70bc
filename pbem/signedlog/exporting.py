"""Writing a log into a folder for anyone to audit, and never over one that it does not extend."""

import codecs
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pbem import files
from pbem.errors import Refused
from pbem.proof import exports
from pbem.proof.checkpoint import Checkpoint


@dataclass(frozen=True)
class Published:
    lines: list[bytes]
    checkpoint: Checkpoint


@contextmanager
def exporting(
    log: Published, folder: Path, private: Container[Path] = ()
) -> Iterator[dict[Path, str | bytes]]:
    """The block adds the files that go with the log. A full disk leaves the last export whole."""
    _check_folder(folder, log.lines)
    for draft in folder.glob(".pbem-????????"):  # Release 0.3 hid its drafts, secrets and all.
        if draft.is_file():
            files.remove(draft)
    contents: dict[Path, str | bytes] = {}
    yield contents
    contents[folder / exports.LOG] = b"".join(line + b"\n" for line in log.lines)
    contents[folder / exports.CHECKPOINT] = log.checkpoint.note
    files.write_all(contents, private=private)


def _check_folder(folder: Path, lines: list[bytes]) -> None:
    path, longest = folder / exports.LOG, max(map(len, lines)) + len(codecs.BOM_UTF8 + b"\r\n")
    with files.using(path, "read"):
        if not path.is_file():
            return
        with path.open("rb") as file:
            read = iter(partial(file.readline, longest), b"")
            theirs = filter(None, (line.removeprefix(codecs.BOM_UTF8).rstrip() for line in read))
            for n, old in enumerate(theirs):
                if n == 0 and old != lines[0]:
                    raise Refused(
                        f"{folder} holds another game's or tournament's export. "
                        "Choose another folder."
                    )
                if n >= len(lines) or not lines[n].startswith(old):  # A copy may be cut short.
                    raise Refused(
                        f"{folder} holds entries that this home lacks, so the home may be an old "
                        "copy. Restore a newer backup before you sign anything more."
                    )
