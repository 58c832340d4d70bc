"""Opening and verifying what a player has been sent, or has sent."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from pbem.errors import Refused
from pbem.home import Home
from pbem.mail.incoming import Incoming
from pbem.mail.messages import NothingSigned, find_messages
from pbem.mail.parts import parts_of
from pbem.player.memory import Memory
from pbem.proof import beacon, checkpoint, dispatch, envelope
from pbem.proof.armour import last_block
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.encoding import Json, canonical, from_json, is_hash, parse_json, to_timestamp
from pbem.proof.entries import Entry, Lock
from pbem.proof.evidence import Evidence
from pbem.proof.keys import PrivateKey, PublicKey
from pbem.proof.signed import Signed
from pbem.text import plural

S = TypeVar("S")
T = TypeVar("T")


@dataclass(frozen=True)
class Reading:
    text: str
    notes: tuple[str, ...]
    fields: Json | None = None
    """The same document as JSON, if it came that way too."""


def read(home: Home, data: bytes, key: PrivateKey | None, now: datetime) -> list[Reading]:
    """What a file, a mail or a saved thread holds for this key, oldest first."""
    arrived = Incoming(data).received or now
    texts = [part.text() for part in parts_of(data)]
    found = [item for text in texts if not text.startswith("{") for item in dispatch.find(text)]
    if found and (key or not last_block(checkpoint.LABEL, texts[0])):
        opened = _each(dict.fromkeys(found), key, dispatch.unseal)
        return [_dispatch(home, signed, arrived) for signed in opened]
    if documents := [
        t for t in texts if t.startswith(("{", "pbem/")) or last_block(checkpoint.LABEL, t)
    ]:
        attached = next((_fields(text) for text in documents if text.startswith("{")), None)
        return [Reading(documents[0], _weigh(home, Evidence.read(documents[0]), arrived), attached)]
    own = own_messages(data, key)
    return [Reading(signed.text, (f"Signed by {signed.key.fingerprint}.",)) for signed in own]


def own_messages(data: bytes, key: PrivateKey | None) -> list[Signed]:
    """What a player has signed, from its envelope or its plain form."""
    try:
        messages = find_messages(data)
    except NothingSigned:
        raise Refused("it holds no report, receipt or signed message. Save all of it.") from None
    sealed = [Refused(m.fault) if m.fault else m.data for m in messages if m.encrypted or m.fault]
    plain = [m.data for m in messages if not (m.encrypted or m.fault)]
    return [Signed.parse(text) for text in plain or _each(sealed, key, envelope.disclose)]


def _each(
    found: Iterable[S | Refused],
    key: PrivateKey | None,
    opener: Callable[[S, PrivateKey], T],
) -> list[T]:
    """Open all that this key can. If it can open none, damage is the likelier cause to give."""
    opened, refusals = [], []
    for item in found:
        try:
            if isinstance(item, Refused):
                raise item
            if key is None:
                raise Refused("it is encrypted. Give your key with --key FILE.")
            opened.append(opener(item, key))
        except Refused as refusal:
            refusals.append(refusal)
    if not opened:
        raise min(refusals, key=lambda refusal: isinstance(refusal, envelope.NotForThisKey))
    return opened


def _fields(text: str) -> Json:
    return from_json(parse_json(text), Json)


def _dispatch(home: Home, signed: Signed, arrived: datetime) -> Reading:
    """Anyone can encrypt to a player, so it counts only if the game's referee signed it."""
    fields = _fields(signed.text)
    text = from_json(fields.pop("text", None), str)
    if not fields.get("checkpoint"):
        known = signed.key.line in Memory.referees(home)
        who = "a referee of yours" if known else f"a STRANGER, {signed.key.fingerprint}"
        return Reading(text, (f"Signed by {who}.",), fields)
    return Reading(text, _weigh(home, Evidence.read(signed.text), arrived, signed.key), fields)


def _weigh(
    home: Home, evidence: Evidence, arrived: datetime, signer: PublicKey | None = None
) -> tuple[str, ...]:
    head = evidence.checkpoint
    if not is_hash(head.game):
        raise Refused("its checkpoint is not of a pbem game.")
    memory = Memory.recall(home, head.game)
    if memory.referee is None:
        return ("NOT VERIFIED: this game's referee is unknown here until you join or sign a form.",)
    referee = PublicKey.parse(memory.referee)
    if signer not in (None, referee) or not head.signed_by(referee):
        raise Refused("it is not signed by this game's referee. Do not act on it.")
    if Checkpoint.parse(memory.checkpoints.setdefault(head.size, head.note)).root != head.root:
        raise Refused(
            f"the referee has signed two different logs of {head.size} entries. Keep this file: "
            f"with the checkpoint remembered in {home.player}, it proves that."
        )
    timing = _timing(memory, evidence, arrived)
    memory.save(home)
    what = "it, and its checkpoint of" if signer else "its checkpoint of"
    notes = [f"The referee signed {what} {plural(head.size, 'entry')}."]
    if head.size < max(memory.checkpoints):
        notes.append(f"You have seen a later one, of {max(memory.checkpoints):,}.")
    if evidence.stub:
        notes.append(f"It proves that entry {evidence.stub.entry.get('n')} is in that log.")
    if evidence.openings:
        seals = plural(len(evidence.openings), "seal")
        notes.append(f"It opens {seals}; `pbem audit DIR --against` shows that the log has them.")
    return (*notes, *timing)


def _timing(memory: Memory, evidence: Evidence, arrived: datetime) -> list[str]:
    """A beacon protects only a player who held the lock before its round was due."""
    entry = Entry.parse(canonical(evidence.stub.entry)) if evidence.stub else None
    if not (entry and isinstance(entry.data, Lock) and entry.data.beacon_round):
        return []
    number, stamp = entry.data.beacon_round, to_timestamp(arrived)
    held = memory.locks[evidence.checkpoint.size] = min(
        memory.locks.get(evidence.checkpoint.size, stamp), stamp
    )
    due = to_timestamp(beacon.due(number))
    if held < due:
        return [f"You held this lock at {held}, before its round was due at {due}."]
    return [
        f"WARNING: this lock reached you at {held}, after its round was due at {due}, so it does "
        "not show that the referee locked before knowing the dice. If it came sooner, read the "
        "saved mail, which says when."
    ]
