"""Holds and stops become names, in place of the sentence or the checkpoint that told of each."""

import sqlalchemy as sa
from alembic import op

from pbem.store.schema import TEXT

revision = "0006"
down_revision = "0005"

_HOLDS = {
    "this home was restored from a backup, which may be older than the last turn run": "restored",
    "it has just moved here, and orders may still be going to its old home": "moved in",
    "the clock is weeks past the deadline, and may be wrong": "clock far on",
    "its turn took too long to run unattended": "overran",
    "the judge was down, or its clock jumped, around the deadline": "outage",
}
_UNSENT = "the last report has not gone out to "


def upgrade() -> None:
    for table in "games", "tournaments":
        op.add_column(table, sa.Column("lost_checkpoint", TEXT, nullable=False, server_default=""))
        op.execute(
            f"UPDATE {table} SET lost_checkpoint = stopped, stopped = 'old copy' "
            "WHERE stopped NOT IN ('', 'moved')"
        )
    op.add_column("games", sa.Column("held_for", TEXT, nullable=False, server_default=""))
    connection = op.get_bind()
    held = connection.execute(sa.text("SELECT key, held FROM games WHERE held != ''")).all()
    for key, why in held:
        address = why.removeprefix(_UNSENT) if why.startswith(_UNSENT) else ""
        # A reason that no release wrote gets the hold that only the referee can end.
        hold = "report unsent" if address else _HOLDS.get(why, "restored")
        connection.execute(
            sa.text("UPDATE games SET held = :hold, held_for = :address WHERE key = :key"),
            {"hold": hold, "address": address, "key": key},
        )
