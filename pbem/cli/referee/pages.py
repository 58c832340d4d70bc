"""Publishing a game as web pages."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbem import files
from pbem.cli.app import GameName, HomeOption, app, note, office_of, show
from pbem.errors import Refused, WrongUse
from pbem.text import plural

if TYPE_CHECKING:
    from pbem.judge.core.office import Office
    from pbem.proof.encoding import Json
    from pbem.reports.documents import Report


@app.command()
def site(
    context: typer.Context,
    name: GameName,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR")],
    home: HomeOption = None,
) -> None:
    """Write a web site: public reports, a replay and the export."""
    from pbem.judge.views.site import write_site

    done = write_site(office_of(context, home), name, output)
    holds = "The game is over, so it shows every secret." if done.over else "It holds no secrets."
    note(f"Wrote {plural(done.reports, 'report')}. {holds} Open {output / 'index.html'}")


def show_pictured(office: "Office", report: "Report", form: str, output: Path | None) -> None:
    """A report as "html", or its map as "svg" or "png"."""
    from pbem.judge.views.picturing import illustrate
    from pbem.reports.pages import Pages, title_of

    with office.campaign(report.game) as campaign:
        shown = illustrate(campaign, report)
    pages, private = Pages(office.home.templates), report.seat is not None
    if form == "html":
        return show(pages.page(report, shown), output, private=private)
    if not (drawn := pages.map(title_of(report), shown)):
        raise Refused(f"{report.rules} has no map. Its report has pictures with --format html.")
    if form == "svg":
        return show(pages.svg_file(drawn), output, private=private)

    from pbem.pictures.png import png

    if output and output != files.STANDARD_INPUT:
        files.write(output, png(drawn.svg), private=private)
    elif sys.stdout.isatty():
        raise WrongUse("a PNG cannot be shown in a terminal. Give a file for it: -o map.png")
    else:
        sys.stdout.buffer.write(png(drawn.svg))
    return None


def page_of_saved(documents: Sequence["Json"]) -> str:
    """The last report among a player's own documents, as a page. Earlier ones fill its graphs."""
    from jinja2 import TemplateError

    from pbem.proof.encoding import from_json
    from pbem.reports.documents import Report
    from pbem.reports.illustration import Illustration
    from pbem.reports.pages import Pages

    reports = [from_json(item, Report) for item in documents if item.get("kind") == Report.kind]
    if not reports:
        raise Refused("it holds no report as JSON. Save the whole mail, with its attachments.")
    last = reports[-1]
    earlier = {r.turn: r for r in reports if (r.game, r.seat) == (last.game, last.seat)}
    past = (
        Illustration.of(earlier[turn]).glimpse() for turn in sorted(earlier) if turn < last.turn
    )
    try:
        return Pages().page(last, Illustration.of(last).after(past))
    except (LookupError, TypeError, ValueError, TemplateError):  # Events are not typed in JSON.
        raise Refused(
            "its report is damaged, or from a newer pbem. Save it again, or upgrade."
        ) from None
