"""How much one file may do. Every die and card goes into the log, and into every seat's mail."""

from collections.abc import Iterable

from pbem.kit import Line, Refused
from pbem.rules.table.cards.orders import AtRandom, Draw, Peek, Show, ShuffleIn
from pbem.rules.table.dice import Pick, RollDice
from pbem.rules.table.play import Order
from pbem.rules.table.state import View, hand

MOST_DICE_IN_A_FILE = 10_000
MOST_CARDS_IN_A_FILE = 2_000
MOST_CHARACTERS_IN_A_FILE = 100_000


def check_size(view: View | None, lines: Iterable[Line[Order]]) -> None:
    decks = view.decks if view else {}
    held = sum(len(deck.places.get(hand(view.seat or ""), ())) for deck in decks.values() if view)
    dice = cards = moved = 0  # What the file has moved so far may lie in any hand or pile.
    characters = 0
    for line in lines:
        characters += len(str(line.order))
        match line.order:
            case RollDice(dice=rolled):
                dice += rolled.count
            case Pick(count=count, items=items, purpose=purpose):
                cards += len(items)
                characters += (count - 1) * len(purpose)  # Each of its rolls states it.
            case Peek(count=count):
                cards += count
            case Draw(count=count) | AtRandom(count=count):
                cards, moved = cards + count, moved + count
            case Show(card=None):
                cards += held + moved
            case ShuffleIn(pile=pile, deck=name) if view:
                cards += min(len(decks[name].places[pile]) + moved, len(decks[name].cards))
            case _:
                moved += 1
        if dice > MOST_DICE_IN_A_FILE:
            raise _too_much(f"{MOST_DICE_IN_A_FILE:,} dice", line)
        if cards > MOST_CARDS_IN_A_FILE:
            raise _too_much(f"{MOST_CARDS_IN_A_FILE:,} cards and items of lists", line)
        if characters > MOST_CHARACTERS_IN_A_FILE:
            raise _too_much(f"{MOST_CHARACTERS_IN_A_FILE:,} characters for the log", line)


def _too_much(limit: str, line: Line[Order]) -> Refused:
    return Refused(
        f"here the file passes the limit of {limit}, so none of it is played. "
        "Send it in several files.",
        line=line.number,
    )
