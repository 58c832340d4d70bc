"""Endings that any game can have, whatever its rules."""

from collections.abc import Mapping, Sequence

from pbem.kit.contract import Status
from pbem.proof.encoding import Json
from pbem.proof.requests import CONCEDE, DRAW


def agreed_result(seats: Sequence[str], status: Status, votes: Mapping[str, str]) -> Json | None:
    """A draw, if every seat still in play votes for one; a win, if all but one concede."""
    playing = sorted(seat for seat in seats if seat not in status.out)
    if playing and all(votes.get(seat) == DRAW for seat in playing):
        return {"ending": "draw", "winners": playing}
    unbowed = [seat for seat in playing if votes.get(seat) != CONCEDE]
    if len(unbowed) == 1 < len(playing):
        return {"ending": "concession", "winners": unbowed}
    return None
