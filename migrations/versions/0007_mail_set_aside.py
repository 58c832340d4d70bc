"""A mail that cannot be fetched or answered is set aside, and holds up no other."""

import sqlalchemy as sa
from alembic import op

from pbem.store.schema import TEXT

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for name in "trouble", "sender", "place":
        op.add_column("inbox", sa.Column(name, TEXT, nullable=False, server_default=""))
    troubled = sa.text("trouble != ''")
    op.create_index(
        "troubled_mail", "inbox", ["id"], sqlite_where=troubled, postgresql_where=troubled
    )
