"""Players with no sense give every order at random in one crowded corner. Bots never would."""

from random import Random

import pytest

from pbem.kit.proceedings import Emitted
from pbem.rules.runner import committed_dice, play_turn, read_orders
from tests.bots import RULES
from tests.rules.carriers import books
from tests.rules.carriers.brawls import SEATS, brawl, wild_orders
from tests.rules.carriers.campaigns import Public


@pytest.mark.slow_after(5)
@pytest.mark.parametrize("seed", range(25))
def test_nothing_crashes_the_books_balance_and_the_public_audit_passes(seed):
    chance = Random(seed)
    options, position = brawl(chance)
    live, replayed = (RULES.setup(options, SEATS, position) for _ in range(2))
    public, totals = Public(live), books.totals(live)
    while live.result is None:
        orders = {seat: list(enumerate(wild_orders(chance), 1)) for seat in SEATS}
        for seat, lines in orders.items():
            view = RULES.view(live, seat)
            RULES.check(view, read_orders(RULES, view, lines)[0])
        dice = committed_dice(chance.randbytes(32).hex(), chance.randbytes(32).hex())
        proceedings = play_turn(RULES, live, 1, orders, dice)
        for step in proceedings.steps:
            if isinstance(step, Emitted):
                totals = books.apply_with_accounts(replayed, step.event, totals)
        books.check_position(live)
        assert public.watch(proceedings) == RULES.status(live)
        for seat, lines in orders.items():
            assert {o.line for o in proceedings.outcomes[seat]} == {number for number, _ in lines}
