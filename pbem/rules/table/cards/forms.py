"""How orders about cards are written."""

import re

from pbem.kit import Names, Unreadable, listed
from pbem.rules.table.cards.orders import (
    AtRandom,
    Draw,
    Lay,
    Move,
    Pass,
    Peek,
    Show,
    ShuffleIn,
    TakeBack,
)
from pbem.rules.table.play import (
    Order,
    form,
    number_in,
    seat_named,
    seats_named,
    unquoted,
)
from pbem.rules.table.state import (
    DECK,
    DISCARDS,
    MOST_CARDS,
    State,
    is_face_up,
)


def _card(text: str, table: State | None) -> str:
    if table is None:
        return unquoted(text)
    cards = {card for deck in table.decks.values() for card in deck.cards}
    if not cards:
        raise Unreadable("this game has no decks. They are set in the game file.")
    return unquoted(text) if unquoted(text) in cards else Names("card", cards).find(unquoted(text))


def _whole_card(found: re.Match[str], table: State | None) -> str | None:
    """The card, if all that follows the verb is its name, as in "show Road to Berlin"."""
    cards = {card for deck in table.decks.values() for card in deck.cards} if table else ()
    return Names("card", cards).exactly(found[0].partition(" ")[2])


def _deck(text: str | None, table: State | None) -> str:
    text = re.sub(r"(?i)^(the )?(deck$)?| deck$", "", text or "")
    if table is None:
        return text or DECK
    if not text and len(table.decks) != 1:
        raise Unreadable(f"name the deck. This game has {listed(table.decks) or 'none'}.")
    return Names("deck", table.decks).find(text) if text else next(iter(table.decks))


def _pile(text: str, deck: str, table: State | None, *others: str) -> str:
    text = re.sub(r"(?i)^(the|my) | pile$", "", text)
    if table is None:
        return text.lower()
    return Names("pile", [*filter(is_face_up, table.decks[deck].places), *others]).find(text)


def _home_of(card: str, table: State | None) -> str:
    return next(n for n, deck in table.decks.items() if card in deck.cards) if table else ""


def _count(found: re.Match[str]) -> int:
    return number_in(found["count"], "the number of cards", MOST_CARDS)


_COUNT = r"(?: (?:(?P<count>\d+)|an?\b))?(?: cards?\b)?"
_CARD = r'(?P<card>"[^"]+"|.+?)'


@form(
    "draw [N] [from DECK] [face up]", rf"draw{_COUNT}(?: from (?P<deck>.+?))?(?P<up> face[ -]up)?"
)
def _draw(found: re.Match[str], table: State | None) -> Order:
    return Draw(_count(found), _deck(found["deck"], table), bool(found["up"]))


@form(
    "peek [N] [at DECK]",
    rf"peek(?: at(?: the)?(?: top)?(?= \d))?{_COUNT}(?: (?:at|of|from) (?P<deck>.+))?",
)
def _peek(found: re.Match[str], table: State | None) -> Order:
    return Peek(_count(found), _deck(found["deck"], table))


@form("reshuffle [DECK]", r"reshuffle(?: (?P<deck>.+))?")
def _reshuffle(found: re.Match[str], table: State | None) -> Order:
    return ShuffleIn(DISCARDS, _deck(found["deck"], table))


@form("shuffle in PILE [of DECK]", r"shuffle in (?P<pile>.+?)(?: of (?P<deck>.+))?")
def _shuffle_in(found: re.Match[str], table: State | None) -> Order:
    deck = _deck(found["deck"], table)
    return ShuffleIn(_pile(found["pile"], deck, table), deck)


@form("take back N", r"(?P<asking>take back) (?P<entry>\d+)")
@form("allow N", r"allow (?P<entry>\d+)(?P<asking>)")
def _take_back(found: re.Match[str], table: State | None) -> Order:
    return TakeBack(number_in(found["entry"], "the journal entry", 10**9), bool(found["asking"]))


_AT_RANDOM = rf"{_COUNT}(?: (?P<deck>.+?))?? at random"


@form("take [N] [DECK] at random from SEAT", rf"(?P<how>take){_AT_RANDOM} from (?P<seat>.+)")
@form(
    "discard [N] [DECK] at random [from SEAT]",
    rf"(?P<how>discard){_AT_RANDOM}(?: from (?P<seat>.+))?",
)
def _at_random(found: re.Match[str], table: State | None) -> Order:
    victim = seat_named(found["seat"], table) if found["seat"] else None
    return AtRandom(found["how"].lower(), _count(found), _deck(found["deck"], table), victim)


@form("play CARD", r"(?P<how>play) (?P<card>.+)")
@form("discard CARD", r"(?P<how>discard) (?P<card>.+)")
def _lay(found: re.Match[str], table: State | None) -> Order:
    return Lay(found["how"].lower(), _card(found["card"], table))


@form("pass CARD to SEAT", r"pass (?P<card>.+) to (?P<seat>\S+)")
def _pass(found: re.Match[str], table: State | None) -> Order:
    return Pass(_card(found["card"], table), seat_named(found["seat"], table))


@form("show CARD | hand [to SEAT, ...]", rf"show {_CARD}(?: to (?P<seats>.+))?")
def _show(found: re.Match[str], table: State | None) -> Order:
    if whole := _whole_card(found, table):
        return Show(whole, ())
    card = None if found["card"].lower() in ("hand", "my hand") else _card(found["card"], table)
    return Show(
        card,
        () if (found["seats"] or "all").lower() == "all" else seats_named(found["seats"], table),
    )


@form(
    "move CARD [from PILE] to PILE | deck",
    rf"move {_CARD}(?: from (?P<source>.+?))? to (?P<place>.+)",
)
@form("take CARD [from PILE]", rf"take {_CARD}(?: from (?P<source>.+))?(?P<place>)")
def _move(found: re.Match[str], table: State | None) -> Order:
    if whole := None if found["place"] else _whole_card(found, table):
        return Move(whole, None, None)
    card = _card(found["card"], table)
    deck = _home_of(card, table)
    source = _pile(found["source"], deck, table, "hand") if found["source"] else None
    return Move(card, source, _pile(found["place"], deck, table, DECK) if found["place"] else None)
