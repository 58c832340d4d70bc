"""Making the envelopes that a player sends: a join, and each turn's orders."""

from dataclasses import dataclass

from pbem.errors import Refused, WrongUse
from pbem.home import Home
from pbem.player.memory import Memory
from pbem.proof import chain, envelope, sshsig
from pbem.proof.armour import last_block
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.entries import HIGHEST_REVISION
from pbem.proof.filings import Join, is_address
from pbem.proof.headers import Sheet
from pbem.proof.invitation import read_invitation
from pbem.proof.keys import PrivateKey, PublicKey
from pbem.proof.seals import Opening
from pbem.proof.signed import Signed
from pbem.text import did_you_mean, listed, quoted


@dataclass(frozen=True)
class Sealed:
    """An envelope to send, what it is, and anything that the player should know first."""

    block: str
    summary: str
    warnings: tuple[str, ...] = ()


def join(home: Home, invitation: str, seat: str, key: PrivateKey, address: str | None) -> Sealed:
    ledger = read_invitation(invitation)
    game, referee, seat = ledger.game, ledger.referee, seat.lower()
    if seat not in game.seats:
        hint = did_you_mean(seat, game.seats) or f" Its seats are {listed(game.seats)}."
        raise WrongUse(f"the game has no seat {quoted(seat)}.{hint}")
    if address is not None and not is_address(address):
        raise WrongUse(f"{quoted(address)} is not a mail address. Write it as name@example.org.")
    contact = Opening.of(address) if address else None
    anchor = chain.link(chain.seat_chain(key, ledger.id, seat, referee), 0)
    signed = Join(ledger.id, seat, anchor, contact.seal if contact else None).sign(key, contact)
    memory = Memory.recall(home, ledger.id)
    memory.referee = referee.line  # Entry 0 is the game's id, so it outranks any form.
    memory.seat(seat).key = key.public.line
    memory.save(home)
    block = envelope.enclose(signed.plain(), [referee, key.public])
    return Sealed(block, f"a join for the seat {seat} in {quoted(game.name)}")


def read_form(text: str) -> Sheet:
    """Parse an order form, naming the usual wrong files for what they are."""
    sheet = Sheet.parse(text)
    if "game" not in sheet and last_block("PBEM CHECKPOINT", text):
        raise Refused("this is a whole report. Copy its order form into a file of its own.")
    signature = last_block(sshsig.LABEL, text)
    if ("game" not in sheet and last_block(envelope.LABEL, text)) or (
        signature and signature.body and not text[signature.end :].strip()
    ):
        raise Refused("this is already signed. Send it as it is, or give the unsigned orders.")
    return sheet


def sign(home: Home, sheet: Sheet, key: PrivateKey) -> Sealed:
    game, seat = sheet.hash("game"), sheet.seat()
    turn, seen = sheet.number("turn", 1, chain.LAST_LINK), sheet.value("seen")
    memory = Memory.recall(home, game)
    try:
        named = PublicKey.parse(sheet.value("referee")) if "referee" in sheet else None
        referee = memory.trust(named)
    except Refused as refusal:
        sheet.refuse("referee", refusal.message)
    warnings = _warnings(memory, seat, turn, seen, key)
    own = memory.seat(seat)
    in_file = sheet.number("revision", 0, HIGHEST_REVISION) if "revision" in sheet else 0
    revision = max(in_file, own.revisions.get(turn, 0)) + 1
    if revision > HIGHEST_REVISION:
        sheet.refuse("revision", f"no revision comes after {HIGHEST_REVISION:,}.")
    last_link = chain.seat_chain(key, game, seat, referee)
    share = chain.link(last_link, turn)
    added = {"revision": revision, "share": share, "anchor": chain.hashed(share, turn)}
    text = Sheet.parse(sheet.with_headers(added)).text  # Still within the limits?
    block = envelope.enclose(Signed.make(text, key).plain(), [referee, key.public])
    own.revisions[turn] = revision
    own.key = own.key or key.public.line
    memory.save(home)
    return Sealed(block, f"the orders of {seat} for turn {turn}, revision {revision}", warnings)


def _warnings(memory: Memory, seat: str, turn: int, seen: str, key: PrivateKey) -> tuple[str, ...]:
    own, warnings = memory.seat(seat), []
    last = max(own.revisions, default=0)
    if turn > last + 1:
        before = f"you last signed for turn {last}" if last else "you have signed none before here"
        warnings.append(
            f"this form skips to turn {turn}, and {before}. Its share discloses your part of the "
            f"dice for every earlier turn, so send it only if turn {turn} is really open."
        )
    if own.key not in (None, key.public.line):
        warnings.append(f"this is not the key that you used before for {seat}.")
    for note in memory.checkpoints.values():
        known = Checkpoint.parse(note).seen
        if known.split()[0] == seen.split(" ")[0] and known != seen:
            warnings.append('"seen:" is not the checkpoint of the report that you read.')
    return tuple(warnings)
