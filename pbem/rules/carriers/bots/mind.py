"""What a bot makes of its view, worked out once for all its plans."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import TypeVar

from pbem.rules.carriers.core.view import View
from pbem.rules.carriers.economy import upkeep
from pbem.rules.carriers.economy.build import barracks, hindrance, ports
from pbem.rules.carriers.economy.shipyard import yards
from pbem.rules.carriers.victory import ending
from pbem.rules.carriers.war.kills import fire_power

T = TypeVar("T")
RESERVE = 4  # Supplies kept back for defence.


class Mind:
    def __init__(self, view: View, seat: str, chance: Random):
        self.view, self.seat, self.chance = view, seat, chance
        self.board, self.power, self.figures = view.board, view.powers[seat], view.figures
        self.closed = view.closed_to(seat)
        self.rivals = [other for other in view.survivors if other != seat]
        self.garrisons = sorted(self.power.zones() & self.board.land)
        self.bill = upkeep.bill(view, self.power)
        self.turns_left = view.options.detente_turn - view.turn

    def sometimes(self, percent: int) -> bool:
        return self.chance.randrange(100) < percent

    def pick(self, among: Sequence[T]) -> T:
        return self.chance.choice(among)

    def can_spare(self, cash: int) -> bool:
        """With three turns' pay left over. As détente nears, it hoards."""
        power, hoard = self.power, cash * (self.turns_left < 3)
        return power.cash - power.loans - 3 * self.bill - hoard >= cash

    def strength(self, zone: str) -> int:
        """The fire power that other sides show in a zone."""
        view = self.view
        forces = (view.showing(rival, zone) for rival in view.rivals_in(zone, self.seat))
        return sum(fire_power(force, view.options.units) for force in forces)

    def own_strength(self, zone: str) -> int:
        return fire_power(self.view.showing(self.seat, zone), self.view.options.units)

    @cached_property
    def leads(self) -> bool:
        return self.seat in ending.result(self.view).winners

    @cached_property
    def lost_homes(self) -> list[str]:
        return [p for p in self.board.powers[self.seat].home if self.view.is_lost(p, self.seat)]

    @cached_property
    def invaders(self) -> list[str]:
        return [s for place in self.lost_homes for s in self.view.powers_in(place, self.seat)]

    @cached_property
    def threats(self) -> list[str]:
        """Zones next to its own in which another power shows."""
        near = {zone for place in self.garrisons for zone in self.board.zones[place].borders}
        return sorted(zone for zone in near & self.closed if self.view.powers_in(zone, self.seat))

    @cached_property
    def front(self) -> list[str]:
        """Where it can build: facing an enemy, if it has such a place."""
        places, hostile = sorted(barracks(self.view, self.seat)), self.closed & self.board.land
        hostile -= set(self.view.destroyed)
        return [p for p in places if hostile.intersection(self.board.zones[p].borders)] or places

    def _open(self, seas: set[str]) -> list[str]:
        return [sea for sea in sorted(seas) if not hindrance(self.view, self.seat, sea)]

    @cached_property
    def slipways(self) -> list[str]:
        return self._open(ports(self.view, barracks(self.view, self.seat)))

    @cached_property
    def yards(self) -> list[str]:
        return self._open(yards(self.view, self.seat))

    @cached_property
    def in_orbit(self) -> list[str]:
        """The rivals that have L-stars."""
        return [rival for rival in self.rivals if self.view.powers[rival].stores["lstars"]]

    def cruise(self, sea: str, steps: int) -> str:
        for _ in range(steps):
            borders = self.board.zones[sea].borders
            onward = [z for z in borders if z in self.board.seas and z not in self.closed]
            sea = self.pick(onward or [sea])
        return sea
