"""The tables. Those in `DERIVED` can be dropped and rebuilt; the others cannot."""

from sqlmodel import Field, Index, SQLModel


class GameRow(SQLModel, table=True):
    __tablename__ = "games"

    key: int | None = Field(default=None, primary_key=True)
    id: str = Field(unique=True)
    name: str = Field(unique=True)
    last_link: str
    """The end of the referee's hash chain, from which every turn's link follows."""


class _InGame(SQLModel):
    game: int = Field(foreign_key="games.key", primary_key=True)


class EntryRow(_InGame, table=True):
    """Triggers refuse any update or deletion."""

    __tablename__ = "entries"
    __table_args__ = (Index("entries_by_turn", "game", "turn", "n"),)

    n: int = Field(primary_key=True)
    turn: int
    line: str


class OpeningRow(_InGame, table=True):
    """What opens a seal in the log. Triggers refuse any update or deletion."""

    __tablename__ = "openings"
    __table_args__ = (Index("openings_by_entry", "game", "n"),)

    seal: str = Field(primary_key=True)
    n: int
    salt: str
    value: str
    audience: str
    """The seats whose reports open it, with spaces between."""


class ContactRow(_InGame, table=True):
    """Kept apart from the openings, so that no export can reach an address."""

    __tablename__ = "contacts"

    seat: str = Field(primary_key=True)
    address: str
    salt: str


class NodeRow(_InGame, table=True):
    """The hash of a complete subtree, so that a root or a proof costs a few lookups."""

    __tablename__ = "nodes"

    start: int = Field(primary_key=True)
    width: int = Field(primary_key=True)
    hash: bytes


class ClosedSealRow(_InGame, table=True):
    """A labelled seal that the log has not opened yet."""

    __tablename__ = "closed_seals"
    __table_args__ = (Index("closed_seals_by_label", "game", "label"),)

    seal: str = Field(primary_key=True)
    label: str
    n: int


class SnapshotRow(_InGame, table=True):
    """The game after a turn has run and the next has opened."""

    __tablename__ = "snapshots"

    turn: int = Field(primary_key=True)
    written_by: str
    ledger: str
    state: str


DERIVED = (NodeRow, ClosedSealRow, SnapshotRow)
