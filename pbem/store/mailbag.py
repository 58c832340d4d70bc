"""Mail that has come, mail that is to go, and what is remembered between passes."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from sqlalchemy import Executable, func
from sqlmodel import Session, SQLModel, col, select

from pbem.proof.encoding import sha256
from pbem.store.models import FactRow, InboxRow, OutboxRow
from pbem.store.states import Delivery

IMAP_CURSOR, LAST_PASS, REFEREE_KEY = "imap cursor", "last pass", "referee key"
LEFT_BEHIND = "left behind"  # In a SQLite file whose rows have all gone to PostgreSQL.


@cache
def _insert_if_new(dialect: str, table: type[SQLModel]) -> Executable:
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert
    statement: Executable = insert(table).on_conflict_do_nothing()
    return statement.execution_options(preserve_rowcount=True)


class Mailbag:
    def __init__(self, session: Session):
        self.session = session

    def receive(self, raw: bytes, arrived: str) -> bool:
        """Returns False for mail that is already here, as after a crash."""
        return self._add(InboxRow(digest=sha256(raw).hex(), arrived=arrived, raw=raw))

    def _add(self, row: InboxRow | OutboxRow) -> bool:
        """In one statement, since another worker may be adding the same row."""
        connection = self.session.connection()
        values = row.model_dump(exclude={"id"})
        added = connection.execute(_insert_if_new(connection.dialect.name, type(row)), values)
        return added.rowcount == 1

    def unanswered(self) -> list[int]:
        query = select(InboxRow.id).filter_by(answered=False).order_by(InboxRow.arrived, "id")
        return [number for number in self.session.exec(query) if number is not None]

    def incoming(self, number: int) -> InboxRow:
        return self.session.get_one(InboxRow, number)

    def letter(self, once: str) -> OutboxRow | None:
        return self.session.exec(select(OutboxRow).filter_by(once=once)).first()

    def has_letter(self, start: str) -> bool:
        """Whether any letter's `once` begins this way."""
        once = col(OutboxRow.once)
        query = select(OutboxRow.id).where(once >= start, once < start + "~")
        return self.session.exec(query).first() is not None

    def post(self, row: OutboxRow) -> bool:
        """Returns False if a letter for the same purpose was posted before."""
        return self._add(row)

    def prompted(self, sender: str, since: str) -> int:
        """How many letters a sender has caused that no signature asked for."""
        query = select(func.count()).select_from(OutboxRow).filter_by(prompted_by=sender)
        return self.session.exec(query.where(OutboxRow.created > since)).one()

    def outgoing(self, *statuses: Delivery, to: str | None = None) -> Sequence[OutboxRow]:
        query = select(OutboxRow).where(col(OutboxRow.status).in_(statuses))
        query = query if to is None else query.filter_by(recipient=to)
        return self.session.exec(query.order_by("id")).all()

    def fact(self, name: str) -> str:
        row = self.session.get(FactRow, name)
        return row.value if row else ""

    def remember(self, name: str, value: str) -> None:
        self.session.merge(FactRow(name=name, value=value))
