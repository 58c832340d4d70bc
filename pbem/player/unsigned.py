"""Reading a document that is not signed whole: an earlier release's, or a forum's public report."""

from collections.abc import Iterator
from datetime import datetime

from pbem.claims import dice
from pbem.claims.finding import Unsigned
from pbem.claims.turns import all_of
from pbem.errors import Refused
from pbem.home import Home
from pbem.player import locks
from pbem.player.memory import Memory
from pbem.player.papers import Papers
from pbem.proof.encoding import Hash, Json, canonical, from_json, is_hash
from pbem.proof.entries import Entry, Orders, Seed
from pbem.proof.evidence import Evidence, Stub
from pbem.proof.keys import PublicKey
from pbem.proof.seals import Opening
from pbem.reports.documents import Played
from pbem.text import plural

_UNCHECKED = "UNCHECKED: its words are not signed, so anyone may have changed them."
_EARLIER = "UNCHECKED: it is of an earlier release, and its words are not held to the log."


def weigh(home: Home, paper: Unsigned, now: datetime, received: datetime | None) -> list[str]:
    signer = paper.sealed_by
    if signer and paper.fields is not None and not paper.fields.get("checkpoint"):
        # Anyone can encrypt to a player, so it counts only if the game's referee signed it.
        return [signed_by(home, signer), _EARLIER]
    evidence = paper.evidence()
    head = evidence.checkpoint
    if not is_hash(head.game):
        raise Refused("its checkpoint is not of a pbem game.")
    entry = Entry.parse(canonical(evidence.stub.entry)) if evidence.stub else None
    _check_data(paper.fields or {}, evidence, entry)
    memory, unchecked = Memory.recall(home, head.game), _EARLIER if signer else _UNCHECKED
    if memory.referee is None:
        return [NOT_VERIFIED, unchecked]
    referee = PublicKey.parse(memory.referee)
    if signer not in (None, referee) or not head.signed_by(referee):
        raise Refused("it is not signed by this game's referee. Do not act on it.")
    if signer and memory.always_signs:
        raise Refused(
            "the referee has left out the signature that would make it a proof, as only a pbem "
            "older than this game does. Do not act on it."
        )
    memory.witness(head, home)
    what = "it, and its checkpoint of" if signer else "its checkpoint of"
    notes = [
        f"The referee signed {what} {plural(head.size, 'entry')}.",
        *later_seen(memory, head.size),
    ]
    if evidence.stub and entry:
        notes += _proved(Papers(home, head.game), entry, evidence.stub)
        notes += locks.timing(memory, entry, head.size, now, received)
    if evidence.openings:
        seals = plural(len(evidence.openings), "seal")
        notes.append(f"It opens {seals}; `pbem audit DIR --against` shows that the log has them.")
    memory.save(home)
    if paper.is_a_checkpoint:
        return notes
    if (memory.signs_whole or memory.always_signs) and (
        signer or evidence.stub or evidence.openings
    ):
        notes.append(
            "WARNING: this referee signs every report and receipt whole. Unless this one is "
            "older than that, it has been cut short or tampered with. Ask for it again."
        )
    if evidence.stub or evidence.openings:
        notes.append("It does not show whose key holds the seat. `pbem audit DIR --key` does.")
    return [*notes, unchecked]


NOT_VERIFIED = "NOT VERIFIED: this game's referee is unknown here until you join or sign a form."


def signed_by(home: Home, key: PublicKey) -> str:
    known = key.line in Memory.referees(home)
    return f"Signed by {'a referee of yours' if known else f'a STRANGER, {key.fingerprint}'}."


def later_seen(memory: Memory, size: int) -> Iterator[str]:
    if size < max(memory.checkpoints):
        yield f"You have seen a later one, of {max(memory.checkpoints):,}."


def _check_data(fields: Json, evidence: Evidence, entry: Entry | None) -> None:
    """What even an earlier release's JSON can be held to."""
    if entry and isinstance(entry.data, Orders) and "revision" in fields:
        said = fields.get("turn"), fields.get("seat"), fields["revision"]
        if said != (entry.turn, entry.data.seat, entry.data.revision):
            raise Refused("its entry is of another turn, seat or revision than it says.")
    if fields.get("played"):
        played, turn = from_json(fields["played"], Played), from_json(fields.get("turn"), int)
        dice.check_rolls(from_json(played.seed, Hash), turn, played.rolls)
        if evidence.excerpt:
            entries = evidence.excerpt.verify(evidence.checkpoint)[1]
            if [seed.seed for seed in all_of(entries, Seed)] != [played.seed]:
                raise Refused("its seed is not the one in the log.")


def _proved(papers: Papers, entry: Entry, stub: Stub) -> Iterator[str]:
    if not isinstance(filed := entry.data, Orders):
        yield f"It proves that entry {entry.n} is in that log."
        return
    yield (
        f"It proves that entry {entry.n} is in that log: revision {filed.revision} of "
        f"{filed.seat} for turn {entry.turn}, whatever its words say."
    )
    own = [s for s in papers.sent(entry.turn) if s.orders and s.orders.seat == filed.seat]
    openings = (Opening(filed.seal, stub.salt, sent.signed.record()) for sent in own)
    if any(opening.is_true() for opening in openings):
        yield "Those are the very orders that you signed here."
    elif own:
        yield "WARNING: those are none of the orders that you signed on this machine."
