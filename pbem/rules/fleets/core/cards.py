"""F1: the ships and the action cards."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from pbem.kit import Names, Record

PILES = {
    1: ("CV", "CVN", "CVH", "CVHG"),
    2: ("BB", "CHG", "CA", "CG", "CGN", "LPH"),
    3: ("SS", "SSN", "SSGN"),
    4: ("DD", "DDG", "FF", "FFG"),
}
PILE_OF = {hull: pile for pile, hulls in PILES.items() for hull in hulls}
SUBMARINES, ESCORTS = 3, 4
TUBES, AIRCRAFT = "torpedoes", "aircraft"
"""The weapons that have no calibre or letter."""


class Kind(StrEnum):
    """What a card does. A deck may have several cards of one kind."""

    GUNS = "guns"
    MISSILE = "missile"
    TORPEDO = "torpedo"
    ASW = "ASW"
    MINEFIELD = "Minefield"
    LAND_STRIKE = "Land-Based Air Strike"
    BOMBERS = "Bomber Strike"
    CARRIER_STRIKE = "Carrier Strike"  # The one attack that takes no card.
    EVASION = "Evasive Action"
    ECM = "ECM"
    AIR_COVER = "Air Cover"
    DAMAGE_CONTROL = "Damage Control"
    ADDITIONAL_SHIP = "Additional Ship"
    RETREAT = "Retreat"
    SURPRISE = "Surprise Attack"
    REFUELING = "Air-to-Air Refueling"
    INTELLIGENCE = "Intelligence"
    ESCORT = "Escorting Air Cover"
    TACTICS = "Tactics"
    DECK_FIRE = "Flight Deck Fire"
    SIGNALS_FAILURE = "Signals Failure"


FIRED = (Kind.GUNS, Kind.MISSILE, Kind.TORPEDO)
AIR_STRIKES = (Kind.CARRIER_STRIKE, Kind.LAND_STRIKE, Kind.BOMBERS)
ATTACKS = (*FIRED, Kind.ASW, Kind.MINEFIELD, *AIR_STRIKES)
RIDERS = (Kind.SURPRISE, Kind.REFUELING)
BAD_LUCK = (Kind.DECK_FIRE, Kind.SIGNALS_FAILURE)
STOPPED_BY = {
    Kind.GUNS: Kind.EVASION,
    Kind.MISSILE: Kind.ECM,
    **dict.fromkeys(AIR_STRIKES, Kind.AIR_COVER),
}
DEFENCES = {Kind.EVASION: "guns", Kind.ECM: "missiles", Kind.AIR_COVER: "aircraft"}
"""Each defence, and the word for what it stops."""
WITHOUT_SHIPS = (
    *(Kind.LAND_STRIKE, Kind.BOMBERS, Kind.ESCORT, Kind.REFUELING, Kind.SURPRISE, Kind.TACTICS),
    *(Kind.ASW, Kind.MINEFIELD, Kind.INTELLIGENCE, Kind.ADDITIONAL_SHIP),
)
"""F10: what a player with no ships may play."""


class Ship(Record, dict=True):
    name: str
    ship_class: str
    navy: str
    type: str
    hits: int
    points: int
    guns: tuple[str, ...]
    missiles: str
    """One letter for each launcher."""
    air: int
    asw: int
    """Only an ASW support ship has one."""
    launch: bool

    @property
    def pile(self) -> int:
        return PILE_OF[self.type]

    @property
    def submarine(self) -> bool:
        return self.pile == SUBMARINES

    @property
    def diesel(self) -> bool:
        return self.type == "SS"

    @cached_property
    def weapons(self) -> tuple[str, ...]:
        """Each fires once a turn."""
        return (*self.guns, *self.missiles, *[TUBES] * self.submarine, *[AIRCRAFT] * (self.air > 0))


class Card(Record):
    name: str
    kind: Kind
    count: int = 0
    weapon: str = ""
    """What the firing ship must have."""
    damage: int = 0
    """Of each hit."""
    dice: int = 0


CARRIER_STRIKE = Card(Kind.CARRIER_STRIKE.value, Kind.CARRIER_STRIKE, weapon=AIRCRAFT)
_WITH_OBJECTS = (Kind.RETREAT, Kind.DAMAGE_CONTROL, Kind.INTELLIGENCE)


class Box:
    """All the cards of one game, by name and in the order in which draws count them."""

    def __init__(self, ships: Iterable[Ship], cards: Iterable[Card]):
        self.ships = {ship.name: ship for ship in sorted(ships, key=lambda ship: ship.name)}
        self.cards = {card.name: card for card in sorted(cards, key=lambda card: card.name)}
        self.ship_names = Names("ship", self.ships)
        self.card_names = Names("card", self.cards, _nicknames(self.cards.values()))
        self.cards_with_objects = Names("card", self.of_kind(*_WITH_OBJECTS))
        """Those that a ship or a seat may follow at once, as in "retreat Knox"."""

    def card(self, name: str) -> Card:
        return CARRIER_STRIKE if name == CARRIER_STRIKE.name else self.cards[name]

    def of_kind(self, *kinds: Kind) -> list[str]:
        return [card.name for card in self.cards.values() if card.kind in kinds]

    def deck(self) -> list[str]:
        return [card.name for card in self.cards.values() for _ in range(card.count)]


_NICKNAMES = {
    Kind.REFUELING: ("Refueling", "Refuelling", "Air-to-Air Refuelling"),
    Kind.MINEFIELD: ("Mines",),
    Kind.BOMBERS: ("Bombers",),
    Kind.TORPEDO: ("Torpedoes",),
}


def _nicknames(cards: Iterable[Card]) -> dict[str, str]:
    """Other things that players call a card, wherever only one card could be meant."""
    meant: dict[str, set[str]] = {}
    for card in cards:
        others = _NICKNAMES.get(card.kind, ())
        if card.kind is Kind.GUNS:
            inches = card.weapon.removesuffix("in")
            others = (inches, f"{inches} Guns", f"{inches} inch Guns", f"Guns {card.weapon}")
        elif card.kind is Kind.MISSILE:
            others = (card.weapon, f"{card.weapon} Missile")
        for nickname in (card.name, *others):
            meant.setdefault(nickname, set()).add(card.name)
    return {nickname: min(names) for nickname, names in meant.items() if len(names) == 1}
