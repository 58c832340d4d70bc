"""Fetching from a Maildir. Its cursor is the names of the recent files that have been seen."""

import re
import stat
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pbem.files import MAIL_LIMIT
from pbem.mail.fetching import Errand, Fetched, Missed, within_limit
from pbem.mail.settings import MailTrouble

_FLAGS = re.compile(r"[:!;]2,\w*$")
_MOST_LOOKS = 5


@dataclass(frozen=True)
class _File:
    path: Path
    arrived: datetime
    is_regular: bool

    @property
    def name(self) -> str:
        """The part that stays when a mail program renames it, in ASCII and on one line."""
        return ascii(_FLAGS.sub("", self.path.name))[1:-1]

    @property
    def is_unread(self) -> bool:
        return self.path.parent.name == "new"


@dataclass(frozen=True)
class Maildir:
    folder: Path
    how_to_resubmit = "move it into the folder new"

    def __str__(self) -> str:
        return f"Maildir {self.folder}"

    @property
    def name(self) -> str:
        return f"{self.folder.resolve()}: "

    def fetch(self, errand: Errand) -> Fetched:
        """What is new, even if a person has opened it."""
        try:
            if not (self.folder / "new").is_dir():
                raise OSError("it has no folder called new")
            (self.folder / "cur").mkdir(exist_ok=True)
            for _ in range(_MOST_LOOKS):
                with suppress(FileNotFoundError):  # A mail program has just renamed a file.
                    return self._look(errand)
            raise OSError("its files keep moving")
        except OSError as error:
            raise MailTrouble(f"the {self} cannot be read: {error}.") from None

    def _look(self, errand: Errand) -> Fetched:
        files, seen, passed_over = self._files(errand), set(errand.cursor.split("\n")), 0
        for file in files:
            place = self.name + file.name
            if place in errand.dropped:
                continue
            if place in errand.missed or _is_wanted(file, errand, seen):
                self._take(file, place, errand)
            elif not errand.cursor and (file.is_unread or errand.read_to is None):
                passed_over += 1
                self._mark(file, errand)
        recent = [file.name for file in files if not errand.is_old(file.arrived)]
        return Fetched("\n".join(["", *recent, ""]), passed_over)

    def _files(self, errand: Errand) -> list[_File]:
        """Oldest first. Mail moves from new to cur, so in this order none slips between them."""
        paths = [*(self.folder / "new").iterdir(), *(self.folder / "cur").iterdir()]
        files = [_look_at(path, errand.since) for path in paths if not path.name.startswith(".")]
        return sorted(files, key=lambda file: (file.arrived, file.name))

    def _take(self, file: _File, place: str, errand: Errand) -> None:
        try:
            if not file.is_regular:  # Opening a pipe would wait for ever.
                raise OSError("it is not a plain file")
            with file.path.open("rb") as stream:
                raw = stream.read(MAIL_LIMIT + 1)
        except FileNotFoundError:
            raise
        except OSError as error:
            cause = f"{file.name} in the {self} cannot be read: {error.strerror or error}"
            errand.miss(Missed(place, cause, file.arrived))
        else:
            errand.keep(within_limit(raw), file.arrived)
            self._mark(file, errand)

    def _mark(self, file: _File, errand: Errand) -> None:
        if errand.marks and file.is_unread:
            seen = "!2,S" if self.folder.drive else ":2,S"  # Windows allows no colon in a name.
            with suppress(OSError):  # Then it is fetched again, and known for a repeat.
                file.path.replace(self.folder / "cur" / (_FLAGS.sub("", file.path.name) + seen))


def _look_at(path: Path, otherwise: datetime) -> _File:
    try:
        about = path.stat()
    except OSError:
        about = path.lstat()  # A link that leads nowhere.
    try:
        arrived = datetime.fromtimestamp(about.st_mtime, UTC)
    except (OSError, OverflowError, ValueError):
        arrived = otherwise
    return _File(path, arrived, stat.S_ISREG(about.st_mode))


def _is_wanted(file: _File, errand: Errand, seen: set[str]) -> bool:
    if errand.cursor:
        return file.is_unread or not (file.name in seen or errand.is_old(file.arrived))
    if file.is_unread:
        return not errand.is_old(file.arrived)
    return errand.opened_since is not None and file.arrived >= errand.opened_since
