"""When turns fall due: a local time of day on chosen weekdays."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from typing import Annotated, Self
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Meta

from pbem.proof.encoding import Json, from_json, from_timestamp
from pbem.tables import Table

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MOST_HOURS, _MOST_GRACE = 24 * 366, 7 * 24 * 60
_Weekday = Annotated[str, Meta(pattern=rf"\A({'|'.join(WEEKDAYS)})\Z")]


@dataclass(frozen=True)
class Schedule:
    zone: str
    time: Annotated[str, Meta(pattern=r"\A([01][0-9]|2[0-3]):[0-5][0-9]\Z")]
    weekdays: Annotated[tuple[_Weekday, ...], Meta(min_length=1)]
    least_hours: Annotated[int, Meta(ge=0, le=_MOST_HOURS)]
    """A turn is never shorter than this."""
    grace_minutes: Annotated[int, Meta(ge=0, le=_MOST_GRACE)]
    late: Annotated[str, Meta(pattern=r"\A(accept|refuse)\Z")]
    """Whether to "accept" or "refuse" orders that come after the grace but before the run."""

    @classmethod
    def read(cls, table: Table) -> Self:
        table.only(("zone", "time", "weekdays", "least_hours", "grace_minutes", "late"))
        try:
            clock = time.fromisoformat(str(table.values.get("time", "23:59")).zfill(5))
        except ValueError:
            table.refuse("time", 'write the time of day on the 24-hour clock, such as "23:30".')
        short = {day[:3]: day for day in WEEKDAYS}
        days = {
            short.get(str(day).lower()) or table.one_of("weekdays", day, WEEKDAYS)
            for day in table.items("weekdays")
        }
        return cls(
            zone=table.choice("zone", available_timezones() | {"UTC"}, "UTC"),
            time=f"{clock:%H:%M}",
            weekdays=tuple(day for day in WEEKDAYS if day in days) or WEEKDAYS,
            least_hours=table.number("least_hours", 24, most=_MOST_HOURS),
            grace_minutes=table.number("grace_minutes", 0, most=_MOST_GRACE),
            late=table.choice("late", ("accept", "refuse"), "accept"),
        )

    @classmethod
    def from_policies(cls, policies: Json) -> Self | None:
        if not (deadline := policies.get("deadline")):
            return None
        return from_json(from_json(deadline, Json) | {"late": policies.get("late")}, cls)

    def earliest(self, opened: datetime) -> datetime:
        return opened + timedelta(hours=self.least_hours)

    def first_after(self, earliest: datetime) -> datetime:
        zone, clock = ZoneInfo(self.zone), time.fromisoformat(self.time)
        day = earliest.astimezone(zone).date()
        while True:
            # A time that a clock change skips or doubles has two readings: players get the later.
            local = datetime.combine(day, clock, zone)
            deadline = max(local.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
            if WEEKDAYS[day.weekday()] in self.weekdays and deadline > earliest:
                return deadline
            day += timedelta(days=1)

    def falls_on(self, deadline: datetime) -> bool:
        """As this machine knows the zone, which may have changed its clocks since."""
        try:
            return self.first_after(deadline - timedelta(seconds=1)) == deadline
        except (LookupError, ValueError, OSError):
            return False

    def has_passed(self, deadline: str | None, now: datetime) -> bool:
        grace = timedelta(minutes=self.grace_minutes)
        return deadline is not None and now >= from_timestamp(deadline) + grace

    def local(self, deadline: str, zone: str = "") -> str:
        """In the game's zone, unless another is given."""
        moment = from_timestamp(deadline).astimezone(ZoneInfo(zone or self.zone))
        return f"{moment:%A} {moment.day} {moment:%B %Y, %H:%M} ({zone or self.zone})"
