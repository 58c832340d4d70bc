"""A document for players, which leaves with the referee's signature."""

from functools import cached_property

from pbem.api.documents import Document, as_parsed
from pbem.judge.core.office import Office
from pbem.judge.views.issuing import Issued
from pbem.proof.encoding import Json
from pbem.reports import documents


class Signed(Document):
    def __init__(self, record: documents.Document, office: Office, game: str = ""):
        super().__init__(record, office.home.templates)
        self._office, self._game = office, game

    @cached_property
    def _issued(self) -> Issued:
        return Issued(self._office, self._printer.fields(self._record), self._game)

    @cached_property
    def json(self) -> Json:
        return as_parsed(self._issued.json())

    @cached_property
    def text(self) -> str:
        return self._issued.text
