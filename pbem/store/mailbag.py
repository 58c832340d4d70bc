"""Mail that has come, mail that is to go, and what is remembered between passes."""

from collections.abc import Sequence

from sqlalchemy import func
from sqlmodel import Session, col, select

from pbem.proof.encoding import sha256
from pbem.store.models import FactRow, InboxRow, OutboxRow

IMAP_CURSOR, LAST_PASS = "imap cursor", "last pass"
WAITING, SENT, FAILED, DROPPED = "waiting", "sent", "failed", "dropped"


class Mailbag:
    def __init__(self, session: Session):
        self.session = session

    def receive(self, raw: bytes, arrived: str) -> bool:
        """Returns False for mail that is already here, as after a crash."""
        digest = sha256(raw).hex()
        if self.session.exec(select(InboxRow.id).filter_by(digest=digest)).first():
            return False
        self.session.add(InboxRow(digest=digest, arrived=arrived, raw=raw))
        return True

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
        if self.letter(row.once):
            return False
        self.session.add(row)
        return True

    def prompted(self, sender: str, since: str) -> int:
        """How many letters a sender has caused that no signature asked for."""
        query = select(func.count()).select_from(OutboxRow).filter_by(prompted_by=sender)
        return self.session.exec(query.where(OutboxRow.created > since)).one()

    def outgoing(self, *statuses: str) -> Sequence[OutboxRow]:
        query = select(OutboxRow).where(col(OutboxRow.status).in_(statuses))
        return self.session.exec(query.order_by("id")).all()

    def fact(self, name: str) -> str:
        row = self.session.get(FactRow, name)
        return row.value if row else ""

    def remember(self, name: str, value: str) -> None:
        self.session.merge(FactRow(name=name, value=value))
