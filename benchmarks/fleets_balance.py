"""Bots play fleets with the usual options: do games end, is every card played, and who wins?

python benchmarks/fleets_balance.py [--games 1000] [--seats 2] [--seed 0]
"""

import argparse
from collections import Counter
from random import Random

from pbem.kit.proceedings import Emitted
from pbem.rules import registry
from pbem.rules.fleets.core.play import Choice
from pbem.rules.fleets.forces.hands import Discarded
from pbem.simulation import bot_turns
from pbem.tables import Table

SEATS = ("blue", "red", "green", "gold", "grey", "white")


def measure(games: int, players: int, seed: int) -> None:
    rules = registry.ruleset("fleets")
    options, seats = rules.options(Table({})), SEATS[:players]
    played: Counter[str] = Counter()
    by_seat: Counter[str] = Counter()
    by_place: Counter[int] = Counter()
    ended = rounds = 0
    for game in range(games):
        state = rules.setup(options, seats, None)
        for turn in bot_turns(rules, state, Random(f"{seed}/{game}")):
            for step in turn.proceedings.steps:
                event = step.event if isinstance(step, Emitted) else None
                if isinstance(event, Choice) and not isinstance(event, Discarded):
                    played.update(event.cards_shown())
        ended, rounds = ended + bool(state.result), rounds + state.round
        if state.result and len(winners := state.result.winners) == 1:
            by_seat[winners[0]] += 1
            by_place[state.seats.index(winners[0])] += 1
    rarest = min(state.box.cards, key=played.__getitem__)
    print(f"{ended} of {games} games ended, after {rounds / games:.1f} rounds on average.")
    print(f"The card played least was {rarest}, {played[rarest]} times.")
    print("Wins by seat:", *(f"{seat} {by_seat[seat] / games:.1%}" for seat in seats))
    print("Wins by order of play:", *(f"{by_place[n] / games:.1%}" for n in range(players)))
    print(f"Shared: {(ended - by_seat.total()) / games:.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seats", type=int, default=2, choices=range(2, 7))
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    measure(given.games, given.seats, given.seed)
