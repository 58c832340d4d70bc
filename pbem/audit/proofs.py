"""Proofs that stand alone: of a roll, of a filing, of a secret, and of two histories."""

import re
from dataclasses import dataclass
from typing import ClassVar

from pbem.errors import Refused
from pbem.proof import beacon, chain, dice, tree
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.encoding import canonical, to_timestamp
from pbem.proof.entries import Entry, Lock, Orders, Roll, Seal, Seat, Seed
from pbem.proof.excerpts import Fork, Proof
from pbem.proof.filings import check_join
from pbem.proof.ledger import Ledger
from pbem.proof.seals import Opening
from pbem.proof.signed import Signed
from pbem.rules import odds, registry
from pbem.text import fold, listed, plural, printable, quoted

_OUR_SUMMARY = re.compile(r"Roll \d+\.\d+: \d+d\d|To check it, save all|Check that its id")


@dataclass(frozen=True)
class Finding:
    """What a proof shows, worked out from the proof and not from the words around it."""

    kind: ClassVar[str] = "proof"
    game: str
    name: str
    referee: str
    headline: str
    shown: tuple[str, ...]
    not_shown: str = ""
    quoted: str = ""
    block: str = ""  # When the finding introduces its own proof.


def weigh(proof: Proof) -> Finding:
    """Raises `Refused` unless the proof holds."""
    checkpoint = Checkpoint.parse(proof.checkpoint)
    ledger, entries, _ = proof.excerpt.verify(checkpoint)

    def finding(headline: str, *shown: str, not_shown: str = "", words: str = "") -> Finding:
        about = ledger.id, ledger.game.name, ledger.referee.fingerprint
        return Finding(*about, headline, shown, not_shown, words)

    if proof.fork:
        return finding("The referee signed two histories", _fork(ledger, checkpoint, proof.fork))
    last = entries[-1] if entries else None
    match last and last.data:
        case Roll() as roll if last:
            faces = " ".join(map(str, roll.faces))
            return finding(
                f"Roll {last.turn}.{roll.index}: {len(roll.faces)}d{roll.sides} showed {faces}",
                f"For: {quoted(roll.purpose, 600)}",
                odds_of(ledger.game.rules, roll),
                *_roll(ledger, entries),
                not_shown=(
                    "that no roll was skipped or added, that these were each seat's first anchors, "
                    "and that this roll was the one that the orders and the rules called for"
                ),
            )
        case Orders() as filed if last:
            words, signer = "", []
            if proof.opening:
                signed = Signed.from_record(_opened(proof.opening, filed.seal))
                words, signer = signed.text, [f"They are signed by {signed.key.fingerprint}."]
            return finding(
                f"Orders of {filed.seat} for turn {last.turn} were filed",
                f"Revision {filed.revision} is entry {last.n} of the log, dated {filed.at}.",
                *signer,
                not_shown="that no later revision replaced them, and that they were carried out",
                words=words,
            )
        case Seal() as seal if last and proof.opening:
            return finding(
                f"The seal {seal.label} of turn {last.turn} is opened",
                f"Entry {last.n} of the log fixed this, and no other seal is opened with it:",
                not_shown="that this is what the orders and the rules called for",
                words=canonical(_opened(proof.opening, seal.seal)).decode(),
            )
    raise Refused("it makes no claim that this version of pbem can check.")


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


def _roll(ledger: Ledger, entries: list[Entry]) -> list[str]:
    match entries[-3:]:
        case [Entry(data=Lock() as lock) as locked, Entry(data=Seed() as seed) as seeded, rolled]:
            turn, roll = rolled.turn, rolled.data
        case _:
            raise Refused("it lacks the turn's lock or seed.")
    assert isinstance(roll, Roll)
    if (locked.turn, seeded.turn, seeded.n) != (turn, turn, locked.n + 1) or turn > chain.LAST_LINK:
        raise Refused("its lock, seed and roll are not of one turn.")
    anchors = {"the referee": ledger.game.anchor}
    for entry in entries[:-3]:
        if isinstance(entry.data, Seat) and entry.data.anchor and entry.turn < turn:
            check_join(ledger.id, entry.data)
            anchors[entry.data.seat] = entry.data.anchor
    for owner, link in {"the referee": seed.referee, **seed.shares}.items():
        if chain.hashed(link, turn) != anchors.get(owner):
            raise Refused(f"the secret of {owner} is not the one that its anchor fixed.")
    ledger.check_round(lock, seed)
    if seed.seed != dice.turn_seed(ledger.id, turn, seed.referee, seed.shares, seed.beacon):
        raise Refused("the seed is not the hash of the secrets.")
    if roll.faces != dice.faces(seed.seed, roll.index, roll.sides, len(roll.faces)):
        raise Refused("the faces are not those that the seed gives.")
    shown = [
        f"The secrets of {listed(['the referee', *sorted(seed.shares)])} were fixed beforehand.",
        f"Entry {locked.n} locked the orders of {listed(lock.orders) or 'nobody'} at {lock.at}"
        f"{', by force' * lock.forced}.",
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


def check_prose(text: str, finding: Finding) -> None:
    """A summary posted with a true proof can still lie, so its wording is part of the format.

    Someone's own words about a bare block are not checked.
    """
    if not _OUR_SUMMARY.search(" ".join(text.replace(">", " ").split())):
        return
    posted = _gist(text)
    for claim in f"{finding.headline} {' '.join(finding.shown)} {finding.quoted}", finding.game:
        if _gist(claim) not in posted:
            true = " ".join([f"{finding.headline}.", *finding.shown[:2]])
            raise Refused(f"its words are not what its proof shows, which begins: {true}")


def _gist(text: str) -> str:
    """Letters, digits and signs, however a forum has wrapped and quoted them."""
    text = re.sub(r"(?<!\S)- ", " ", fold(printable(text)))
    faces_apart = re.sub(
        r"(?<=showed)[\d\s>]+", lambda run: "_".join(re.findall(r"\d+", run[0])), text
    )
    return "".join(re.findall(r"[\w+%-]", faces_apart))
