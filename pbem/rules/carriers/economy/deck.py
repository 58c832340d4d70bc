"""B1, B10, B11: the deck, and turning its cards in search of one."""

from collections.abc import Callable

from pbem.kit import Record, Throw, plural
from pbem.rules.carriers.core.board import Company
from pbem.rules.carriers.core.play import Card, Event, Impossible, Play, event
from pbem.rules.carriers.core.state import State


class Turned(Record):
    card: str
    throw: Throw


@event("cards_turned")
class CardsTurned(Event):
    seat: str
    seeking: str
    cards: tuple[Turned, ...]
    cost: int
    found: bool

    def apply(self, state: State) -> None:
        state.powers[self.seat].cash -= self.cost

    def __str__(self) -> str:
        return f"{plural(len(self.cards), 'card')} turned, for {self.cost:,}"


def companies(state: State) -> list[Company]:
    """Every company card in this game."""
    more = (card for plugged in state.options.plugged for card in plugged.cards(state.board))
    return sorted([*state.board.companies(state.powers), *more])


def deck(state: State) -> list[Card]:
    """In the order that a roll counts through: companies alphabetically, nukes, L-stars."""
    held = {company for power in state.powers.values() for company in power.companies}
    cards: list[Card] = [card for card in companies(state) if card not in held]
    return cards + ["nuke"] * state.figures.nuke_cards + ["lstar"] * state.figures.lstar_cards


def turn_cards(
    play: Play,
    seat: str,
    rule: str,
    seeking: str,
    wanted: Callable[[Card], bool],
    most: int | None,
    keep_back: int = 0,
) -> tuple[Card | None, CardsTurned]:
    """Turn cards until a wanted one shows or the money is spent. They all go back afterwards."""
    cards, price, cash = deck(play.state), play.figures.card_price, play.state.powers[seat].cash
    if not any(map(wanted, cards)):
        raise Impossible(rule, f"The deck holds no {seeking} card.")
    if most is not None and most < price:
        raise Impossible(rule, f"A card costs {price:,}, more than your maximum. Raise it.")
    if cash < price + keep_back:
        besides = f" and the weapon {keep_back:,}" if keep_back else ""
        words = f"A card costs {price:,}{besides}, and you have {cash:,}. Borrow, or sell first."
        raise Impossible(rule, words)
    budget = cash - keep_back if most is None else min(cash - keep_back, most)
    turned: list[Turned] = []
    found = None
    while found is None and (len(turned) + 1) * price <= budget:
        card, throw = play.turn_card(cards, wanted, f"{seat} turns a card for {seeking}")
        turned.append(Turned(str(card), throw))
        found = card if wanted(card) else None
    search = CardsTurned(seat, seeking, tuple(turned), len(turned) * price, found is not None)
    play.emit(search)
    return found, search
