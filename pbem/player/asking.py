"""Making the envelope for a request: anything that a player or referee sends but orders."""

from pbem.errors import Refused, WrongUse
from pbem.home import Home
from pbem.player.memory import Memory
from pbem.player.papers import Papers, Sent
from pbem.player.signing import Sealed, form_in, trusted_referee
from pbem.proof import envelope, invitation
from pbem.proof.armour import last_block
from pbem.proof.chain import LAST_LINK
from pbem.proof.keys import PrivateKey
from pbem.proof.requests import WITHDRAW, Request
from pbem.proof.signed import Signed
from pbem.text import quoted


def ask(
    home: Home, about: str, body: str, key: PrivateKey, seat: str | None, turn: int | None
) -> Sealed:
    """`about` is a form, a report or an invitation. A `seat` of "" is the referee."""
    if not body.strip():
        raise WrongUse("say what you ask for, such as: status")
    if last_block(invitation.LABEL, about):
        ledger = invitation.read_invitation(about)
        game, referee, named_seat, named_turn = ledger.id, ledger.referee, None, 0
    else:
        form = form_in(about)
        game, named_seat, named_turn = (
            form.hash("game"),
            form.seat(),
            form.number("turn", 1, LAST_LINK),
        )
        referee = trusted_referee(Memory.recall(home, game), form)
    seat = named_seat if seat is None else seat.lower()
    if seat is None:
        raise Refused("an invitation names no seat. Add --seat S, or --referee.")
    request = Request(game, named_turn if turn is None else turn, seat or None, body.strip())
    signed = request.sign(key)
    block = envelope.enclose(signed.plain(), [referee, key.public])
    if seat:
        _remember(Papers(home, game), request, signed)
    return Sealed(
        block, f"the request {quoted(request.plain_words, 30)} of {seat or 'the referee'}"
    )


def _remember(papers: Papers, request: Request, signed: Signed) -> None:
    """A vote, like a withdrawal, takes back the seat's earlier votes of that turn."""
    votes: tuple[str, ...] = ()
    if request.is_vote or request.plain_words == WITHDRAW:
        votes = tuple(
            sent.signed.digest
            for sent in papers.sent(request.turn)
            if (asked := sent.request) and asked.is_vote and asked.seat == request.seat
        )
    answered = {each.fields.get("answers") for _, each in papers.documents(kind="notice") if votes}
    papers.keep_sent(request.turn, Sent(signed, votes, tuple(v for v in votes if v in answered)))
