"""Answering one mail from the inbox. Doing so twice, as after a crash, writes nothing twice."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from pbem.errors import Refused, Unavailable
from pbem.judge import intake
from pbem.judge.core import post
from pbem.judge.core.office import Office
from pbem.judge.core.post import Letter, Origin
from pbem.judge.intake import Taken
from pbem.judge.seats import clerking
from pbem.mail.fetching import TOO_LARGE
from pbem.mail.incoming import Author, Incoming
from pbem.mail.messages import Message, NothingSigned, messages_in
from pbem.mail.settings import Settings
from pbem.postroom import tournaments
from pbem.postroom.shift import SetAside
from pbem.proof.encoding import from_timestamp, sha256, to_timestamp
from pbem.proof.requests import Request
from pbem.reports.documents import Notice, Receipt
from pbem.store.mailbag import Mailbag
from pbem.store.models import InboxRow
from pbem.text import quoted
from pbem.tournament.director.intake import Taken as TournamentTaken

TO_REFEREE_MARK = "to-referee"
"""In the Message-ID of each letter to the referee, so that its bounce is not sent after it."""
_FORWARDS_A_DAY = 50  # From one sender.
_EXCERPT = 3000


class Answer:
    def __init__(self, office: Office, settings: Settings, row: InboxRow):
        self.office, self.settings, self.row = office, settings, row
        self.mail = mail = Incoming(row.raw)
        arrived = min(from_timestamp(row.arrived), office.now())
        self.origin = Origin(row.digest, arrived, mail.sender, mail.thread)
        own = mail.sender.lower() == settings.address.lower()
        self.author = Author.MACHINE if own else mail.author

    def give(self) -> str:
        """Returns what became of the mail, in a few words that hold no secret."""
        if self.row.raw.startswith(TOO_LARGE):
            return self._not_used("It is larger than the limit of 16 MB. Send the block by itself.")
        try:
            messages = messages_in(self.mail.parts)
        except NothingSigned:
            messages = []
        except Refused as refusal:
            return self._not_used(refusal.message)
        fresh, repeats, refusals = self._take(messages)
        requests, refusals = tournaments.take_from(self.office, refusals)
        if told := self._for_tournaments(requests):
            refusals = [(message, why) for message, why in refusals if not message.quoted]
            if not (fresh or refusals):
                return told
        if self.author is Author.BOUNCE and not fresh:
            return self._bounce()
        # A reply quotes older blocks. They speak only when nothing else in the mail does.
        refused = [why for message, why in refusals if not (message.quoted and (fresh or repeats))]
        if not fresh and (clerked := self._clerked()):
            return clerked
        for taken in fresh or repeats[-1:]:
            self._acknowledge(taken)
        if refused:
            return self._not_used(*map(str, refused[-10:]), taken=bool(fresh or told))
        return "; ".join(taken.subject for taken in fresh or repeats[-1:]) or self._unsigned()

    def _take(
        self, messages: list[Message]
    ) -> tuple[list[Taken], list[Taken], list[tuple[Message, Refused]]]:
        fresh: list[Taken] = []
        repeats: list[Taken] = []
        refusals, waiting = [], None
        for message in messages:
            try:
                taken = intake.take(self.office, message, self.origin, self.settings.referee_keys)
            except Refused as refusal:
                refusals.append((message, refusal))
            except SetAside as aside:  # Its blocks for other games must not wait with it.
                waiting = aside
            else:
                (fresh if taken.new else repeats).append(taken)
        if waiting:
            raise waiting
        return fresh, repeats, refusals

    def _for_tournaments(self, requests: list[TournamentTaken]) -> str:
        """A tournament's answers hold no secret, so a signer with no address may have one too."""
        for taken in requests:
            if taken.waits:
                self.forward("An entry: give this mail to `pbem tournament submit`", "")
            if not taken.mailed and self.author is Author.PERSON:
                letter, most = Letter.of(taken.answer, self.origin), self.settings.replies_a_day
                self._post(
                    self.origin.sender, f"[pbem] {taken.subject}", letter, self._sender, most
                )
        return "; ".join(taken.subject for taken in requests)

    def _acknowledge(self, taken: Taken) -> None:
        """Answer what the judge did not: a repeat, a join, or a seat with no address."""
        if taken.mailed or self.author is not Author.PERSON:
            return
        with self.office.campaign(taken.game) as campaign:
            if campaign.bag.has_letter(f"{self.origin.name}/") or not self._may_reply(campaign.bag):
                return
            how = {"once": f"{self.origin.name}/again", "prompted_by": self._sender}
            letter = Letter.of(taken.document, self.origin)
            if taken.seat and post.to_seat(campaign, taken.seat, taken.subject, letter, **how):
                return
            if isinstance(taken.document, Receipt):
                words = (
                    "The orders are in the log. Their receipt goes only to the seat's recorded "
                    "address, and it has none. Give one with: pbem ask FORM address ADDRESS"
                )
                letter = Letter.of(Notice(campaign.name, "Filed", (words,)), self.origin)
            post.to_address(campaign, self.origin.sender, taken.subject, letter, **how)

    def _clerked(self) -> str | None:
        """Plain orders, if they came with a clerked seat's code for the open turn."""
        codes = clerking.codes_in(self.mail.everything)
        if not codes:
            return None
        try:
            for name, seat in self._seats_with(codes):
                return self._clerk(name, seat)
        except Refused as refusal:
            return self._not_used(str(refusal))
        return self._unsigned("Its code is not this turn's. Reply to your latest report.")

    def _seats_with(self, codes: set[str]) -> Iterator[tuple[str, str]]:
        waiting = None
        for name in self.office.names():
            try:
                with self.office.campaign(name) as campaign:
                    turn, seats = campaign.ledger.turn, campaign.ledger.holders
                    found = [seat for seat in seats if clerking.code(campaign, seat, turn) in codes]
            except SetAside as aside:
                waiting = aside
            except Unavailable:
                raise
            except Exception:  # One broken game must not hold up the others.
                continue
            else:
                yield from ((name, seat) for seat in found)
        if waiting:  # The code may be that game's.
            raise waiting

    def _clerk(self, name: str, seat: str) -> str:
        with self.office.campaign(name) as campaign:
            campaign.must_be_open()
            sifted, done = clerking.sift(campaign, seat, self.mail.typed()), []
            if self.author is not Author.PERSON:
                if sifted.readable:
                    words = "It looks automatic, so its orders were not taken. `pbem clerk` can."
                    post.tell_referee(
                        campaign,
                        f"Mail with the code of {seat}",
                        words,
                        *sifted.orders[:100],
                        once=self.origin.name,
                    )
                return "automatic mail, not answered"
            if sifted.readable:
                source = f"mail {self.origin.name[:16]}"
                signed = clerking.signed_orders(campaign, seat, sifted.orders, source)
                done.append(intake.take_signed(campaign, signed, self.origin, (), sifted.ignored))
            for words in sifted.requests[:5]:
                request = Request(campaign.ledger.id, campaign.ledger.turn, seat, words)
                nonce = sha256(f"{self.origin.name}{words}".encode()).hex()[:16]
                done.append(
                    intake.take_signed(campaign, request.sign(campaign.key, nonce), self.origin)
                )
        return "; ".join(taken.subject for taken in done) or self._unsigned(
            "No line of it could be read as an order, so any earlier orders stand. Write one order "
            'a line, above the quoted report; or "pass" for none.'
        )

    def _unsigned(self, why: str = "It holds no signed block.") -> str:
        if self.author is not Author.PERSON:
            return "automatic mail, not answered"
        passed_on = self.origin.sender.lower() != self.settings.referee.lower()
        if passed_on:
            self.forward("Mail for you", self.mail.typed())
        return self._not_used(why, *["It has been passed to the referee."] * passed_on)

    def _bounce(self) -> str:
        if TO_REFEREE_MARK.encode() not in self.row.raw:
            self.forward("A letter has bounced", self.mail.everything)
        return "a bounce"

    def forward(self, title: str, excerpt: str) -> None:
        """To the referee, and never to a player: nobody has signed it."""
        about = (
            f"From {self.origin.sender or 'nobody'} (unverified): {quoted(self.mail.subject, 200)}"
        )
        notice = Notice("pbem", title, (about, "The whole mail is attached."), excerpt[:_EXCERPT])
        letter = replace(Letter.of(notice), enclosure=self.row.id)
        self._post(
            post.REFEREE, f"[pbem] {title}", letter, f"forward {self._sender}", _FORWARDS_A_DAY
        )

    def _not_used(self, *reasons: str, taken: bool = False) -> str:
        title = "NOT USED: part of your mail" if taken else "NOT USED: no orders were taken"
        if self.author is Author.PERSON:
            sentences = tuple(reason[:1].upper() + reason[1:] for reason in reasons)
            letter = Letter.of(Notice("pbem", title, sentences), self.origin)
            most = self.settings.replies_a_day
            self._post(self.origin.sender, f"[pbem] {title}", letter, self._sender, most)
        return title

    @property
    def _sender(self) -> str:
        return self.origin.sender.lower() or "nobody"

    def _may_reply(self, bag: Mailbag, prompter: str = "", most: int = 0) -> bool:
        """The cap ends any loop with an automatic mailer that does not own up to being one."""
        since = to_timestamp(self.office.now() - timedelta(days=1))
        return bag.prompted(prompter or self._sender, since) < (most or self.settings.replies_a_day)

    def _post(self, recipient: str, subject: str, letter: Letter, prompter: str, most: int) -> None:
        with self.office.database.transaction(alone=False) as session:
            if self._may_reply(bag := Mailbag(session), prompter, most):
                once = f"{self.origin.name}:{prompter}"
                post.post(bag, self.office.now(), recipient, subject, letter, once, prompter)
