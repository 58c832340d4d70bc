"""Which database a home uses."""

from pbem.home import Home
from pbem.store.database import Database
from pbem.store.postgres import Postgres, read_url
from pbem.store.sqlite import Sqlite


def database_of(home: Home) -> Database:
    """The PostgreSQL that the home names, or else its SQLite file, made if need be."""
    if home.database_settings.exists():
        return Postgres(read_url(home.database_settings))
    home.make()
    return Sqlite(home.database)
