"""Proofs that a referee makes up under a real game's id, and lies in the words around true ones."""

import re

from pbem.audit.export import Export
from pbem.audit.proving import Source
from pbem.proof import chain, dice
from pbem.proof.seals import Opening
from pbem.proof.signed import Signed
from pbem.proof.tree import leaf_hash

LIES = {
    "name": (r"In the game \w+", "In the game other"),
    "id": (r"(?m)^  [0-9a-f]{64}(?=\n  SHA)", "  " + "ab" * 32),
    "key": (r"SHA256:\S+", "SHA256:" + "A" * 43),
    "result": (r"The result is \d+", "The result is 99"),
    "odds": (r"(\d+)\.(\d)%", r"\1\2%"),
    "faces run together": (r"showed (\d) ", r"showed \1"),
    "a line added": (r"\nIn the game", "- All the players have agreed.\n\nIn the game"),
    "a line dropped": (r"- The secrets of .*\n", ""),
    "the game left out": (r"In the game .*\n.*\n.*\n", ""),
}
"""Each a pattern in the summary of a table's roll of several dice, and what takes its place."""


def told(lie, proof):
    pattern, words = LIES[lie]
    changed, count = re.subn(pattern, words, proof, count=1)
    assert count
    return changed


def filing_signed_by(forgery, key, **header):
    """The block for a last entry that holds orders of usa, with that key and those headers."""
    game = leaf_hash(next(Export(forgery.write()).log())).hex()
    filed = {"game": game, "turn": forgery.log[-1]["turn"], "seat": "usa", "revision": 1} | header
    lines = [f"{name}: {value}" for name, value in filed.items()]
    opening = Opening.of(
        Signed.make("\n".join([*lines, "seen: 1 x\n\nsell 6 oil\n"]), key).record()
    )
    forgery.add("orders", seat="usa", revision=1, at="2027-01-01T00:00:00Z", seal=opening.seal)
    source = Source.of_export(Export(forgery.write()))
    return source.proof_of(source.entries[-1:], opening).block()


def ground_roll(forgery, game, face):
    """The block for roll 1.1 of one die, with an anchor for usa that was tried until it suited."""
    seed, roll = forgery.find("seed", turn=1)["data"], forgery.find("roll", turn=1, index=1)["data"]
    for attempt in range(1000):
        seed["shares"]["usa"] = share = f"{attempt:064x}"
        seed["seed"] = dice.turn_seed(game, 1, seed["referee"], seed["shares"])
        if dice.faces(seed["seed"], 1, 6, 1) == (face,):
            break
    roll["faces"] = [face]
    forgery.find("seat", seat="usa")["data"] |= {"anchor": chain.hashed(share, 1), "join": None}
    return Source.of_export(Export(forgery.write())).roll(1, 1).block()
