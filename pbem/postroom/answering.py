"""Answering one mail from the inbox: which of its blocks speak, and what its sender is told."""

from pbem.api import Refused
from pbem.api.unattended.inbox import StoredMail
from pbem.api.unattended.judge import SetAside, UnattendedJudge
from pbem.api.unattended.replying import TO_REFEREE_MARK, Accepted, Outcome, Rejected, Status
from pbem.mail.fetching import TOO_LARGE
from pbem.mail.incoming import Author, Incoming
from pbem.mail.messages import Message, NothingSigned, messages_in
from pbem.mail.settings import Settings

_AUTOMATIC = "automatic mail, not answered"
_MOST_REASONS = 10


class Answer:
    def __init__(self, judge: UnattendedJudge, settings: Settings, stored: StoredMail):
        self.settings, self.raw = settings, stored.raw
        self.mail = mail = Incoming(stored.raw)
        self.replying = judge.replying(settings, stored, mail)
        own = mail.sender.lower() == settings.address.lower()
        self.author = Author.MACHINE if own else mail.author

    def give(self) -> str:
        """Returns what became of the mail, in a few words that hold no secret."""
        if self.raw.startswith(TOO_LARGE):
            return self._not_used("It is larger than the limit of 16 MB. Send the block by itself.")
        try:
            blocks = messages_in(self.mail.parts)
        except NothingSigned:
            blocks = []
        except Refused as refusal:
            return self._not_used(refusal.message)
        outcomes = self._take(blocks)
        accepted = [outcome for _, outcome in outcomes if isinstance(outcome, Accepted)]
        fresh = [outcome for outcome in accepted if outcome.new]
        if not fresh and self.author is Author.BOUNCE:
            return self._bounce()
        if not fresh and self.replying.has_a_code():
            return self._clerked()
        # A reply quotes older blocks. They speak only when nothing else in the mail does.
        refused = [
            outcome
            for block, outcome in outcomes
            if isinstance(outcome, Rejected) and not (block.quoted and accepted)
        ]
        return self._tell(fresh or accepted[-1:], refused) or self._unsigned()

    def _take(self, blocks: list[Message]) -> list[tuple[Message, Outcome]]:
        outcomes, waiting = [], None
        for block in blocks:
            try:
                outcomes.append((block, self.replying.take(block)))
            except SetAside as aside:  # Its blocks for other games must not wait with it.
                waiting = aside
        if waiting:
            raise waiting
        return outcomes

    def _tell(self, accepted: list[Accepted], refused: list[Rejected]) -> str:
        for outcome in accepted:
            if outcome.status is Status.WAITS:
                self.replying.forward("An entry: give this mail to `pbem tournament submit`", "")
            if self.author is Author.PERSON:
                self.replying.acknowledge(outcome)
        if refused:
            reasons = (str(outcome.refusal) for outcome in refused[-_MOST_REASONS:])
            return self._not_used(*reasons, taken=any(outcome.new for outcome in accepted))
        return "; ".join(outcome.subject for outcome in accepted)

    def _clerked(self) -> str:
        """Plain orders, which count if the code is a clerked seat's for the open turn."""
        try:
            if (seat := self.replying.clerked_seat()) is None:
                return self._unsigned("Its code is not this turn's. Reply to your latest report.")
            if self.author is not Author.PERSON:
                self.replying.pass_on_clerked(seat)
                return _AUTOMATIC
            outcomes = self.replying.take_clerked(seat)
        except Refused as refusal:
            return self._not_used(str(refusal))
        accepted = [outcome for outcome in outcomes if isinstance(outcome, Accepted)]
        refused = [outcome for outcome in outcomes if isinstance(outcome, Rejected)]
        return self._tell(accepted, refused) or self._unsigned(
            "No line of it could be read as an order, so any earlier orders stand. Write one order "
            'a line, above the quoted report; or "pass" for none.'
        )

    def _unsigned(self, why: str = "It holds no signed block.") -> str:
        if self.author is not Author.PERSON:
            return _AUTOMATIC
        passed_on = self.mail.sender.lower() != self.settings.referee.lower()
        if passed_on:
            self.replying.forward("Mail for you", self.mail.typed())
        return self._not_used(why, *["It has been passed to the referee."] * passed_on)

    def _bounce(self) -> str:
        if TO_REFEREE_MARK.encode() not in self.raw:
            self.replying.forward("A letter has bounced", self.mail.everything)
        return "a bounce"

    def _not_used(self, *reasons: str, taken: bool = False) -> str:
        title = "NOT USED: part of your mail" if taken else "NOT USED: no orders were taken"
        if self.author is Author.PERSON:
            self.replying.write_back(title, *(why[:1].upper() + why[1:] for why in reasons))
        return title
