"""Drawing lots for seats that several players want."""

from collections.abc import Iterable, Mapping, Sequence

from pbem.errors import Refused
from pbem.proof import dice
from pbem.proof.encoding import sha256
from pbem.proof.entries import Draw
from pbem.proof.filings import Join
from pbem.proof.headers import Sheet
from pbem.proof.signed import Signed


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


def is_contested(wishes: Iterable[Iterable[str]], free: Sequence[str]) -> bool:
    """Whether two players have the same first choice among the free seats."""
    choices = (next((seat for seat in wished if seat in free), None) for wished in wishes)
    wanted = [seat for seat in choices if seat]
    return len(set(wanted)) < len(wanted)


def check_draw(game: str, data: Draw, free: Sequence[str]) -> dict[str, str]:
    """Seat -> the key that won it, if the entry's seats are those that its link gives."""
    signed = [Signed.from_record(record) for record in data.joins]
    joins = [Join.read(Sheet.parse(item.text)) for item in signed]
    if any(join.game != game for join in joins) or len({s.key for s in signed}) < len(joins):
        raise Refused("a join in it is for another game, or a player is in it twice.")
    order = draw_order(game, data.link, [item.text for item in signed])
    if data.seats != allot(order, [list(join.wishes) for join in joins], free):
        raise Refused("its seats are not those that the lots give.")
    return {seat: signed[place].key.line for seat, place in data.seats.items()}
