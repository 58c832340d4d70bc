"""Holding an order form, or an invitation, to what the referee has signed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pbem.errors import Refused
from pbem.home import Home
from pbem.player.memory import Memory
from pbem.player.papers import Papers
from pbem.proof import invitation
from pbem.proof.armour import last_block
from pbem.proof.chain import LAST_LINK
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.encoding import Json
from pbem.proof.headers import Sheet
from pbem.proof.keys import PrivateKey, PublicKey
from pbem.text import listed

if TYPE_CHECKING:
    from pbem.claims.examining import Examine


def check_form(
    home: Home, memory: Memory, sheet: Sheet, key: PrivateKey, taking_turns: bool
) -> tuple[str, ...]:
    """Warnings. A form that a signed report contradicts is refused."""
    seat, turn = sheet.seat(), sheet.number("turn", 1, LAST_LINK)
    reports = [each.fields for _, each in Papers(home, memory.game).documents(turn - 1, "report")]
    opened = [(each["next"]["seen"], each["rules"]) for each in reports if each.get("next")]
    for at, name in enumerate(("seen", "rules")):
        if opened and name in sheet and sheet.value(name) not in (each[at] for each in opened):
            sheet.refuse(
                name,
                f'"{name}:" is not what report {turn - 1} gave, which the referee signed. '
                "Use the form in that report.",
            )
    return (
        *_of_the_turn(memory, seat, turn, sheet.value("seen"), taking_turns),
        *_of_the_seat(memory, seat, key.public),
    )


def _of_the_turn(
    memory: Memory, seat: str, turn: int, seen: str, taking_turns: bool
) -> Iterator[str]:
    known = {Checkpoint.parse(note).seen for note in memory.checkpoints.values()}
    last = max(memory.seat(seat).revisions, default=0)
    # Where seats take turns, others use some up; but then the referee has signed for this one.
    if turn > last + 1 and not (taking_turns and seen in known):
        before = f"you last signed for turn {last}" if last else "you have signed none before here"
        yield (
            f"this form skips to turn {turn}, and {before}. Its share discloses your part of the "
            f"dice for every earlier turn, so send it only if turn {turn} is really open."
        )
    if turn <= memory.latest_report:
        yield f"this form is for turn {turn}, and report {memory.latest_report} has been sent."
    if seen not in known and seen.split(" ")[0] in (other.split()[0] for other in known):
        yield '"seen:" is not the checkpoint of the report that you read.'


def _of_the_seat(memory: Memory, seat: str, key: PublicKey) -> Iterator[str]:
    own, held = memory.seat(seat), memory.seats_of(key.line)
    if own.key not in (None, key.line):
        yield f"this is not the key that you used before for {seat}."
    elif held and seat not in held and own.key is None:
        yield f"this form is for {seat}, and you play {listed(held)}."
    elif own.holder and own.holder[1] != key.line:
        yield f"by the last that you read, the seat {seat} is not this key's."


def check_invitation(text: str, game: str, examine: "Examine") -> tuple[str, ...]:
    """Warnings. The words that won a player over must be the terms that its block fixes."""
    from pbem.claims import finding, wording
    from pbem.claims.examining import game_of

    copies = finding.find(text.encode(), None).signed.values()
    claims = [examine(each.document) for each in copies]
    if not claims:
        return ("the invitation is not signed, so its words are unchecked. Only its block counts.",)
    own = [
        claim
        for claim in claims
        if game in (game_of(claim.source.fields), _invites_to(claim.source.fields))
    ]
    if not own:
        raise Refused("its block is of another game than its signed words. Ask for it again.")
    return wording.write_out(own[-1]).warnings


def _invites_to(fields: Json) -> str | None:
    """A tournament's letter for a round has its game's invitation within it."""
    block = str(fields.get("invitation"))
    return invitation.read_invitation(block).id if last_block(invitation.LABEL, block) else None
