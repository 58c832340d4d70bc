"""Opening and verifying what a player has been sent, or has sent."""

from dataclasses import dataclass

from pbem.errors import Refused
from pbem.home import Home
from pbem.player.memory import Memory
from pbem.proof import checkpoint, envelope, sshsig
from pbem.proof.armour import blocks, last_block
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.encoding import is_hash
from pbem.proof.evidence import Evidence
from pbem.proof.keys import PrivateKey, PublicKey
from pbem.proof.signed import Signed
from pbem.text import decode, plural


@dataclass(frozen=True)
class Reading:
    text: str
    notes: tuple[str, ...]


def read(home: Home, text: str, key: PrivateKey | None) -> list[Reading]:
    """Each envelope in the text that this key opens; or else the text itself."""
    envelopes = [] if last_block(checkpoint.LABEL, text) else list(blocks(envelope.LABEL, text))
    if not envelopes or text.lstrip().startswith("{"):
        return [_verify(home, text.encode())]
    if key is None:
        raise Refused("it is encrypted. Give your key with --key FILE.")
    opened, refusals = [], []
    for block in envelopes:
        try:
            opened.append(envelope.disclose(block.data(), key))
        except Refused as refusal:
            refusals.append(refusal)
    if not opened:
        raise refusals[0]
    return [_verify(home, plain) for plain in opened]


def _verify(home: Home, plain: bytes) -> Reading:
    text = decode(plain)
    signature = last_block(sshsig.LABEL, text)
    if signature and not last_block(checkpoint.LABEL, text) and not text.startswith("{"):
        signed = Signed.parse(plain)
        return Reading(signed.text, (f"Signed by the key {signed.key.fingerprint}.",))
    return Reading(text, _weigh(home, Evidence.read(text)))


def _weigh(home: Home, evidence: Evidence) -> tuple[str, ...]:
    head = evidence.checkpoint
    if not is_hash(head.game):
        raise Refused("its checkpoint is not of a pbem game.")
    memory = Memory.recall(home, head.game)
    if memory.referee is None:
        return ("NOT VERIFIED: this game's referee is unknown here until you join or sign a form.",)
    if not head.signed_by(PublicKey.parse(memory.referee)):
        raise Refused("its checkpoint is not signed by this game's referee. Do not act on it.")
    if Checkpoint.parse(memory.checkpoints.setdefault(head.size, head.note)).root != head.root:
        raise Refused(
            f"the referee has signed two different logs of {head.size} entries. Keep this file: "
            f"with the checkpoint remembered in {home.player}, it proves that."
        )
    memory.save(home)
    notes = [f"The referee signed its checkpoint, a log of {plural(head.size, 'entry')}."]
    if evidence.stub:
        notes.append(f"It proves that entry {evidence.stub.entry.get('n')} is in that log.")
    if evidence.openings:
        notes.append(f"It opens {plural(len(evidence.openings), 'seal')} of yours.")
    return tuple(notes)
