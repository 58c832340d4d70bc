"""Derive every public roll of a pbem export again, with Python's standard library alone.

    python3 verify_rolls.py EXPORT

It checks the hash chains, the seeds and the dice. It checks no signature: `pbem audit` does.
"""

import hashlib
import hmac
import json
import sys
from itertools import count
from pathlib import Path


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def anchor_of(link: str, turn: int) -> str:
    for _ in range(turn):
        link = sha256(bytes.fromhex(link))
    return link


def face(seed: str, roll: int, die: int, sides: int) -> int:
    digests = (
        hmac.digest(bytes.fromhex(seed), f"{roll}/{die}/{a}".encode(), "sha256") for a in count()
    )
    numbers = (int.from_bytes(digest[:8], "big") for digest in digests)
    return next(x for x in numbers if x < 2**64 - 2**64 % sides) % sides + 1


def main(export: Path) -> None:
    lines = (export / "log.jsonl").read_bytes().splitlines()
    game, referee = sha256(b"\0" + lines[0]), json.loads(lines[0])["data"]["anchor"]
    anchors, seed, index, rolls = {}, "", 0, 0
    for entry in map(json.loads, lines):
        turn, data, sound = entry["turn"], entry["data"], True
        if entry["type"] == "seat":
            anchors[data["seat"]] = data["anchor"]
        elif entry["type"] == "seed":
            text = f"pbem-seed-v1\n{game}\n{turn}\nreferee {data['referee']}\n"
            sound = anchor_of(data["referee"], turn) == referee
            for seat, link in sorted(data["shares"].items()):
                text += f"seat {seat} {link}\n"
                sound &= anchor_of(link, turn) == anchors[seat]
            if data["beacon"]:
                text += f"beacon {sha256(bytes.fromhex(data['beacon']))}\n"
            seed, index = sha256(text.encode()), 0
            sound &= seed == data["seed"]
        elif entry["type"] == "roll":
            index, rolls = index + 1, rolls + 1
            faces = [face(seed, index, die, data["sides"]) for die in range(len(data["faces"]))]
            sound = (index, faces) == (data["index"], data["faces"])
            print(f"{turn}.{index}", faces, ascii(data["purpose"]))
        if not sound:
            sys.exit(f"Entry {entry['n']} does not follow from the commitments.")
    print(f"All {rolls} public rolls follow from the commitments.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
