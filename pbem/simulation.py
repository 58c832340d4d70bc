"""Bots play whole games, with no keys and no storage."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from pbem.kit.contract import AnyRuleset
from pbem.kit.proceedings import Proceedings
from pbem.proof.chain import LAST_LINK
from pbem.rules.runner import committed_dice, play_turn, read_orders
from pbem.tables import Table


@dataclass
class Totals:
    games: int = 0
    turns: int = 0
    orders: int = 0
    seconds: float = 0.0
    """Spent parsing, checking, resolving and applying; the bots' thinking is not counted."""
    fates: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    wins: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class BotTurn:
    orders: dict[str, list[tuple[int, str]]]
    proceedings: Proceedings
    seconds: float


Bot = Callable[[Any, Random], Iterable[str]]
"""From a seat's view to its order lines."""


def bot_turns(
    rules: AnyRuleset,
    state: Any,
    chance: Random,
    most: int = LAST_LINK,
    seats: Sequence[str] = (),
    bots: Mapping[str, Bot] | None = None,
) -> Iterator[BotTurn]:
    """Play on from `state`, which changes in place, until the game ends or `most` turns pass.

    With nobody due, one of `seats` plays. The ruleset's own bot plays the seats that `bots` lacks.
    """
    veil_secret = chance.randbytes(32).hex()
    for turn in range(1, most + 1):
        status = rules.status(state)
        if status.result is not None:
            return
        views = {seat: rules.view(state, seat) for seat in status.due or [chance.choice(seats)]}
        orders = {
            seat: list(enumerate((bots or {}).get(seat, rules.bot)(view, chance), 1))
            for seat, view in views.items()
        }
        dice = committed_dice(chance.randbytes(32).hex(), veil_secret)
        started = time.perf_counter()
        for seat, view in views.items():  # As the judge does for each receipt.
            rules.check(view, read_orders(rules, view, orders[seat])[0])
        proceedings = play_turn(rules, state, turn, orders, dice)
        yield BotTurn(orders, proceedings, time.perf_counter() - started)


def simulate(rules: AnyRuleset, games: int, turns: int | None, seed: int) -> Totals:
    totals = Totals(games)
    options = rules.options(Table(rules.usual_options))
    for game in range(games):
        state = rules.setup(options, rules.usual_seats, None)
        for played in bot_turns(
            rules, state, Random(f"{seed}/{game}"), turns or LAST_LINK, rules.usual_seats
        ):
            totals.turns += 1
            totals.orders += sum(map(len, played.orders.values()))
            totals.seconds += played.seconds
            for outcomes in played.proceedings.outcomes.values():
                # A repeated order has several outcomes; its first is the line's fate.
                totals.fates.update({o.line: o.fate.value for o in reversed(outcomes)}.values())
        result = rules.status(state).result or {}
        totals.endings[result.get("ending", "unfinished")] += 1
        totals.wins.update(result.get("winners", ()))
    return totals
