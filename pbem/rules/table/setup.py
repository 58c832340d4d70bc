"""The decks in a game file, and positions: which cards lie where."""

import re
from collections import Counter
from collections.abc import Sequence

from pbem.kit import Json, Table, is_printable, plural, quoted, typewriter
from pbem.rules.table.state import (
    DECK,
    MOST_CARDS,
    UNSEEN,
    USUAL_PILES,
    Deck,
    State,
    hand,
    is_face_up,
)

_RANKS = (*map(str, range(2, 11)), "jack", "queen", "king", "ace")
_STANDARD = [
    f"{rank} of {suit}" for suit in ("clubs", "diamonds", "hearts", "spades") for rank in _RANKS
]
_NAME = re.compile(r"[^\W\d][\w -]{0,39}")
_LONGEST_CARD = 100


def read_options(given: Table) -> Json:
    """Each deck as its piles at the start, with every copy of every card written out."""
    given.only(("decks", "last_entry"))
    table, decks = given.table("decks"), {}
    owners: dict[str, str] = {}
    for name in table:
        piles = table.table(name)
        for key in (name, *piles):
            if not _NAME.fullmatch(key) or key.lower().startswith(("hand", DECK)):
                table.refuse(name, f"{quoted(key)} cannot name a deck or a pile. Use plain words.")
        decks[name] = {pile: _cards(piles, pile) for pile in piles}
        cards = [card for held in decks[name].values() for card in held]
        if not 0 < len(cards) <= MOST_CARDS:
            table.refuse(name, f"a deck has 1 to {MOST_CARDS:,} cards. List them under `cards`.")
        for card in cards:
            if owners.setdefault(card, name) != name:
                table.refuse(name, f"{card} is in the deck {owners[card]} too. Rename one of them.")
    return {"decks": decks, "last_entry": given.number("last_entry")}


def _cards(piles: Table, key: str) -> list[str]:
    """A list of names, a table of names and their copies, or "standard"."""
    value = piles.values[key]
    if isinstance(value, str):
        piles.choice(key, ("standard",))
        return sorted(_STANDARD)
    copies = piles.table(key) if isinstance(value, dict) else None
    names = (
        [card for card in copies for _ in range(copies.number(card, most=MOST_CARDS))]
        if copies
        else piles.items(key)
    )
    cards = [" ".join(typewriter(str(name)).split()) for name in names]
    for card in cards:
        if (
            not (re.search(r"\w", card) and len(card) <= _LONGEST_CARD and is_printable(card))
            or '"' in card
        ):
            piles.refuse(
                key, f"{quoted(card)} cannot name a card. Use plain words, with no quotes."
            )
    return sorted(cards)


def first_state(options: Json, seats: Sequence[str], position: Table | None) -> State:
    state = State(tuple(sorted(seats)), options["last_entry"], 0, {})
    for name, piles in sorted(options["decks"].items()):
        places = {DECK: list(piles.get("cards", ())), **{pile: [] for pile in USUAL_PILES}}
        places |= {pile: list(cards) for pile, cards in piles.items() if pile != "cards"}
        cards = tuple(sorted(card for held in places.values() for card in held))
        state.decks[name] = Deck(cards, places | {hand(seat): [] for seat in state.seats})
    if position:
        state.journal = position.only(("journal", "decks")).number("journal")
        for name in (table := position.table("decks").only(state.decks)):
            place_cards(state.decks[name], table.table(name).only(("piles", "hands")), state.seats)
    return state


def place_cards(deck: Deck, table: Table, seats: Sequence[str]) -> None:
    """Cards that are listed nowhere are in the deck. In public, a hand is only a number."""
    piles = table.table("piles").only(list(filter(is_face_up, deck.places)))
    hands, left, unseen = table.table("hands").only(seats), Counter(deck.cards), 0
    deck.places, deck.stacked, deck.peeked = {place: [] for place in deck.places}, 0, {}
    for source, key, place in [
        *((piles, p, p) for p in piles),
        *((hands, s, hand(s)) for s in hands),
    ]:
        if source is hands and isinstance(source.values[key], int):
            unseen += (count := source.number(key, most=MOST_CARDS))
            deck.places[place] = [UNSEEN] * count
            continue
        for typed in source.items(key):
            card = source.one_of(key, typed, deck.cards)
            if not left[card]:
                source.refuse(
                    key, f"the deck has only {plural(deck.cards.count(card), 'copy')} of {card}."
                )
            left[card] -= 1
            deck.places[place].append(card)
    deck.places[DECK] = [UNSEEN] * (left.total() - unseen) if unseen else sorted(left.elements())


def write_position(state: State, *, public: bool = False) -> Json:
    def written(deck: Deck) -> Json:
        hands = {seat: sorted(deck.places[hand(seat)]) for seat in state.seats}
        return {
            "piles": {pile: list(cards) for pile, cards in deck.places.items() if is_face_up(pile)},
            "hands": {seat: len(cards) if public else cards for seat, cards in hands.items()},
        }

    return {
        "journal": state.journal,
        "decks": {n: written(deck) for n, deck in state.decks.items()},
    }
