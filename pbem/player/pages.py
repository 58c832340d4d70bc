"""A player's own saved reports, as a page."""

from collections.abc import Sequence

from jinja2 import TemplateError

from pbem.errors import Refused
from pbem.proof.encoding import Json, from_json
from pbem.reports.documents import Report
from pbem.reports.illustration import Illustration
from pbem.reports.pages import Pages


def page_of_saved(documents: Sequence[tuple[Json, str]]) -> str:
    """The last report among a player's own documents, as a page. Earlier ones fill its graphs."""
    own = [(fields, block) for fields, block in documents if fields.get("kind") == Report.kind]
    reports = [from_json(fields, Report) for fields, _ in own]
    if not reports:
        raise Refused("it holds no report as JSON. Save the whole mail, with its attachments.")
    last = reports[-1]
    earlier = {r.turn: r for r in reports if (r.game, r.seat) == (last.game, last.seat)}
    past = (
        Illustration.of(earlier[turn]).glimpse() for turn in sorted(earlier) if turn < last.turn
    )
    try:
        return Pages().page(last, Illustration.of(last).after(past), own[-1][1])
    except (LookupError, TypeError, ValueError, TemplateError):  # Events are not typed in JSON.
        raise Refused(
            "its report is damaged, or from a newer pbem. Save it again, or upgrade."
        ) from None
