"""The public checks never accuse an honest referee."""

from random import Random

import pytest

from pbem.proof.entries import Roll
from pbem.rules.carriers.options import write_options
from pbem.rules.runner import Emitted, Sealing, Unsealing
from pbem.rules.trial import play_trial
from pbem.simulation import bot_turns
from pbem.tables import Table
from tests.bots import RULES, crowded_game
from tests.rules.carriers.test_trials import our_trials


class Public:
    def __init__(self, state):
        options, public = write_options(state.options), RULES.public_position(state)
        self.watcher, self.closed = RULES.watcher(options, list(state.powers), public), {}

    def watch(self, proceedings):
        for step in proceedings.steps:
            match step:
                case Roll():
                    self.watcher.roll(f"{proceedings.turn}.{step.index}", step)
                case Emitted(event, None):
                    self.watcher.event(event)
                case Sealing(label, value):
                    self.closed[label] = value
                    self.watcher.seal(label)
                case Unsealing(label) if label in self.closed:
                    self.watcher.opening(label, self.closed.pop(label))
        self.watcher.turn_ended()
        return self.watcher.status()


def test_in_any_trial():
    for trial in our_trials():
        public = Public(trial.state)
        assert public.watch(play_trial(trial).proceedings) == RULES.status(trial.state), trial.name


@pytest.mark.parametrize("seed", range(100, 130))
def test_in_a_bot_game_whose_end_opens_every_track(seed):
    options, seats, position = crowded_game(seed, 10)
    state = RULES.setup(options, seats, Table(position))
    public = Public(state)
    for played in bot_turns(RULES, state, Random(seed)):
        assert public.watch(played.proceedings) == RULES.status(state)
    assert public.closed == {}
