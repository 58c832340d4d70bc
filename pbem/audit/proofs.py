"""Proofs that stand alone: of a roll, of a filing, of a secret, and of two histories."""

from dataclasses import dataclass, replace
from typing import ClassVar

from pbem.errors import Refused
from pbem.kit import odds
from pbem.proof import beacon, chain, dice, tree
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.encoding import canonical, in_utc, to_timestamp
from pbem.proof.entries import Entry, Lock, Orders, Roll, Seal, Seat, Seed
from pbem.proof.excerpts import Fork, Proof
from pbem.proof.filings import OrderHeader, check_join
from pbem.proof.headers import Sheet
from pbem.proof.ledger import Ledger
from pbem.proof.seals import Opening
from pbem.proof.signed import Signed
from pbem.rules import registry
from pbem.text import listed, plural, quoted

_TIMES = "The time is the referee's word, and so is that the game has no other history."
_KEYS = "The audit of an export lists each seat's key."


@dataclass(frozen=True)
class Finding:
    """What a proof shows, worked out from the proof and not from the words around it.

    `headline`, `shown` and `quoted` are posted with the proof, so their wording is a format.
    """

    kind: ClassVar[str] = "proof"
    game: str
    name: str
    referee: str
    headline: str
    shown: tuple[str, ...]
    not_shown: str = ""
    quoted: str = ""
    block: str = ""  # When the finding introduces its own proof.
    doubts: tuple[str, ...] = ()
    """Why the referee could have made it up alone."""
    unchecked: tuple[str, ...] = ()
    earlier: tuple["Finding", ...] = ()
    """Those of the other proofs in the same text."""


def weigh(proof: Proof) -> Finding:
    """Raises `Refused` unless the proof holds."""
    checkpoint = Checkpoint.parse(proof.checkpoint)
    ledger, entries, _ = proof.excerpt.verify(checkpoint)

    game = Finding(ledger.id, ledger.game.name, ledger.referee.fingerprint, "", ())
    if proof.fork:
        shown = _fork(ledger, checkpoint, proof.fork)
        return replace(game, headline="The referee signed two histories", shown=(shown,))
    match entries:
        case [*_, Entry(data=Roll())]:
            return _roll(game, ledger, entries)
        case [*_, Entry(data=Orders() as filed) as last]:
            return _filing(game, last, filed, proof.opening)
        case [*_, Entry(data=Seal() as seal) as last] if proof.opening:
            return replace(
                game,
                headline=f"The seal {seal.label} of turn {last.turn} is opened",
                shown=(
                    f"Entry {last.n} of the log fixed this, and no other seal is opened with it:",
                ),
                not_shown="that this is what the orders and the rules called for",
                quoted=canonical(_opened(proof.opening, seal.seal)).decode(),
            )
    raise Refused("it makes no claim that this version of pbem can check.")


def _filing(game: Finding, entry: Entry, filed: Orders, opening: Opening | None) -> Finding:
    found = replace(
        game,
        headline=f"Orders of {filed.seat} for turn {entry.turn} were filed",
        shown=(
            f"Revision {filed.revision} is entry {entry.n} of the log, dated {in_utc(filed.at)}.",
        ),
        not_shown="that no later revision replaced them, and that they were carried out",
        unchecked=("Who signed the orders: they are not opened.", _TIMES),
    )
    if opening is None:
        return found
    signed = Signed.from_record(_opened(opening, filed.seal))
    OrderHeader.read(Sheet.parse(signed.text)).must_be(game.game, entry.turn, filed)
    key = signed.key.fingerprint
    return replace(
        found,
        shown=(*found.shown, f"They are signed by {key}."),
        quoted=signed.text,
        doubts=("The referee signed these orders.",) * (key == game.referee),
        unchecked=(f"That this key held the seat {filed.seat}. {_KEYS}", _TIMES),
    )


def odds_of(rules: str, roll: Roll) -> str:
    known = rules in registry.names()
    return registry.ruleset(rules).odds_of(roll) if known else odds.in_words(roll.faces, roll.sides)


def _opened(opening: Opening, seal: str) -> object:
    if opening.seal != seal or not opening.is_true():
        raise Refused("its opening is not that of the seal in the log.")
    return opening.value


