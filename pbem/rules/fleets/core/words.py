"""The words that fleets orders share: ships, cards and seats."""

import re
from collections.abc import Collection
from functools import lru_cache

from pbem.kit import Names, Phrase, Unreadable, did_you_mean, fold
from pbem.rules.fleets.core.cards import Card
from pbem.rules.fleets.core.options import Options
from pbem.rules.fleets.core.view import View

_STOPS = {",", ":", "and", "from", "at", "on", "against", "to", "in", "with", "forward", "back"}
_MOST_WORDS = 12
_OWN_CARDS = " If your game has its own cards, check with --report."
_RATED = re.compile(r"[0-9]|\b\w$")
"""A name such as "Missile E" is close to one of ours, and yet no slip of the pen."""


class Unfamiliar(Unreadable):
    """With no view to go by: a name that may be one of the game's own, and is no plain typo."""


@lru_cache(maxsize=8)
def _names(kind: str, names: tuple[str, ...]) -> Names:
    return Names(kind, names)


class Words(Phrase):
    """Reading looks at no hand. A dropped line holds a turn back, which others could notice."""

    def __init__(self, text: str, view: View | None):
        super().__init__(text)
        self._view = view
        self.box = (view.options if view else Options()).box

    def _whole(self, names: Names, stops: Collection[str] | None = _STOPS) -> str | None:
        """The longest name that comes next in full, though it may hold a word such as "at"."""
        words = [word for ahead in range(_MOST_WORDS) if (word := self.peek(ahead))]
        start = int(words[:1] == ["the"] and len(words) > 1)
        for end in range(len(words), 0, -1):
            runs_on = stops is not None and end < len(words) and words[end] not in stops
            if runs_on or words[end - 1] in (",", ":"):
                continue
            if name := names.exactly(" ".join(words[:end])) or names.exactly(
                " ".join(words[start:end])
            ):
                for _ in range(end):
                    self.word("")
                return name
        return None

    def _find(self, names: Names, typed: str) -> str:
        try:
            return names.find(typed)
        except Unreadable as fault:
            if self._view:
                raise
            cut_short = any(fold(ship).startswith(fold(typed)) for ship in self.box.ships)
            if (
                _RATED.search(typed)
                or not did_you_mean(typed, names.names)
                or (cut_short and names is self.box.ship_names)
            ):
                raise Unfamiliar from None
            raise Unreadable(f"{fault}{_OWN_CARDS}") from None

    def leading_card(self) -> Card | None:
        """A card named in full, in place of a verb. An initial that signs a mail is not one."""
        name = self._whole(self.box.card_names) if self.peek(1) or self.peek()[1:] else None
        name = name or self._whole(self.box.cards_with_objects, None)
        return self.box.cards[name] if name else None

    def card(self) -> Card:
        names = self.box.card_names
        name = self._whole(names) or self._whole(self.box.cards_with_objects, None)
        return self.box.cards[name or self._find(names, self.name("a card", _STOPS))]

    def ship(self, also_stop: Collection[str] = ()) -> str:
        """The start of a name is enough, if only one ship in sight begins so."""
        stops = {*_STOPS, *also_stop}
        if name := self._whole(self.box.ship_names, stops):
            return name
        typed = self.name("a ship", stops)
        if view := self._view:
            in_sight = [name for force in view.forces.values() for name in force.ships]
            in_sight += [pile.top for pile in view.piles.values() if pile.top]
            try:
                return _names("ship", tuple(sorted(in_sight))).find(typed)
            except Unreadable:
                pass
        return self._find(self.box.ship_names, typed)

    def seat(self) -> str:
        typed = self.word("a seat")
        return _names("seat", self._view.seats).find(typed) if self._view else typed.lower()

    def towards(self) -> None:
        self.take("at", "on", "against") or self.fail('"at"')
