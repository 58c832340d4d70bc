"""What the judge made of one message."""

from pbem.api.refereeing.signed import Signed
from pbem.errors import PbemError, Refused
from pbem.intake.outcomes import Accepted, Outcome
from pbem.judge.core.office import Office
from pbem.judge.views import publishing
from pbem.proof.encoding import Json


class Answer:
    """A refusal is an answer too."""

    def __init__(self, outcome: Outcome, office: Office):
        self._office = office
        self.accepted = isinstance(outcome, Accepted)
        self.status: str = outcome.status.value
        """One of "taken", "repeat", "waits", "crossed" and "refused"."""
        self.game, self.seat = outcome.game, outcome.seat
        """The game's id, and the seat whose eyes the answer is for. Either may be None."""
        self.document: Signed | None = None
        """The receipt, the welcome or the reply."""
        self.refusal: Refused | None = None
        self.locked = False
        """Whether it locked the turn, as a file at a table does."""
        self.news: list[str | PbemError] = []
        """What else it led to, such as the start of a tournament's game."""
        if isinstance(outcome, Accepted):
            self.document = Signed(outcome.document, office, outcome.game or "")
            self.subject, self.locked = outcome.subject, outcome.locked
            self.news += [outcome.trouble] if outcome.trouble else []
            self.news += [outcome.since] if outcome.since else []
        else:
            self.subject, self.refusal = "NOT USED", outcome.refusal

    @property
    def text(self) -> str:
        return str(self.document or self.refusal)

    @property
    def json(self) -> Json:
        return self.document.json if self.document else {"kind": "refusal", "reason": self.text}

    def encrypted(self) -> str:
        """The answer as only its seat's key can read it, which is safe to post."""
        if not (self.document and self.game and self.seat):
            raise Refused("this answer is no seat's, so there is no key to encrypt it to.")
        with self._office.campaign(self.game) as campaign:
            key = campaign.ledger.keys[self.seat]
        return "".join(
            publishing.sealed(self._office, [(self.document._issued.fields, key)], game=self.game)
        )

    def __str__(self) -> str:
        return self.text
