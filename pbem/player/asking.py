"""Making the envelope for a request: anything that a player or referee sends but orders."""

from pbem.errors import Refused, WrongUse
from pbem.home import Home
from pbem.player.memory import Memory
from pbem.player.signing import Sealed, form_in, trusted_referee
from pbem.proof import envelope, invitation
from pbem.proof.armour import last_block
from pbem.proof.chain import LAST_LINK
from pbem.proof.keys import PrivateKey
from pbem.proof.requests import Request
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
    block = envelope.enclose(request.sign(key).plain(), [referee, key.public])
    return Sealed(
        block, f"the request {quoted(request.plain_words, 30)} of {seat or 'the referee'}"
    )
