"""Drawing lots for seats that several players want."""

from collections.abc import Mapping, Sequence

from pbem.proof import dice
from pbem.proof.encoding import sha256


def draw_order(game: str, link: str, joins: Sequence[str]) -> list[int]:
    """The places in `joins`, signed texts, in the order in which they choose.

    The referee's link was fixed by entry 0, so no player can steer the draw; the joins were
    signed later, so the referee could not pick the link to suit them.
    """
    digests = [sha256(text.encode()).hex() for text in joins]
    lines = ["pbem-lots-v1", game, f"referee {link}", *(f"join {d}" for d in sorted(digests))]
    seed = sha256("".join(line + "\n" for line in lines).encode()).hex()
    left = sorted(range(len(joins)), key=digests.__getitem__)
    return [left.pop(dice.faces(seed, k + 1, len(left), 1)[0] - 1) for k in range(len(joins))]


def allot(
    order: Sequence[int], wishes: Sequence[Sequence[str]], free: Sequence[str]
) -> Mapping[str, int]:
    """Each in turn takes the first of their wishes that is still free. Seat -> place."""
    taken: dict[str, int] = {}
    for place in order:
        if seat := next((s for s in wishes[place] if s in free and s not in taken), None):
            taken[seat] = place
    return taken
