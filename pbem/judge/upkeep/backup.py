"""Copying a home into one file, and back."""

import filecmp
from collections.abc import Iterable, Set
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from sqlmodel import Session

from pbem import drafts, files
from pbem.errors import Refused, Unavailable
from pbem.home import Home
from pbem.judge.core.office import Office
from pbem.judge.upkeep import archives
from pbem.store import copying
from pbem.store.log import GameLog
from pbem.store.mailbag import IMAP_CURSOR, LAST_PASS, MAILDIR_CURSOR, Mailbag
from pbem.store.sqlite import Sqlite
from pbem.store.states import Hold
from pbem.store.tournaments import TournamentLog


def _kept(home: Home) -> list[Path]:
    return [home.referee_key, home.mail_settings, home.templates, home.player]


def back_up(office: Office, target: Path) -> None:
    """Safe while the judge is at work. Whatever the home's database, the backup holds SQLite."""
    home = office.home
    if office.is_unused():
        raise Refused(f"the home {home.path} has no games to back up.")
    with home.scratch() as scratch:
        office.database.save_as(copy := scratch / home.database.name)
        contents = {copy.name: copy}
        for top in _kept(home):
            for path in [top, *top.rglob("*")]:
                if path.is_file() and path.suffix != drafts.SUFFIX:
                    contents[path.relative_to(home.path).as_posix()] = path
        with files.writing(target, private=True) as file:
            archives.pack(file, contents)


class Restored(NamedTuple):
    """Each is held, until the referee has had the chance to learn that it is an old copy."""

    games: list[str]
    tournaments: list[str]


def restore(office: Office, source: Path) -> Restored:
    """Into a home with no games. They come last, so one that was cut short can be done again."""
    home = office.home
    in_use = Refused(f"the home {home.path} is in use, and is left alone. Give a new --home.")
    with home.scratch() as scratch:
        if home.database.exists():
            raise in_use
        names = archives.unpack(source, "backup", scratch, partial(_check_names, home))
        unpacked = Home(scratch)
        if home.has_key and not filecmp.cmp(home.referee_key, unpacked.referee_key, shallow=False):
            raise in_use
        try:
            with (copy := Sqlite(unpacked.database)).transaction() as session:
                restored = _hold_all(session)
        except (Refused, Unavailable) as fault:
            cause = f"its games cannot be restored: {fault.message}"
            raise Refused(cause, source=str(source)) from None
        if not home.database_settings.exists():
            _copy_in(unpacked, names, home)
            files.rename(unpacked.database, home.database)
            return restored
        with office.database.transaction() as live, copy.transaction() as session:
            copying.everything(session.connection(), live.connection())
            _copy_in(unpacked, names, home)
    return restored


def _check_names(home: Home, names: Set[str]) -> None:
    tops = {path.name for path in (*_kept(home), home.database)}
    inside = all(
        parts[:1] and parts[0] in tops and ".." not in parts and "\\" not in "".join(parts)
        for parts in (PurePosixPath(name).parts for name in names)
    )
    if not (inside and {home.database.name, home.referee_key.name} <= names):
        raise Refused("it is not a backup that `pbem backup` made.")


def _copy_in(unpacked: Home, names: Iterable[str], home: Home) -> None:
    """All but the games. A home that already has this key keeps its files, which may be newer."""
    keep = home.has_key
    for name in sorted(names, key=lambda name: name == home.referee_key.name):
        if name != home.database.name and not (keep and (home.path / name).exists()):
            with (unpacked.path / name).open("rb") as file:
                files.write_from(file, home.path / name, private=True)


def _hold_all(session: Session) -> Restored:
    # Mail that was answered must not be fetched again.
    Mailbag(session).forget(IMAP_CURSOR, MAILDIR_CURSOR, LAST_PASS)
    names = GameLog.names(session)
    for log in filter(None, (GameLog.find(session, name) for name in names)):
        log.row.held = Hold.RESTORED
    for row in TournamentLog.rows(session):
        row.held = True
    return Restored(names, TournamentLog.names(session))
