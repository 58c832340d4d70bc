"""The folder that holds a referee's games and a player's memory."""

import os
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pbem import files
from pbem.errors import WrongUse


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def find(cls, given: Path | None = None) -> Self:
        """`--home`, else $PBEM_HOME, else the user's data folder."""
        chosen = given or os.environ.get("PBEM_HOME")
        if not chosen:
            from platformdirs import user_data_path

            return cls(user_data_path("pbem", appauthor=False))
        path = Path(str(chosen).strip('"')).expanduser()
        if path.is_file():
            raise WrongUse("it is a file, and a home is a folder.", source=str(path))
        return cls(path)

    def make(self) -> None:
        files.make_private_folder(self.path)

    def scratch(self) -> AbstractContextManager[Path]:
        """A folder for passing files. They will hold secrets, so it is inside the home."""
        self.make()
        return files.scratch_folder(self.path)

    @property
    def database(self) -> Path:
        return self.path / "games.sqlite"

    @property
    def database_settings(self) -> Path:
        """If it is there, it names a PostgreSQL database that takes the SQLite file's place."""
        return self.path / "database.toml"

    @property
    def has_database(self) -> bool:
        return self.database.exists() or self.database_settings.exists()

    @property
    def referee_key(self) -> Path:
        return self.path / "referee.key"

    @property
    def has_key(self) -> bool:
        """An empty file is none: earlier releases left one if the disk was full."""
        return self.referee_key.exists() and self.referee_key.stat().st_size > 0

    @property
    def mail_settings(self) -> Path:
        return self.path / "mail.toml"

    @property
    def templates(self) -> Path:
        return self.path / "templates"

    @property
    def player(self) -> Path:
        return self.path / "player"
