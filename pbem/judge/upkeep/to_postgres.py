"""Moving all of a home's games from its SQLite file to PostgreSQL."""

import tomli_w
from sqlalchemy import URL
from sqlmodel import Session, select

from pbem import files
from pbem.errors import Refused
from pbem.home import Home
from pbem.judge.core.office import Office
from pbem.store import copying
from pbem.store.log import GameLog
from pbem.store.mailbag import LEFT_BEHIND, REFEREE_KEY, Mailbag
from pbem.store.models import GameRow
from pbem.store.postgres import Postgres, parse_url, read_url
from pbem.store.sqlite import Sqlite
from pbem.store.states import Stop
from pbem.store.tournaments import TournamentLog


def use_postgres(office: Office, typed: str) -> bool:
    """Point a home at a PostgreSQL. Returns whether it took the home's SQLite database along."""
    home, url = office.home, parse_url(typed)
    if home.database_settings.exists():
        if read_url(home.database_settings) == url:
            return _finish(office, url)
        raise Refused(
            "this home already uses PostgreSQL. If only the server's address has changed, edit "
            "this file. To move the games, use `pbem backup`, and `pbem restore` in a new home.",
            source=str(home.database_settings),
        )
    settings, postgres = tomli_w.dumps({"url": str(url)}), Postgres(url)
    with postgres.transaction(alone=False) as new:
        joins = office.is_unused() and not copying.is_empty(new.connection())
    if joins or not home.database.exists():  # A new worker may have made a pass on its own.
        files.write(home.database_settings, settings, private=True)
        return False
    referee = "" if office.is_unused() else office.key.public.line
    # The settings are on the disk before either database commits, so a full one changes nothing.
    with (
        office.database.transaction() as old,
        files.writing(home.database_settings, private=True) as file,
    ):
        file.write(settings.encode())
        files.save(file)
        with postgres.transaction() as new:
            copying.everything(old.connection(), new.connection())
            Mailbag(new).remember(REFEREE_KEY, referee)
            _leave_behind(old, url)
    _set_aside(home)
    return True


def _finish(office: Office, url: URL) -> bool:
    """A pbem that was killed just after the copy has left the old file fit to be played from."""
    if not office.home.database.exists():
        return False
    with Sqlite(office.home.database).transaction() as old, office.database.transaction() as new:
        games = [GameLog.glance(new, row.id) for row in old.exec(select(GameRow))]
        tournaments = [name in TournamentLog.names(new) for name in TournamentLog.names(old)]
        if not ((games or tournaments) and all(games) and all(tournaments)):
            return False
        _leave_behind(old, url)
    _set_aside(office.home)
    return True


def _leave_behind(old: Session, url: URL) -> None:
    for row in old.exec(select(GameRow)):  # A command may be waiting to write here.
        row.stopped = row.stopped or Stop.MOVED
    Mailbag(old).remember(LEFT_BEHIND, str(url))
    old.flush()


def _set_aside(home: Home) -> None:
    files.rename(home.database, home.database.with_suffix(".sqlite.old"))
