"""Opening a home's database, migrating it, and transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, event, inspect, text
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session, create_engine

from pbem import files
from pbem.errors import Refused, Unavailable
from pbem.home import Home

SCHEMA = "0002"
"""The newest migration. Knowing it saves importing Alembic when there is nothing to do."""
_PATIENCE = 60  # Seconds to wait for another pbem to finish its transaction.


class Database:
    def __init__(self, home: Home):
        """Create the database if need be, and bring its schema up to date."""
        home.make()
        self.path = home.database
        files.create(self.path, "", private=True)
        self.engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            connect_args={"timeout": _PATIENCE},
            poolclass=NullPool,  # No file stays open, so the home can be copied or moved.
        )
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", _begin)
        with self.transaction() as session:
            _migrate(session.connection(), self.path)

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """All or nothing, and one writer at a time."""
        try:
            with Session(self.engine, expire_on_commit=False) as session, session.begin():
                yield session
        except DatabaseError as error:
            raise Unavailable(
                f"the database cannot be used: {error.orig}. Nothing was changed. If the disk is "
                "not full and no other pbem is at work, restore the home from a copy.",
                source=str(self.path),
            ) from None


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # We begin transactions ourselves.
    connection.execute("PRAGMA foreign_keys = ON")


def _begin(connection: Connection) -> None:
    # Take the write lock before reading, or two judges could both extend the same log.
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _migrate(connection: Connection, path: Path) -> None:
    found = None
    if inspect(connection).has_table("alembic_version"):
        found = connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
    if found == SCHEMA:
        return

    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files.shipped("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if found is not None and found not in known:
        raise Refused("a newer pbem wrote this home. Upgrade pbem to open it.", source=str(path))
    command.upgrade(config, "head")
