"""What lets a player's pbem check a view at once must hold in every honest game."""

from random import Random

import pytest

from pbem.kit.proceedings import Emitted, Sealing
from pbem.proof.encoding import to_json
from pbem.simulation import bot_turns
from pbem.tables import Table
from tests.bots import RULES
from tests.rules.carriers.campaigns import Public, random_game


def follow(seed, turns):
    options, seats, position = random_game(seed)
    state = RULES.setup(options, seats, position and Table(position))
    public, views = Public(state), {seat: RULES.view(state, seat) for seat in seats[:3]}
    for played in bot_turns(RULES, state, Random(seed), turns):
        steps = played.proceedings.steps
        public.watch(played.proceedings)
        for seat, view in views.items():
            for step in steps:
                if isinstance(step, Emitted) and (step.to is None or seat in step.to):
                    RULES.apply(view, step.event)
            true = RULES.view(state, seat)
            assert to_json(RULES.view(view, seat)) == to_json(true)
            sealed = {s.label: s.value for s in steps if isinstance(s, Sealing) and seat in s.to}
            assert RULES.seals_in(true).items() <= sealed.items()
            assert RULES.view(true, None) == RULES.view(public.watcher.position(), None)
            views[seat] = true


@pytest.mark.parametrize("seed", range(4))
def test_a_view_follows_from_the_last_and_fits_the_seals_and_the_public_log(seed):
    follow(seed, turns=8)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4, 40))
def test_so_it_does_to_the_end_of_games_with_any_options(seed):
    follow(seed, turns=120)
