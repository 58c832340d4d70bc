"""A deadline as a calendar entry."""

from datetime import datetime

from icalendar import Calendar, Event

from pbem.proof.encoding import from_timestamp
from pbem.reports.documents import Report


def calendar_entry(report: Report, now: datetime) -> bytes | None:
    opened = report.next
    if not (opened and opened.deadline):
        return None
    event, calendar = Event(), Calendar()
    event.add("uid", f"{report.game[:32]}-{opened.turn}@pbem")
    event.add("sequence", len(opened.notices))  # So that a later deadline replaces this one.
    event.add("summary", f"{report.name}: orders due for turn {opened.turn}")
    event.add("dtstamp", now)
    event.add("dtstart", from_timestamp(opened.deadline))
    calendar.add("prodid", "-//pbem//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
