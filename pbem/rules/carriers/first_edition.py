"""Rules version 1, which knew fewer orders. An audit replays its turns by it, line for line."""

import re
from collections.abc import Callable

from msgspec.structs import astuple

from pbem.kit import Unreadable
from pbem.rules.carriers.core.play import Order, Play
from pbem.rules.carriers.core.units import ALL, Group
from pbem.rules.carriers.economy import carrier_sale, market, weapons
from pbem.rules.carriers.economy.build import BuildUnits
from pbem.rules.carriers.economy.loans import Borrow, Repay
from pbem.rules.carriers.economy.prospect import Prospect
from pbem.rules.carriers.economy.shipyard import BuildCarriers, NameRunsOn
from pbem.rules.carriers.movement import cargo, unit_moves
from pbem.rules.carriers.movement.carrier_moves import MoveCarrier
from pbem.rules.carriers.movement.tracks import Reveal
from pbem.rules.carriers.turn.bids import Bid
from pbem.rules.carriers.victory.ending import Vote
from pbem.rules.carriers.war.attack import Attack
from pbem.rules.carriers.war.defence import Defend
from pbem.rules.carriers.war.reach import gather

_UNCHANGED = (
    *(Bid, Borrow, Repay, Vote, Reveal, Prospect, MoveCarrier, BuildUnits, BuildCarriers),
    *(market.Buy, market.Sell, unit_moves.Airlift, unit_moves.Journey, cargo.Embark, cargo.Land),
    *(carrier_sale.BuyCarrier, carrier_sale.SellCarrier, weapons.BuildWeapons, weapons.Research),
)
_LATER_WORDS = re.compile(
    r"(?i)\bby\b|\boccupy\s+(with\s+)?(all|\S+\s+units?)\b|\bsupport\b.*\ball\b"
)


class _Attack(Attack):
    """It made no amphibious assault, let a raider strike elsewhere, and wrote "2 airs"."""

    def __str__(self) -> str:
        return re.sub(r"\b(?!1 )(\d+|all) air\b", r"\1 airs", Attack.__str__(self))

    def gathered(self, play: Play, seat: str) -> tuple[tuple[Group, ...], str]:
        return gather(play, seat, self.force, self.start, landing=False, outward=False)


def as_first_read(text: str, read: Callable[[], Order]) -> Order:
    """What version 1 made of a line, given how it is read now."""
    try:
        order = read()
    except NameRunsOn as fault:
        order = fault.as_one_name
    if isinstance(order, Attack):
        if not (_LATER_WORDS.search(text) or order.reinforce or order.until):
            return _Attack(*astuple(order))
    elif isinstance(order, Defend):
        if not (_LATER_WORDS.search(text) or order.riposte):
            return order
    elif isinstance(order, _UNCHANGED) and getattr(order, "carrying", None) != ALL:
        return order
    raise Unreadable("the rules of that day had no such order.")