def _fork(ledger: Ledger, checkpoint: Checkpoint, fork: Fork) -> str:
    other, root = Checkpoint.parse(fork.other), bytes.fromhex(fork.root)
    if other.origin != checkpoint.origin or not other.signed_by(ledger.referee):
        raise Refused("its second checkpoint is not signed by the game's referee.")
    path = [bytes.fromhex(node) for node in fork.path]
    if root == other.root or not tree.extends(
        checkpoint.root, checkpoint.size, root, other.size, path
    ):
        raise Refused("it does not show that the two checkpoints disagree.")
    return (
        f"One checkpoint is of {plural(other.size, 'entry')}. Another is of a log of "
        f"{checkpoint.size:,} that begins with different ones. The referee's key signed both."
    )


def _roll(game: Finding, ledger: Ledger, entries: list[Entry]) -> Finding:
    match entries[-3:]:
        case [Entry(data=Lock() as lock) as locked, Entry(data=Seed() as seed) as seeded, rolled]:
            turn, roll = rolled.turn, rolled.data
        case _:
            raise Refused("it lacks the turn's lock or seed.")
    assert isinstance(roll, Roll)
    if (locked.turn, seeded.turn, seeded.n) != (turn, turn, locked.n + 1) or turn > chain.LAST_LINK:
        raise Refused("its lock, seed and roll are not of one turn.")
    if not 0 < roll.index <= rolled.n - seeded.n:
        raise Refused(f"entry {rolled.n} cannot be roll {roll.index} of its turn.")
    if added := sorted(seed.shares.keys() - (lock.orders.keys() & set(ledger.game.seats))):
        raise Refused(f"it has a share for {listed(added)}, which does not count this turn.")
    anchors, signers = {"the referee": ledger.game.anchor}, {}
    for entry in entries[:-3]:
        if isinstance(seat := entry.data, Seat) and seat.anchor and entry.turn < turn:
            key = check_join(ledger.id, seat)
            anchors[seat.seat] = seat.anchor
            signers[seat.seat] = key.fingerprint if seat.join and key != ledger.referee else None
    for owner, link in {"the referee": seed.referee, **seed.shares}.items():
        if chain.hashed(link, turn) != anchors.get(owner):
            raise Refused(f"the secret of {owner} is not the one that its anchor fixed.")
    ledger.check_round(lock, seed)
    if seed.seed != dice.turn_seed(ledger.id, turn, seed.referee, seed.shares, seed.beacon):
        raise Refused("the seed is not the hash of the secrets.")
    if roll.faces != dice.faces(seed.seed, roll.index, roll.sides, len(roll.faces)):
        raise Refused("the faces are not those that the seed gives.")
    faces = " ".join(map(str, roll.faces))
    keys = [f"{signers[seat]} for {seat}" for seat in sorted(seed.shares) if signers[seat]]
    whose = f"That the keys which signed the anchors are the players': {listed(keys)}. {_KEYS}"
    return replace(
        game,
        headline=f"Roll {turn}.{roll.index}: {len(roll.faces)}d{roll.sides} showed {faces}",
        shown=(
            f"For: {quoted(roll.purpose, 600)}",
            odds_of(ledger.game.rules, roll),
            *_workings(locked.n, lock, seed),
        ),
        not_shown=(
            "that no roll was skipped or added, that these were each seat's first anchors, "
            "and that this roll was the one that the orders and the rules called for"
        ),
        doubts=_doubts(seed, [seat for seat in sorted(seed.shares) if not signers[seat]]),
        unchecked=(*[whose] * bool(keys), "That no rollback has made the turn void.", _TIMES),
    )


def _doubts(seed: Seed, unsigned: list[str]) -> tuple[str, ...]:
    if unsigned:
        return (
            f"Nothing in it shows that a player signed the anchor of {listed(unsigned)}. The "
            "referee could have made it up, and so picked these dice. Audit the whole export.",
        )
    return () if seed.shares or seed.beacon else ("The referee's secret alone made these dice.",)


def _workings(lock_entry: int, lock: Lock, seed: Seed) -> list[str]:
    shown = [
        f"The secrets of {listed(['the referee', *sorted(seed.shares)])} were fixed beforehand.",
        f"Entry {lock_entry} locked the orders of {listed(lock.orders) or 'nobody'} "
        f"at {in_utc(lock.at)}{', by force' * lock.forced}.",
    ]
    if lock.beacon_round:
        due = to_timestamp(beacon.due(lock.beacon_round))
        shown.append(
            f"It named the beacon's round {lock.beacon_round}, unknown to all until {due}."
        )
    elif not seed.shares:
        shown.append("WARNING: no player's secret counted, so the referee could foresee the dice.")
    if unshared := sorted(lock.orders.keys() - seed.shares.keys()):
        shown.append(f"No secret of {listed(unshared)} went into the dice.")
    return [*shown, f"Together they give these faces, by way of the seed {seed.seed}"]
