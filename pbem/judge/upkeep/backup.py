"""Copying a home into one file, and back."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlmodel import Session

from pbem import files
from pbem.errors import Refused
from pbem.home import Home
from pbem.judge.core.office import Office
from pbem.store import copying
from pbem.store.log import GameLog
from pbem.store.mailbag import IMAP_CURSOR, LAST_PASS, Mailbag
from pbem.store.sqlite import Sqlite
from pbem.store.states import Hold
from pbem.store.tournaments import TournamentLog


def _kept(home: Home) -> list[Path]:
    return [home.referee_key, home.mail_settings, home.templates, home.player]


@contextmanager
def scratch_database(home: Home) -> Iterator[Path]:
    """A name for a passing SQLite file. It will hold secrets, so it is inside the home."""
    home.make()
    with TemporaryDirectory(dir=home.path, prefix=".pbem-") as folder:
        yield Path(folder, home.database.name)


def unzipped(source: Path, what: str) -> dict[str, bytes]:
    try:
        with files.using(source, "read"), zipfile.ZipFile(files.as_typed(source)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise Refused(f"it is not a whole {what}. Try another copy.", source=str(source)) from None


def zipped(contents: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return packed.getvalue()


def back_up(office: Office, target: Path) -> None:
    """Safe while the judge is at work. Whatever the home's database, the backup holds SQLite."""
    home = office.home
    if office.is_unused():
        raise Refused(f"the home {home.path} has no games to back up.")
    with scratch_database(home) as copy:
        office.database.save_as(copy)
        contents = {copy.name: copy.read_bytes()}
    for top in _kept(home):
        for path in filter(Path.is_file, [top, *top.rglob("*")]):
            contents[path.relative_to(home.path).as_posix()] = path.read_bytes()
    files.write(target, zipped(contents), private=True)


class Restored(NamedTuple):
    """Each is held, until the referee has had the chance to learn that it is an old copy."""

    games: list[str]
    tournaments: list[str]


def restore(office: Office, source: Path) -> Restored:
    """Into a home with no games."""
    home = office.home
    if home.database.exists() or home.referee_key.exists():
        raise Refused(f"the home {home.path} is in use, and is left alone. Give a new --home.")
    tops = {path.name for path in (*_kept(home), home.database)}
    contents = unzipped(source, "backup")
    inside = all(
        parts[:1] and parts[0] in tops and ".." not in parts and "\\" not in "".join(parts)
        for parts in (PurePosixPath(name).parts for name in contents)
    )
    if not (inside and {home.database.name, home.referee_key.name} <= contents.keys()):
        raise Refused("it is not a backup that `pbem backup` made.", source=str(source))
    with scratch_database(home) as path:
        files.write(path, contents.pop(path.name), private=True)
        copy = Sqlite(path)
        with copy.transaction() as session:
            restored = _hold_all(session)
        if not home.database_settings.exists():
            _write_all(home, contents)
            path.replace(home.database)
            return restored
        with office.database.transaction() as live, copy.transaction() as session:
            copying.everything(session.connection(), live.connection())
            _write_all(home, contents)
    return restored


def _write_all(home: Home, contents: Mapping[str, bytes]) -> None:
    for name, data in contents.items():
        files.write(home.path / name, data, private=True)


def _hold_all(session: Session) -> Restored:
    for fact in IMAP_CURSOR, LAST_PASS:  # Mail that was answered must not be fetched again.
        Mailbag(session).remember(fact, "")
    names = GameLog.names(session)
    for log in filter(None, (GameLog.find(session, name) for name in names)):
        log.row.held = Hold.RESTORED
    for row in TournamentLog.rows(session):
        row.held = True
    return Restored(names, TournamentLog.names(session))
