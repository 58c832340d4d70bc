"""PostgreSQL: homes on many machines share the games, through the server's own locks.

A game's transaction locks its row in `games`. Transactions that run alone, and claims, take
advisory locks. All end with their transaction, so a worker that dies leaves nothing locked.
"""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlmodel import Session, create_engine

from pbem import files
from pbem.errors import PbemError, Refused, Unavailable, reading
from pbem.store import copying
from pbem.store.database import Busy, Database, Rejected, Renew
from pbem.store.sqlite import Sqlite
from pbem.tables import toml

LAPSE = 300.0  # Seconds of silence after which the server ends a transaction and frees its locks.
_EXAMPLE = "postgresql://USER@HOST/DATABASE"
_UNLESS_GIVEN = {
    "application_name": "pbem",
    "connect_timeout": "10",
    # So that a server that has vanished is noticed within about a minute.
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
    "tcp_user_timeout": "60000",
}
# No receipt may leave for a commit that a crash of the server could still undo.
_LIMITS = text(
    "SELECT set_config('lock_timeout', :patience, true), "
    "set_config('idle_in_transaction_session_timeout', :lapse, true), "
    "set_config('synchronous_commit', "
    "replace(current_setting('synchronous_commit'), 'off', 'on'), true)"
)
_LOCK_KEY = "hashtextextended(current_schema() || '/pbem/' || :job, 0)"
_WAIT_FOR = text(f"SELECT true FROM pg_advisory_xact_lock({_LOCK_KEY})")
_TRY_FOR = text(f"SELECT pg_try_advisory_xact_lock({_LOCK_KEY})")
_LOCK_NOT_AVAILABLE, _LIMIT_EXCEEDED = "55P03", "54"


def parse_url(typed: str) -> URL:
    """Raises `Refused`, without quoting the URL, which might hold a password."""
    try:
        url = make_url(typed.strip())
    except (ArgumentError, ValueError):
        url = None
    schemes = ("postgres", "postgresql", "postgresql+psycopg")
    if url is None or url.drivername.lower() not in schemes or not url.database:
        raise Refused(f"that is no PostgreSQL URL. Write it as {_EXAMPLE}.")
    if url.password or {"password", "sslpassword"} & url.query.keys():
        raise Refused(
            "pbem stores no passwords. Take it out of the URL, and put it in ~/.pgpass or "
            "$PGPASSWORD."
        )
    return url.set(drivername="postgresql")


def read_url(settings: Path) -> URL:
    with reading(settings), toml(files.read_text(settings)) as file:
        typed = file.only(["url"]).text("url")
        try:
            return parse_url(typed)
        except Refused as refusal:
            file.refuse("url", refusal.message)


class Postgres(Database):
    shared = True

    def __init__(self, url: URL):
        """Connect to a database that exists, and bring its schema up to date."""
        self.place = str(url)
        usual = {key: value for key, value in _UNLESS_GIVEN.items() if key not in url.query}
        try:
            self.engine = create_engine(
                url.set(drivername="postgresql+psycopg"),
                # No prepared statements: a pooler may give each transaction another connection.
                connect_args={**usual, "client_encoding": "utf8", "prepare_threshold": None},
                isolation_level="READ COMMITTED",  # What is read after a lock is won is current.
                pool_pre_ping=True,  # The server may have restarted since.
            )
        except ImportError:
            raise Unavailable(
                'PostgreSQL needs its driver. Install it: pip install "psycopg[binary]"',
                source=self.place,
            ) from None
        except ArgumentError as error:
            raise Refused(f"{error}. Write the URL as {_EXAMPLE}.", source=self.place) from None
        event.listen(self.engine, "connect", self._configurer(self.place))
        weakref.finalize(self, self.engine.dispose)
        self._migrate()

    @staticmethod
    def _configurer(place: str) -> Any:
        from psycopg.types.string import StrDumperUnknown

        class WithoutNul(StrDumperUnknown):
            """PostgreSQL's text cannot hold one, and a mail can."""

            def dump(self, obj: str) -> Any:
                return super().dump(obj.replace("\0", "\ufffd"))

        def configure(connection: Any, _record: object) -> None:
            if connection.info.parameter_status("server_encoding") != "UTF8":
                connection.close()
                raise Refused(
                    "its encoding cannot hold every name. Make a database with: "
                    "createdb --encoding UTF8 --template template0 NAME",
                    source=place,
                )
            connection.adapters.register_dumper(str, WithoutNul)

        return configure

    def _begin(self, session: Session, alone: bool, patience: float) -> None:
        _limit(session.connection(), patience)
        if alone:
            session.connection().execute(_WAIT_FOR, {"job": "home"})

    def _trouble(self, error: DBAPIError, cause: str) -> PbemError:
        state = getattr(error.orig, "sqlstate", None) or ""
        if state == _LOCK_NOT_AVAILABLE:
            return Busy("another pbem has held a lock for too long. Try again.", source=self.place)
        if state.startswith(_LIMIT_EXCEEDED):
            return Rejected(f"the database refuses a row: {cause}.", source=self.place)
        return Unavailable(
            f"the database cannot be used: {cause}. Check the server, the URL and the password, "
            "then try again. Orders sent twice count once.",
            source=self.place,
        )

    @contextmanager
    def claim(self, job: str, patience: float = 0) -> Iterator[Renew | None]:
        def renew() -> None:
            with self.explained():
                connection.exec_driver_sql("SELECT 1")

        with self.explained():
            connection = self.engine.connect()
        try:
            won = False
            with suppress(Busy), self.explained():
                _limit(connection, patience)
                attempt = _WAIT_FOR if patience else _TRY_FOR
                won = connection.execute(attempt, {"job": job}).scalar_one()
            yield renew if won else None
        finally:
            with suppress(DBAPIError):  # If the connection is gone, so is the claim.
                connection.close()

    def save_as(self, path: Path) -> None:
        moment = self.engine.execution_options(isolation_level="REPEATABLE READ")
        with Sqlite(path).transaction() as copy, self.explained(), moment.begin() as live:
            copying.everything(live, copy.connection())


def _limit(connection: Connection, patience: float) -> None:
    milliseconds = {"patience": patience * 1000, "lapse": LAPSE * 1000}
    connection.execute(_LIMITS, {name: f"{value:.0f}" for name, value in milliseconds.items()})
