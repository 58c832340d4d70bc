"""Where an expansion plugs into the game. Its orders and events register themselves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from pbem.kit import Json, Table
    from pbem.rules.carriers.bots.mind import Mind
    from pbem.rules.carriers.core.battle_plans import Stance
    from pbem.rules.carriers.core.board import Board, Company
    from pbem.rules.carriers.core.figures import Figures
    from pbem.rules.carriers.core.play import Play
    from pbem.rules.carriers.core.state import Power, State
    from pbem.rules.carriers.core.units import Group, Unit

RULES = {
    "forces": "X1",
    "deck_two": "X2",
    "pirates": "X3",
    "neutron": "X4",
    "high_tech": "X5",
    "unconventional": "X6",
    "fortuna": "X7",
}
"""Each expansion's name, which is also its module's, and its rule."""


class Expansion:
    """Each hook does nothing until an expansion overrides it."""

    weapons: ClassVar[tuple[str, ...]] = ()
    """What powers store besides the base game's."""
    neutrals: ClassVar[tuple[str, ...]] = ()
    """Sides that no seat commands."""
    power_keys: ClassVar[tuple[str, ...]] = ()
    carrier_keys: ClassVar[tuple[str, ...]] = ()
    """What `read_position` reads, in a power's table and in a carrier's."""

    def units(self, figures: Figures) -> Iterable[Unit]:
        return ()

    def cards(self, board: Board) -> Iterable[Company]:
        return ()

    def set_up(self, state: State) -> None:
        """Add to B1's opening position."""

    def read_position(self, state: State, seat: str, table: Table) -> None:
        """Read its part of a power's table."""

    def write_position(self, power: Power, table: Json) -> None:
        """The inverse of `read_position`."""

    def stance(self, state: State, seat: str, zone: str) -> Stance | None:
        """How a side defends, if no standing order decides that."""
        return None

    def fire_power(self, state: State, seat: str, force: Sequence[Group]) -> int:
        """Added to C8's total."""
        return 0

    def dice(self, state: State, seat: str, force: Sequence[Group]) -> dict[str, int]:
        """Added at B7's step C, by reason."""
        return {}

    def carrier_price(self, state: State, seat: str, price: int) -> int:
        return price

    def launched(self, play: Play, seat: str, number: int) -> None:
        """A power has built a carrier."""

    def end_turn(self, play: Play) -> None:
        """After stage 7, and before the game can end in détente."""

    def between_turns(self, play: Play) -> None:
        """Once it is known that the game goes on."""

    def worth(self, state: State, seat: str) -> int:
        """What its weapons and the like add at détente."""
        return 0

    def plan(self, mind: Mind) -> Iterable[str]:
        """Orders for a bot to consider."""
        return ()


@cache
def expansion(name: str) -> Expansion:
    """Found by name, because expansions import the core and the core must not import them."""
    plugged: Expansion = import_module(f"pbem.rules.carriers.expansions.{name}").EXPANSION
    return plugged
