"""A player of no great genius, for simulations and tests. It sees one seat's view."""

from collections.abc import Iterator
from random import Random

from pbem.rules.carriers import ending, upkeep
from pbem.rules.carriers.attack import Attack, within_reach
from pbem.rules.carriers.board import RESOURCES
from pbem.rules.carriers.build import BuildUnits, barracks, hindrance
from pbem.rules.carriers.cargo import Embark, Land, Ship
from pbem.rules.carriers.loans import Borrow, Repay
from pbem.rules.carriers.market import Buy, Sell
from pbem.rules.carriers.movement import Airlift, March, Sail
from pbem.rules.carriers.play import Order
from pbem.rules.carriers.prospect import Prospect
from pbem.rules.carriers.rehearsal import rehearse
from pbem.rules.carriers.shipyard import BuildCarriers, free_numbers, still_needed, yards
from pbem.rules.carriers.stances import DEFAULT, Defend
from pbem.rules.carriers.state import Stance, Support, Target
from pbem.rules.carriers.steaming import MoveCarrier
from pbem.rules.carriers.tracks import Reveal
from pbem.rules.carriers.view import View
from pbem.rules.carriers.weapons import BuildWeapons, Research
from pbem.rules.contract import Fate, Line

_RESERVE = 4  # Supplies kept back for defence.
_FAIR_PRICE = 250


def bot_orders(view: View, seat: str, chance: Random) -> list[str]:
    """Plan freely, then strike out whatever a rehearsal shows cannot be done."""
    if not view.gives_orders(seat):
        return []
    lines = [Line(n, order) for n, order in enumerate(_Planner(view, seat, chance).plan())]
    scenes = rehearse(view, seat, lines).scenes
    possible = {o.line for scene in scenes for o in scene.outcomes if o.fate is not Fate.SKIPPED}
    return [str(line.order) for line in lines if line.number in possible]


