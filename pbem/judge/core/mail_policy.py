"""A game's `[mail]` table: how it is run when nobody is at the keyboard."""

from dataclasses import dataclass
from typing import Self

from pbem.proof.encoding import Json, from_json
from pbem.tables import Table


@dataclass(frozen=True)
class MailPolicy:
    reports: str = "plain"
    early_run: bool = True
    early_run_minutes: int = 60
    """How long after the last file a turn with all its orders waits, for second thoughts."""
    remind_hours: tuple[int, ...] = (24,)
    press: str = "anonymous"
    absence_days: int = 21

    @classmethod
    def read(cls, table: Table) -> Self:
        usual = cls()
        table.only(list(vars(usual)))
        hours = table.items("remind_hours") if "remind_hours" in table else usual.remind_hours
        if not all(type(hour) is int and 0 < hour < 10_000 for hour in hours):
            table.refuse("remind_hours", "expected whole hours before the deadline, as in [48, 6].")
        return cls(
            reports=table.choice("reports", ("plain", "encrypted"), usual.reports),
            early_run=table.flag("early_run", usual.early_run),
            early_run_minutes=table.number(
                "early_run_minutes", usual.early_run_minutes, most=10**6
            ),
            remind_hours=tuple(sorted(set(hours))),
            press=table.choice("press", ("anonymous", "named", "none"), usual.press),
            absence_days=table.number("absence_days", usual.absence_days, most=366),
        )

    @classmethod
    def from_policies(cls, policies: Json) -> Self:
        return from_json(policies.get("mail", {}), cls)
