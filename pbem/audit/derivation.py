"""One roll, worked from its commitments to its faces, with commands that repeat each step."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pbem.errors import Refused, WrongUse
from pbem.proof import dice
from pbem.proof.entries import Entry, Lock, Roll, Seed
from pbem.proof.ledger import Ledger
from pbem.text import quoted


@dataclass(frozen=True)
class Secret:
    owner: str
    link: str
    earlier: str
    """The link, or the anchor, that was public before the turn and fixed this one."""
    earlier_turn: int


@dataclass(frozen=True)
class Derivation:
    name: str
    turn: int
    entry: int
    roll: Roll
    lock_entry: int
    secrets: tuple[Secret, ...]
    seed_text: str
    seed: str
    beacon_round: int | None


def roll_name(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,5})\.([0-9]{1,9})", text.strip())
    if found is None:
        raise WrongUse(f"{quoted(text)} names no roll. Give its turn and number, such as 3.2.")
    return int(found[1]), int(found[2])


def derive(lines: Iterable[bytes], turn: int, index: int) -> Derivation:
    """Find a roll in a log that has passed its audit."""
    entries = (Entry.parse(line, trusted=True) for line in lines)
    ledger = Ledger.begin(next(entries))
    secrets: tuple[Secret, ...] = ()
    lock_entry, seed_text, rolls = 0, "", 0
    for entry in entries:
        data = entry.data
        if entry.turn == turn and isinstance(data, Lock):
            lock_entry = entry.n
        elif entry.turn == turn and isinstance(data, Seed):
            secrets = _secrets(ledger, data)
            seed_text = dice.seed_text(ledger.id, turn, data.referee, data.shares, data.beacon)
        elif entry.turn == turn and isinstance(data, Roll):
            rolls += 1
            if data.index == index:
                name = f"{turn}.{index}"
                return Derivation(
                    name,
                    turn,
                    entry.n,
                    data,
                    lock_entry,
                    secrets,
                    seed_text,
                    ledger.seed,
                    ledger.lock.beacon_round if ledger.lock else None,
                )
        ledger.take(entry)
    has = f"rolls {turn}.1 to {turn}.{rolls}" if rolls else "no public rolls"
    raise Refused(f"there is no roll {turn}.{index}. In this log turn {turn} has {has}.")


def _secrets(ledger: Ledger, seed: Seed) -> tuple[Secret, ...]:
    links = [("the referee", seed.referee, ledger.referee_chain)]
    links += [
        (s, link, c) for s, link in sorted(seed.shares.items()) if (c := ledger.counting_chain(s))
    ]
    return tuple(Secret(owner, link, held.latest, held.latest_turn) for owner, link, held in links)


def explain(derivation: Derivation) -> str:
    """The derivation as a shell script: prose in comments, so that all of it can be pasted."""
    roll, turn = derivation.roll, derivation.turn
    faces = " ".join(map(str, roll.faces))
    lines = [
        f"# Roll {derivation.name} (entry {derivation.entry}): {quoted(roll.purpose, 200)}",
        f"# {len(roll.faces)}d{roll.sides}, showing {faces}",
        "#",
        "# Paste all of this into a shell that has openssl and perl. No pbem needed.",
        "",
        "sha() { openssl dgst -sha256 -r | cut -c1-64; }",
        """back() { perl -e 'print pack "H*", shift' "$1" | sha; }""",
        "",
        "# 1. Each secret was fixed before the turn: it hashes to an older, public one.",
    ]
    for secret in derivation.secrets:
        steps = turn - secret.earlier_turn
        older = f"link of turn {secret.earlier_turn}" if secret.earlier_turn else "anchor"
        lines += [
            f"link={secret.link}",
            f'for _ in $(seq {steps}); do link=$(back "$link"); done; echo "$link"',
            f"# prints the {older} of {secret.owner}:",
            f"# {secret.earlier}",
        ]
    if derivation.beacon_round:
        lines += [
            "# The seed's last line is the hash of the signature of drand quicknet's round",
            f"# {derivation.beacon_round}, which any drand relay will give you.",
        ]
    lines += [
        "",
        f"# 2. Entry {derivation.lock_entry} locked the orders. The secrets hash to the seed.",
        "seed=$(printf '%s\\n' \\",
        *(f"  '{line}' \\" for line in derivation.seed_text.splitlines()),
        '  | sha); echo "$seed"',
        f"# prints {derivation.seed}",
        "",
        '# 3. A die is the first 8 bytes of HMAC(seed, "roll/die/attempt"), modulo',
        "#    its sides, plus 1. A number that would favour low faces is tried again.",
        "die() {",
        '  x=$(printf %s "$1" | openssl dgst -sha256 -r \\',
        '    -mac HMAC -macopt "hexkey:$seed" | cut -c1-16)',
        f"""  perl -e 'print hex($ARGV[0]) % {roll.sides} + 1, "\\n"' "$x\"""",
        "}",
    ]
    for die, face in enumerate(roll.faces):
        *rejected, (message, number) = dice.attempts(derivation.seed, roll.index, die, roll.sides)
        lines += [f"# {tried} gives {large:016x}, which is too large" for tried, large in rejected]
        lines += [f"die {message}", f"# prints {face}, as 0x{number:016x} mod {roll.sides} + 1"]
    return "\n".join(lines) + "\n"
