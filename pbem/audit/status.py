"""Holding the entry that opens a turn, or ends the game, to what the rules say comes next."""

from collections.abc import Sequence

from pbem.errors import Refused
from pbem.kit.contract import Status
from pbem.proof.encoding import canonical
from pbem.proof.entries import End, Turn
from pbem.proof.requests import CONCEDE, DRAW
from pbem.rules.endings import agreed_result
from pbem.text import listed


def check_status(status: Status, seats: Sequence[str], data: Turn | End) -> None:
    if isinstance(data, Turn):
        if status.result is not None:
            raise Refused("it opens a turn, and by the rules the game is over.")
        if sorted(status.due) != sorted(data.due):
            raise Refused(f"by the rules, orders are due from {listed(status.due) or 'nobody'}.")
    elif data.votes:
        motions = dict.fromkeys(data.votes, DRAW if data.result["ending"] == DRAW else CONCEDE)
        if agreed_result(seats, status, motions) != data.result:
            raise Refused("its votes do not give that result: every seat in play must agree.")
    elif canonical(status.result) != canonical(data.result):
        true = canonical(status.result).decode() if status.result else "none yet"
        raise Refused(f"its result is wrong. By the rules it is {true}.")
