"""Properties of whole games, over seeded options and positions."""

from collections import Counter
from random import Random

import pytest

from pbem.proof.encoding import canonical, parse_json
from pbem.proof.entries import Event
from pbem.rules.carriers.deck import deck
from pbem.rules.results import REFEREE_LABEL, reapply, results
from pbem.rules.runner import Sealing
from pbem.simulation import bot_turns
from pbem.tables import Table
from tests.bots import RULES, crowded_game
from tests.club import pbem

TURNS = 14


def check_invariants(state):
    board, figures = state.board, state.figures
    cards = [card for power in state.powers.values() for card in power.companies]
    assert sorted(cards + deck(state)[:-5]) == board.companies(state.powers)
    assert all(price in board.price_track for price in state.prices.values())
    holders = Counter()
    for seat, power in state.powers.items():
        assert power.cash >= 0
        assert 0 <= power.loans <= figures.loan_limit
        assert all(0 <= amount <= state.store_limit(seat) for amount in power.stores.values())
        assert all(count > 0 for count in [*power.armies.values(), *power.navies.values()])
        assert power.navies.keys() <= board.seas
        for sea in power.armies.keys() & board.seas:
            assert power.armies[sea] <= figures.armies_per_navy * power.navies[sea]
        holders.update((power.armies.keys() | power.navies.keys()) & board.land)
        holders.update(power.navies.keys() & board.light_seas)
        assert power.stands or not (power.armies or power.navies or power.companies or power.cash)
        for number, carrier in power.carriers.items():
            assert 1 <= number <= 6
            assert carrier.sea in board.seas
            assert carrier.cargo.get("army", 0) <= figures.carrier_armies
    assert set(holders.values()) <= {1}


@pytest.mark.parametrize("seed", range(24))
def test_a_game_ends_keeps_its_invariants_and_replays_from_its_events(seed):
    options, seats, position = crowded_game(seed, TURNS)
    live, replayed = (RULES.setup(options, seats, Table(position)) for _ in range(2))
    for played in bot_turns(RULES, live, Random(seed), TURNS):
        check_invariants(live)
        logged = list(results(played.proceedings, seats))
        events = [
            Event.from_flat(parse_json(canonical(item.flat())))
            for item in logged
            if isinstance(item, Event)
        ]
        [secrets] = [s.value for s in logged if isinstance(s, Sealing) and s.label == REFEREE_LABEL]
        reapply(RULES, replayed, events, parse_json(canonical(secrets)))
        assert replayed == live
        for seat, lines in played.orders.items():
            told = played.proceedings.outcomes[seat]
            assert {outcome.line for outcome in told} == {number for number, _ in lines}
            assert "dropped" not in {outcome.fate for outcome in told}
        if live.result is None:
            written = RULES.position(live)
            assert RULES.position(RULES.setup(options, seats, Table(written))) == written
    assert live.result is not None


def test_simulate_is_repeatable_and_its_bots_mostly_succeed():
    first, again, other = (
        pbem("simulate", "carriers", "--games", 2, "--seed", seed, "--json").json
        for seed in (1, 1, 2)
    )
    assert first["seconds"] > 0
    assert first | {"seconds": 0} == again | {"seconds": 0} != other | {"seconds": 0}
    assert "unfinished" not in first["endings"]
    assert first["fates"]["skipped"] < first["orders"] / 5


def test_simulate_stops_after_the_turns_asked_for():
    assert "3 games, 6 turns" in pbem("simulate", "carriers", "--games", 3, "--turns", 2).out
