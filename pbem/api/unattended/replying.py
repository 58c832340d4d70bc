"""Taking one mail's messages, and writing back. Doing so twice, as after a crash, is harmless."""

from dataclasses import replace

from pbem.api.unattended.inbox import StoredMail
from pbem.intake import clerked, replies
from pbem.intake.outcomes import Accepted, Outcome, Rejected, Status
from pbem.intake.taking import Intake
from pbem.judge.core import post
from pbem.judge.core.office import Office
from pbem.judge.core.post import TO_REFEREE_MARK, Letter, Origin
from pbem.mail.incoming import Incoming
from pbem.mail.messages import Message
from pbem.mail.settings import Settings
from pbem.reports.documents import Notice
from pbem.text import quoted

__all__ = ["TO_REFEREE_MARK", "Accepted", "Outcome", "Rejected", "Replying", "Status"]

_FORWARDS_A_DAY = 50  # From one sender.
_EXCERPT = 3000


class Replying:
    def __init__(self, office: Office, settings: Settings, stored: StoredMail, mail: Incoming):
        self._office, self._most, self._mail = office, settings.replies_a_day, mail
        self._number, arrived = stored.number, min(stored.arrived, office.now())
        self._origin = Origin(stored.digest, arrived, mail.sender, mail.thread)
        self._intake = Intake(office, self._origin, settings.referee_keys)

    def take(self, block: Message) -> Outcome:
        return self._intake.take(block)

    def clerked_seat(self) -> clerked.ClerkedSeat | None:
        """The seat whose code for the open turn is in the mail."""
        return clerked.seat_with_a_code(self._office, self._mail.everything)

    def has_a_code(self) -> bool:
        return clerked.has_a_code(self._mail.everything)

    def take_clerked(self, seat: clerked.ClerkedSeat) -> list[Outcome]:
        """Its plain orders and requests. Empty if no line of it is either."""
        return clerked.take(self._intake, self._origin, seat, self._mail.typed())

    def pass_on_clerked(self, seat: clerked.ClerkedSeat) -> None:
        """For mail that looks automatic: any orders in it go to the referee, and are not taken."""
        clerked.pass_on(self._office, self._origin, seat, self._mail.typed())

    def acknowledge(self, outcome: Accepted) -> None:
        """Answer the sender, unless the signer's recorded address has had the answer."""
        replies.to_sender(self._office, outcome, self._origin, self._most)

    def write_back(self, title: str, *paragraphs: str) -> None:
        origin = self._origin
        letter, sender = Letter.of(Notice("pbem", title, paragraphs), origin), origin.sender
        replies.capped(
            self._office, origin, sender, title, letter, replies.prompter(origin), self._most
        )

    def forward(self, title: str, excerpt: str) -> None:
        """To the referee, and never to a player: nobody has signed it."""
        origin = self._origin
        about = f"From {origin.sender or 'nobody'} (unverified): {quoted(self._mail.subject, 200)}"
        notice = Notice("pbem", title, (about, "The whole mail is attached."), excerpt[:_EXCERPT])
        letter = replace(Letter.of(notice), enclosure=self._number)
        prompter = f"forward {replies.prompter(origin)}"
        replies.capped(self._office, origin, post.REFEREE, title, letter, prompter, _FORWARDS_A_DAY)
