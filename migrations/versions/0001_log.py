"""Games, their append-only entries and openings, and the tables derived from them."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _in_game(table: str, keys: dict[str, Any], values: dict[str, Any]) -> None:
    op.create_table(
        table,
        sa.Column("game", sa.Integer, sa.ForeignKey("games.key"), primary_key=True),
        *(sa.Column(name, kind, primary_key=True) for name, kind in keys.items()),
        *(sa.Column(name, kind, nullable=False) for name, kind in values.items()),
    )


def _append_only(table: str, key: str) -> None:
    refuse = f"BEGIN SELECT RAISE(ABORT, '{table} cannot be changed or deleted'); END"
    op.execute(f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {refuse}")
    op.execute(f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}")
    # INSERT OR REPLACE deletes a row without firing the delete trigger.
    op.execute(
        f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table} WHEN EXISTS "
        f"(SELECT 1 FROM {table} WHERE game = NEW.game AND {key} = NEW.{key}) {refuse}"
    )


def upgrade() -> None:
    number, text = sa.Integer, sa.String
    op.create_table(
        "games",
        sa.Column("key", number, primary_key=True),
        sa.Column("id", text, nullable=False, unique=True),
        sa.Column("name", text, nullable=False, unique=True),
        sa.Column("last_link", text, nullable=False),
    )
    _in_game("entries", {"n": number}, {"turn": number, "line": text})
    _in_game(
        "openings", {"seal": text}, {"n": number, "salt": text, "value": text, "audience": text}
    )
    _in_game("contacts", {"seat": text}, {"address": text, "salt": text})
    _in_game("nodes", {"start": number, "width": number}, {"hash": sa.LargeBinary})
    _in_game("closed_seals", {"seal": text}, {"label": text, "n": number})
    _in_game("snapshots", {"turn": number}, {"written_by": text, "ledger": text, "state": text})
    op.create_index("entries_by_turn", "entries", ["game", "turn", "n"])
    op.create_index("openings_by_entry", "openings", ["game", "n"])
    op.create_index("closed_seals_by_label", "closed_seals", ["game", "label"])
    _append_only("entries", "n")
    _append_only("openings", "seal")
