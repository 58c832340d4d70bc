"""Trying orders before they are sent."""

from collections.abc import Sequence
from pathlib import Path

from pbem import files
from pbem.api.documents import AnyPath, Document, Given, fuller, text_of
from pbem.player import checking, signing
from pbem.player.odds import foresee
from pbem.proof.encoding import Json
from pbem.proof.headers import Sheet
from pbem.reports import documents


class Review(Document):
    """Orders as the judge will read them."""

    def __init__(self, review: documents.Review):
        super().__init__(review)
        self.faults = tuple(sorted(review.dropped + review.failing, key=lambda fault: fault.line))
        """The lines that cannot be read or must fail. Each has a `line`, `words` and a `rule`."""


def check(orders: Given, report: Given | Json | None = None, *, folder: AnyPath = ".") -> Review:
    """Find mistakes in orders. With the seat's latest report, as JSON, rehearse them on it."""
    with text_of(orders) as text:
        own = _own_report(report)
        return Review(checking.check(form_in(text, orders, folder), own))


def odds(what: Given, report: Given | Json | None = None, *, enemy: Sequence[str] = ()) -> Document:
    """Exact odds: of dice such as "3d6+1" or, with a report, of orders."""
    own = _own_report(report)
    with text_of(what) as text:
        return Document(foresee(text, own, enemy))


def form_in(text: str, orders: Given, folder: AnyPath) -> Sheet:
    """Files that the orders note are looked for beside their own file, or else in `folder`."""
    beside = files.as_typed(orders).parent if isinstance(orders, Path) else Path(folder)
    return signing.read_form(signing.with_file_hashes(text, beside))


def _own_report(report: Given | Json | None) -> documents.Report | None:
    if report is None:
        return None
    with text_of(fuller(report), files.MAIL_LIMIT) as text:
        return checking.read_report(text)