class _Planner:
    def __init__(self, view: View, seat: str, chance: Random):
        self.view, self.seat, self.chance = view, seat, chance
        self.board, self.power = view.board, view.powers[seat]
        self.closed = view.closed_to(seat)
        self.garrisons = sorted(zone for zone in self.power.armies if zone in self.board.land)

    def sometimes(self, percent: int) -> bool:
        return self.chance.randrange(100) < percent

    def plan(self) -> list[Order]:
        stages = (self.sell(), self.attack(), self.build(), self.move(), self.buy())
        wanted = [orders for stage in stages if (orders := list(stage))]
        while len(wanted) > self.view.figures.stages_a_turn:
            wanted.pop(self.chance.randrange(len(wanted)))
        return [*self.housekeeping(), *(order for orders in wanted for order in orders)]

    def housekeeping(self) -> Iterator[Order]:
        view, power = self.view, self.power
        if power.cash < 2 * upkeep.bill(view, power):
            yield Borrow(view.figures.loan_step)
        elif power.loans and power.cash > 4 * view.figures.loan_step:
            yield Repay(view.figures.loan_step)
        if self.sometimes(15):
            coast = self.chance.sample(self.garrisons, min(2, len(self.garrisons)))
            support = tuple(Support(place) for place in coast)
            yield Defend(DEFAULT, Stance(support=support, join=self.sometimes(50)))
        for number in sorted(power.carriers):
            if self.sometimes(10):
                answer = "fight" if power.sets else self.chance.choice(("surrender", "unpaid"))
                yield Defend(f"carrier {number}", Stance(answer, join=True))
            if self.sometimes(3):
                yield Reveal(number)
        if view.turn > view.options.detente_turn // 2 and self.seat in ending.result(view).winners:
            yield ending.Vote()

    def sell(self) -> Iterator[Order]:
        for resource in RESOURCES:
            spare = self.power.stores[resource] - _RESERVE
            # If every bot sold at once, the price would be gone before most had their go.
            if spare > 0 and self.view.prices[resource] >= _FAIR_PRICE and self.sometimes(40):
                yield Sell(min(spare, 3), resource, _FAIR_PRICE // 5)

    def buy(self) -> Iterator[Order]:
        stores = self.power.stores
        if self.power.cash > 5000 and self.sometimes(30):
            yield Prospect(min(RESOURCES, key=stores.__getitem__), 800)
            return
        for resource in RESOURCES:
            cheap = self.view.prices[resource] < _FAIR_PRICE
            if stores[resource] < (10 if cheap else 2):
                yield Buy(3, resource, max(2 * self.view.prices[resource], _FAIR_PRICE))

    def build(self) -> Iterator[Order]:
        view, seat, power = self.view, self.seat, self.power
        seas = [sea for sea in sorted(yards(view, seat)) if not hindrance(view, seat, sea)]
        ready = not still_needed(view, seat) and free_numbers(view, seat)
        if seas and ready and power.cash > 2 * view.figures.carrier_price:
            yield BuildCarriers(1, self.chance.choice(seas), "")
        if seas and sum(power.navies.values()) < 5 and power.cash > 1000:
            yield BuildUnits(self.chance.randint(1, 3), "navy", self.chance.choice(seas))
        places = sorted(barracks(view, seat))
        if places and power.cash > 1500 and power.units < 40 and self.sometimes(70):
            front = [p for p in places if self.closed.intersection(self.board.zones[p].borders)]
            yield BuildUnits(
                self.chance.choice((3, 6)), "army", self.chance.choice(front or places)
            )
        if "nuke" not in power.first_built and power.cash > 3000:
            yield Research("nuke", 2400)
        elif power.cash > 9000 and self.sometimes(30):
            known = "lstar" in power.first_built
            yield BuildWeapons(1, "lstar") if known else Research("lstar", 2000)

    def strength(self, zone: str) -> int:
        """What the other powers show in a zone, in fire power."""
        rivals = [self.view.powers[seat] for seat in self.view.rivals_in(zone, self.seat)]
        return sum(
            power.navies.get(zone, power.armies.get(zone, 0))
            + len(power.carriers_showing(zone)) * self.view.options.carrier_fire_power
            for power in rivals
        )

    def attack(self) -> Iterator[Order]:
        for start in self.garrisons:
            armies = self.power.armies[start]
            weak = [z for z in within_reach(self.board, start) if 0 < self.strength(z) < armies - 1]
            if weak:
                zone = self.chance.choice(weak)
                yield Attack(zone, start, (("army", armies),), (), occupy=armies // 2, repeat=2)
        for sea, navies in sorted(self.power.navies.items()):
            reach = within_reach(self.board, sea)
            if weak := [
                z for z in reach if z in self.board.seas and 0 < self.strength(z) <= navies
            ]:
                yield Attack(self.chance.choice(weak), sea, (("navy", navies),), (), occupy=navies)
            elif self.power.sets > _RESERVE and self.suspects_carriers() and self.sometimes(40):
                yield Attack(sea, sea, (("navy", navies),), (), target=Target("carrier"))
        for number, carrier in sorted(self.power.carriers.items()):
            sea = self.cruise(carrier.at, 2)
            guns = self.view.options.carrier_fire_power
            if weak := [z for z in within_reach(self.board, sea) if 0 < self.strength(z) <= guns]:
                yield MoveCarrier(number, sea, (), before_attack=True)
                yield Attack(self.chance.choice(weak), sea, (), (number,))

    def suspects_carriers(self) -> bool:
        powers = self.view.powers.values()
        return any(ship.sea is None for power in powers for ship in power.carriers.values())

    def cruise(self, sea: str, steps: int) -> str:
        for _ in range(steps):
            borders = self.board.zones[sea].borders
            onward = [
                zone for zone in borders if zone in self.board.seas and zone not in self.closed
            ]
            sea = self.chance.choice(onward or [sea])
        return sea

    def move(self) -> Iterator[Order]:
        for number, carrier in sorted(self.power.carriers.items()):
            if self.sometimes(70):
                yield MoveCarrier(number, self.cruise(carrier.at, 3), (), before_attack=False)
            else:
                yield from self.ferry(number, carrier.at, carrier.cargo.get("army", 0))
        for sea, navies in sorted(self.power.navies.items()):
            if self.sometimes(30):
                yield from self.ferry(sea, sea, self.power.armies.get(sea, 0))
                yield Sail(navies, sea, self.cruise(sea, 1), (), None)
        for start in self.garrisons:
            spare = self.power.armies[start] - 1
            if spare and self.sometimes(50):
                yield from self.advance(start, min(spare, _RESERVE))

    def ferry(self, ship: Ship, sea: str, aboard: int) -> Iterator[Order]:
        coast = [place for place in self.board.coast(sea) if place not in self.closed]
        if aboard and coast:
            yield Land(aboard, ship, self.chance.choice(coast))
        elif crowded := [place for place in coast if self.power.armies.get(place, 0) > 2]:
            yield Embark(2, self.chance.choice(crowded), ship)

    def advance(self, start: str, armies: int) -> Iterator[Order]:
        """Towards the nearest rival army; by air if no land leads there."""
        land = self.board.land
        for goal in sorted(self.closed & land, key=lambda place: self.chance.random())[:3]:
            route = self.board.route(start, goal, land.__contains__) or []
            if 1 < len(route) <= 4:
                yield March(armies, start, route[0], ())
                return
        empty = sorted(land - self.closed - self.power.armies.keys())
        if empty and self.power.stores["oil"] > 2 * _RESERVE:
            yield Airlift(1, start, self.chance.choice(empty))
