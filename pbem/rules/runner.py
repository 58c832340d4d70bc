"""Plays one turn of any ruleset. The judge, the audit, trials and simulations all come here."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from pbem.kit.contract import (
    AnyRuleset,
    Fate,
    Line,
    Outcome,
    Unreadable,
)
from pbem.kit.proceedings import Dice
from pbem.kit.proceedings import Emitted as Emitted
from pbem.kit.proceedings import Proceedings as Proceedings
from pbem.kit.proceedings import Sealing as Sealing
from pbem.kit.proceedings import Unsealing as Unsealing
from pbem.proof import dice as committed
from pbem.text import fold, printable

LONGEST_LINE = 500
_JUDGE_LINE = re.compile(r"(wait|pass)[ .]*$|(press)\b")
NumberedLines = Iterable[tuple[int, str]]


def committed_dice(seed: str, veil_secret: str) -> Dice:
    seeds = {False: seed, True: committed.veiled_seed(veil_secret, seed)}
    return lambda roll, dice, veiled: committed.faces(seeds[veiled], roll.index, roll.sides, dice)


def for_the_judge(text: str) -> str | None:
    """ "wait", "pass" or "press", for a line that means the same in every game."""
    found = _JUDGE_LINE.match(fold(text[:20]))
    return (found[1] or found[2]) if found else None


def read_orders(
    rules: AnyRuleset, view: Any, lines: NumberedLines
) -> tuple[list[Line[Any]], list[Outcome]]:
    """The lines that can be read, and why each of the others is dropped."""
    read, dropped = [], []
    for number, text in lines:
        if for_the_judge(text):
            continue
        try:
            if len(text) > LONGEST_LINE:
                raise Unreadable(
                    f"the line is over {LONGEST_LINE} characters long. Put one order on each line."
                )
            read.append(Line(number, rules.parse(text, view)))
        except Unreadable as fault:
            shown = text if len(text) <= LONGEST_LINE else text[:60] + "..."
            dropped.append(Outcome(number, printable(shown), Fate.DROPPED, str(fault)))
    return read, dropped


def play_turn(
    rules: AnyRuleset, state: Any, turn: int, orders: Mapping[str, NumberedLines], dice: Dice
) -> Proceedings:
    """Resolve a turn, changing `state` in place."""
    proceedings = Proceedings(turn, dice, partial(rules.apply, state))
    readable = {}
    for seat in sorted(orders):
        readable[seat], dropped = read_orders(rules, rules.view(state, seat), orders[seat])
        proceedings.outcomes[seat] = dropped
    rules.resolve(state, readable, proceedings)
    return proceedings
