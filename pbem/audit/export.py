"""Reading an export's three files."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from pbem import files
from pbem.errors import Refused, WrongUse, reading
from pbem.proof import exports
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.encoding import from_json, parse_json
from pbem.proof.entries import Entry, Rollback
from pbem.proof.seals import Opening
from pbem.proof.tree import leaf_hash

LONGEST_LINE = 16 * files.MEGABYTE
_STRETCH = 32 * 1024


class Export:
    def __init__(self, folder: Path):
        self.folder = files.as_typed(folder)
        if not self.folder.is_dir():
            raise WrongUse(
                f"it is not a folder or a file. Give the folder with {exports.LOG}.",
                source=str(folder),
            )

    def _required(self, name: str) -> Path:
        if not (self.folder / name).is_file():
            raise Refused(f"the export has no file called {name}. Ask the referee for all of it.")
        return self.folder / name

    def checkpoint(self) -> Checkpoint:
        path = self._required(exports.CHECKPOINT)
        with reading(path):
            return Checkpoint.parse(files.read_text(path).strip() + "\n")

    def kind(self) -> str | None:
        """By its first entry, "game" or "tournament". The audit proper names any fault."""
        with suppress(Refused):
            first = next(self.log(), b"")
            kinds = (
                k for k in ("game", "tournament") if first.endswith(b'"type":"%b"}' % k.encode())
            )
            return next(kinds, None)
        return None

    def id(self) -> str:
        """The hash of its first entry, whatever the audit may find."""
        return leaf_hash(next(self.log(), b"")).hex()

    def entries(self) -> int:
        return sum(map(len, self.batches()))

    def size(self) -> int:
        log = self.folder / exports.LOG
        return log.stat().st_size if log.is_file() else 0

    def log(self) -> Iterator[bytes]:
        return chain.from_iterable(self.batches())

    def batches(self) -> Iterator[list[bytes]]:
        """The log's lines, some hundreds at a time."""
        batches = (list(filter(None, lines)) for lines in _batches(self._required(exports.LOG)))
        return filter(None, batches)

    def rollback_targets(self) -> set[int]:
        """The turns that the log goes back to, so that an audit need keep only their states."""
        targets = set()
        for line in self.log():
            if line.endswith(b'"type":"rollback"}'):
                with suppress(Refused):  # The audit proper will name the fault.
                    if isinstance(data := Entry.parse(line).data, Rollback):
                        targets.add(data.to)
        return targets

    def openings(self) -> dict[str, Opening] | None:
        path = self.folder / exports.OPENINGS
        if not path.exists():
            return None
        openings = {}
        for number, line in enumerate(chain.from_iterable(_batches(path)), 1):
            if not line:
                continue
            try:
                opening = from_json(parse_json(line), Opening)
            except Refused as refusal:
                raise Refused(refusal.message, source=str(path), line=number) from None
            if opening.seal in openings:
                raise Refused("it opens a seal a second time.", source=str(path), line=number)
            openings[opening.seal] = opening
        return openings


def _batches(path: Path) -> Iterator[list[bytes]]:
    """Whole lines, without what an editor may add and no leaf has: a mark, or space at the end."""
    with files.using(path, "read"), path.open("rb") as file:
        if file.read(3) != codecs.BOM_UTF8:
            file.seek(0)
        while text := file.read(_STRETCH):
            text += file.readline(LONGEST_LINE + 1)
            if len(text) - text.rfind(b"\n", 0, -1) - 1 > LONGEST_LINE:
                raise Refused("a line is longer than the limit of 16 MB.", source=str(path))
            yield [line.rstrip() for line in text.splitlines()]
