"""A game's options, and what follows from them."""

from functools import cached_property

from msgspec import field

from pbem.kit import Record
from pbem.rules.carriers.core.board import RESOURCES, Board, world
from pbem.rules.carriers.core.expansion import RULES, Expansion, expansion
from pbem.rules.carriers.core.figures import Figures
from pbem.rules.carriers.core.units import Unit, basic_units

STORES = (*RESOURCES, "nukes", "lstars")


class Options(Record, dict=True):
    detente_turn: int = 20
    market: str = "lots"
    pace: str = "turn"
    expansions: tuple[str, ...] = ()
    carrier_range_per: str = "turn"
    carrier_fire_power: int = 6
    secret_carriers: bool = True
    declassify_after: int | None = None
    figures: Figures = field(default_factory=Figures)
    board: Board | None = None
    """A referee's own."""

    def __deepcopy__(self, _: object) -> "Options":
        return self  # They never change, and are most of a state's size.

    @cached_property
    def map(self) -> Board:
        return self.board or world()

    @cached_property
    def plugged(self) -> tuple[Expansion, ...]:
        return tuple(map(expansion, self.expansions))

    @cached_property
    def units(self) -> dict[str, Unit]:
        units = basic_units(self.figures, self.carrier_fire_power)
        units += [unit for plugged in self.plugged for unit in plugged.units(self.figures)]
        return {unit.kind: unit for unit in units}

    @cached_property
    def stores(self) -> tuple[str, ...]:
        return (*STORES, *(weapon for plugged in self.plugged for weapon in plugged.weapons))

    @cached_property
    def neutrals(self) -> tuple[str, ...]:
        return tuple(side for plugged in self.plugged for side in plugged.neutrals)


EVERYTHING = Options(expansions=tuple(RULES))
"""The game in which a line is read when nobody has said which it is for."""
