"""The rulebook, with one game's figures and deck filled in."""

from collections import Counter
from importlib.resources import files

from pbem.rules.fleets.core.options import Options
from pbem.rules.fleets.reports.chart import effect


def rulebook(options: Options) -> str:
    box, deck = options.box, Counter(options.deck())
    rows = [
        f"| {name} | {n} | {effect(box.cards[name], options.figures)} |" for name, n in deck.items()
    ]
    ours = "[ships.csv](../pbem/rules/fleets/ships.csv) lists ours."
    return (
        files(__package__)
        .joinpath("rulebook.md")
        .read_text(encoding="utf-8")
        .format(
            f=options.figures,
            ships=f"This game has {len(box.ships)} ships of its own." if options.ships else ours,
            deck_size=deck.total(),
            deck="\n".join(["| Card | Copies | Effect |", "|---|---|---|", *rows]),
            rounds=f", or after round {options.rounds}" * bool(options.rounds),
        )
    )
