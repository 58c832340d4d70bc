"""A referee's home: the key, the database and the clock that every game there shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property

from pbem import files
from pbem.errors import Refused, WrongUse, reading
from pbem.home import Home
from pbem.judge.campaign import Campaign
from pbem.proof.keys import PrivateKey
from pbem.store.database import Database
from pbem.store.log import GameLog
from pbem.text import did_you_mean, listed, quoted


def system_time() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Office:
    def __init__(self, home: Home, clock: Callable[[], datetime] | None = None):
        self.home, self.now = home, clock or system_time

    @cached_property
    def database(self) -> Database:
        return Database(self.home)

    @cached_property
    def key(self) -> PrivateKey:
        """Made on first use, but never afresh for a home that has games signed with another."""
        path = self.home.referee_key
        if not path.exists():
            if self.names():
                raise Refused(
                    "the referee's key is gone. Restore it from a copy.", source=str(path)
                )
            # The transaction keeps a second pbem from reading the key half written.
            with self.database.transaction():
                if files.create(path, (key := PrivateKey.generate()).openssh(), private=True):
                    files.write(path.with_suffix(".key.pub"), key.public.line + "\n", private=True)
        with reading(path):
            return PrivateKey.parse(files.read_text(path))

    def names(self) -> list[str]:
        if not self.home.database.exists():
            return []
        with self.database.transaction() as session:
            return GameLog.names(session)

    def has(self, name_or_id: str) -> bool:
        if not self.home.database.exists():
            return False
        with self.database.transaction() as session:
            return GameLog.find(session, name_or_id) is not None

    @contextmanager
    def campaign(self, name_or_id: str, *, rebuild: bool = False) -> Iterator[Campaign]:
        """One game, in one transaction. Let nothing that it signs leave before the block ends."""
        if not self.has(name_or_id):
            raise self._unknown(name_or_id)
        key = self.key
        with self.database.transaction() as session:
            log = GameLog.find(session, name_or_id)
            assert log is not None
            yield Campaign(log, key, self.now(), rebuild=rebuild)

    def _unknown(self, name: str) -> WrongUse:
        names = self.names()
        others = f" It has {listed(names[:12])}." if names else " Create one with `pbem new`."
        hint = did_you_mean(name, names) or others
        return WrongUse(f"the home {self.home.path} has no game called {quoted(name)}.{hint}")
