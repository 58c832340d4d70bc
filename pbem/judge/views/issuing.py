"""Signing a document whole as it leaves, in each form that it can take."""

from functools import cached_property

from pbem.judge.core.office import Office
from pbem.proof.documents import SignedDocument
from pbem.proof.encoding import Json
from pbem.proof.keys import PrivateKey
from pbem.reports.documents import Notice, Receipt, Welcome
from pbem.reports.render import Printer


class Issued:
    """It is signed with the key of `game`, or else of the game that it names, or the home's."""

    def __init__(self, office: Office, fields: Json, game: str = ""):
        self._office, self._game = office, game or fields.get("game") or ""
        if fields["kind"] == Notice.kind and self._game:
            fields = {**fields, "game": self._game}
        self.fields = fields
        # An earlier release's letter may wait in the outbox. Signed, it would count as false.
        self._complete = "holder" in fields or fields["kind"] not in (Receipt.kind, Welcome.kind)

    @cached_property
    def key(self) -> PrivateKey:
        return self._office.key_of(self._game)

    @cached_property
    def words(self) -> str:
        """As the templates write it, with no signature."""
        return Printer(self._office.home.templates).text_of(self.fields)

    @cached_property
    def block(self) -> str:
        if not self._complete:
            return ""
        return SignedDocument.of_text(self.fields, self.words, self.key).block()

    @property
    def text(self) -> str:
        return self.words + self.block

    def json(self, *, with_text: bool = False) -> Json:
        """Only what is to be encrypted needs its text."""
        if not self._complete:
            return {**self.fields, "text": self.words} if with_text else self.fields
        if with_text:
            return SignedDocument.to_encrypt(self.fields, self.words, self.key).json()
        return SignedDocument.make(self.fields, self.key).json()
