"""Games with no keys and no storage: bots against each other, and "what if"."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from random import Random
from typing import Any

from pbem import files, simulation
from pbem.api.documents import AnyPath, Document, as_parsed, text_of
from pbem.api.rulebooks import ruleset_named
from pbem.errors import WrongUse
from pbem.proof.encoding import Json, from_json, to_json
from pbem.proof.headers import order_lines
from pbem.reports.stories import story
from pbem.rules.trial import Tried, play_trial, read_trials
from pbem.tables import Table
from pbem.text import listed, quoted

Bot = Callable[[Json], Iterable[str]]
"""From the `view` of a seat's JSON report to its order lines."""


def play(
    rules: str, *, bots: Mapping[str, Bot] | None = None, options: Json | None = None, seed: int = 0
) -> Json:
    """Play one game of the ruleset's usual seats. Returns its `ending`, `winners` and `scores`.

    The ruleset's own bot plays the seats that `bots` lacks, and `options` are laid over its usual
    ones. The same seed gives the same game.
    """
    ruleset, bots = ruleset_named(rules), bots or {}
    seats = ruleset.usual_seats
    for seat in sorted(bots.keys() - set(seats)):
        raise WrongUse(f"{rules} has no seat {quoted(seat)}. Its usual seats are {listed(seats)}.")
    chosen = ruleset.options(Table({**ruleset.usual_options, **(options or {})}))
    state, own = ruleset.setup(chosen, seats, None), {s: _as_a_seat(b) for s, b in bots.items()}
    deque(simulation.bot_turns(ruleset, state, Random(f"{seed}/0"), seats=seats, bots=own), 0)
    result = ruleset.status(state).result or {}
    return {"ending": "unfinished", "winners": [], "scores": {}, **as_parsed(to_json(result))}


def bot_orders(rules: str, view: Json, *, seed: int | None = None) -> list[str]:
    """What the ruleset's own bot would order, from the `view` of a seat's JSON report."""
    ruleset = ruleset_named(rules)
    return ruleset.bot(from_json(view, ruleset.view_type), Random(seed))


def simulate(
    rules: str, games: int = 1, *, turns: int | None = None, seed: int = 0
) -> simulation.Totals:
    """Let the ruleset's bots play, and count what happened."""
    return simulation.simulate(ruleset_named(rules), games, turns, seed)


class Trial(Document):
    """A position, orders and given dice, played."""

    def __init__(self, tried: Tried):
        super().__init__(story(tried))
        self.name, self.position, self.failures = tried.trial.name, tried.position, tried.failures


def trials(path: AnyPath) -> list[Trial]:
    """Play each trial in a file."""
    folder = files.as_typed(Path(path)).parent
    with text_of(Path(path)) as text:
        found = read_trials(text, opener=lambda name: files.read_text(folder / name))
    return [Trial(play_trial(trial)) for trial in found]


def _as_a_seat(bot: Bot) -> simulation.Bot:
    """It sees only what a report would show it, and its lines are read as a file's would be."""

    def orders(view: Any, _chance: Random) -> list[str]:
        lines = bot(as_parsed(to_json(view)))
        return [
            line for _, line in order_lines(lines if isinstance(lines, str) else "\n".join(lines))
        ]

    return orders
