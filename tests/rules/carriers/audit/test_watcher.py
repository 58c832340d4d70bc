"""The public checks never accuse an honest referee. Bot games show it too."""

from pbem.rules.trial import play_trial
from tests.bots import RULES
from tests.rules.carriers.campaigns import Public
from tests.rules.carriers.trials import our_trials


def test_in_any_trial():
    for trial in our_trials():
        public = Public(trial.state)
        assert public.watch(play_trial(trial).proceedings) == RULES.status(trial.state), trial.name
