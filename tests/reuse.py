"""Work that a process does once, and that the tests would repeat for each command that they run."""

from functools import lru_cache

import typer.main
from sqlalchemy import Engine, event
from sqlalchemy.util import LRUCache


class _CompiledSql(LRUCache):
    """One for every SQLite home. A key begins with its engine's dialect, and theirs are alike."""

    def get(self, key, default=None):
        return super().get(key[1:], default)

    def __setitem__(self, key, statement):
        super().__setitem__(key[1:], statement)


def share_between_commands():
    typer.main.get_command = lru_cache(typer.main.get_command)
    compiled = _CompiledSql(1000)

    @event.listens_for(Engine, "engine_connect")
    def share(connection):
        if connection.dialect.name == "sqlite":
            connection.execution_options(compiled_cache=compiled)
