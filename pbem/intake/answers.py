"""An unsigned reply to press, which goes to its author as press."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from pbem.errors import Refused
from pbem.intake.senders import Answering
from pbem.judge.core import post
from pbem.judge.core.campaign import Campaign
from pbem.judge.core.office import Office
from pbem.judge.core.post import Letter, Origin
from pbem.judge.seats import codes, press
from pbem.judge.seats.sifting import DOUBTS
from pbem.judge.seats.typed_lines import Kind, Reader
from pbem.mail.replies import Doubt, Line
from pbem.reports.documents import Notice
from pbem.text import quoted

SENT = "OK: your answer to press"
_FOOTERS = (Doubt.NOT_THEIRS, Doubt.BELOW_A_DIVIDER)


def to_press(office: Office, origin: Origin, sender: Answering, lines: Sequence[Line]) -> None:
    """Send it, and tell the seat what went: the mail may not have been its player's at all."""
    with office.campaign(sender.game) as campaign:
        campaign.must_not_be_stopped()
        if campaign.bag.letter(once := f"{origin.name}/answer"):
            return
        meant = _meant(lines)
        _must_be_only_words(campaign, sender.seat, meant)
        # A mail program may add its owner's name below.
        sent = list(takewhile(lambda ln: ln.text, meant)) if sender.to.answer_unnamed else meant
        words = "\n".join(line.text for line in sent)
        said = [press.answer(campaign, sender.seat, sender.to, words)]
        footer = [line for line in lines if line.doubt in _FOOTERS]
        if left := " ".join(line.text for line in meant[len(sent) :] + footer).strip():
            said.append(f"This was taken for a signature, and not sent: {quoted(left, 500)}")
        letter = Letter.of(Notice(campaign.name, SENT, tuple(said), words), origin)
        post.to_seat(campaign, sender.seat, SENT, letter, once)


def _meant(lines: Sequence[Line]) -> list[Line]:
    own = [
        Line(codes.removed_from(line.text), line.doubt, line.full)
        for line in lines
        if line.doubt not in _FOOTERS
    ]
    written = [at for at, line in enumerate(own) if line.text]
    if not written:
        raise Refused("the answer is empty. Write it above the quoted press.")
    return own[written[0] : written[-1] + 1]


def _must_be_only_words(campaign: Campaign, seat: str, lines: list[Line]) -> None:
    """Orders sent in reply to the wrong letter must not go to an opponent."""
    reader = Reader(campaign, seat)
    for before, line in pairwise([Line(""), *lines]):
        not_sent = f"nothing was sent, because of the line {quoted(line.text)}."
        if line.doubt and line.text:
            raise Refused(f"{not_sent} {DOUBTS[line.doubt]}")
        begins = line.text and not (before.full and before.text[-1:].isalnum())
        if begins and reader.kind(line.text) in (Kind.ORDER, Kind.PRESS, Kind.VOTE):
            raise Refused(
                f"{not_sent} It reads as an order, and a reply to press goes to another player. "
                'If it is meant for them, reply to the press again with that line in "quotes".'
            )
