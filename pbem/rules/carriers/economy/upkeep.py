"""B3 and B4: pay, then produce."""

from collections import Counter

from pbem.rules.carriers.core.board import RESOURCES, Company
from pbem.rules.carriers.core.play import Event, Play, event
from pbem.rules.carriers.core.state import Power, State, add
from pbem.rules.carriers.core.units import SHIPS, Group
from pbem.rules.carriers.economy import blockade
from pbem.rules.carriers.movement import tracks


@event("paid")
class Paid(Event):
    seat: str
    interest: int
    forces: int
    companies: int
    idle: tuple[Company, ...]

    def apply(self, state: State) -> None:
        state.powers[self.seat].cash -= self.interest + self.forces + self.companies


@event("disbanded")
class Disbanded(Event):
    sparse = ("others",)
    seat: str
    armies: dict[str, int]
    navies: dict[str, int]
    cargo: dict[int, int]  # Carrier number -> armies.
    others: tuple[Group, ...] = ()

    def apply(self, state: State) -> None:
        power = state.powers[self.seat]
        for held, gone in (power.armies, self.armies), (power.navies, self.navies):
            for zone, count in gone.items():
                add(held, zone, -count)
        for number, count in self.cargo.items():
            add(power.carriers[number].cargo, "army", -count)
        for group in self.others:
            power.remove(group)


@event("bankrupt")
class Bankrupt(Event):
    seat: str
    interest: int

    def apply(self, state: State) -> None:
        state.powers[self.seat].fall(state.turn)


@event("produced")
class Produced(Event):
    seat: str
    gained: dict[str, int]
    spoiled: dict[str, int]
    cut_off: tuple[Company, ...]

    def apply(self, state: State) -> None:
        for resource, amount in self.gained.items():
            state.powers[self.seat].stores[resource] += amount


def interest(state: State, power: Power) -> int:
    return power.loans * state.figures.interest_percent // 100


def bill(state: State, power: Power) -> int:
    """What it costs to pay for everything."""
    forces = (power.units + len(power.carriers)) * state.figures.unit_pay
    return interest(state, power) + forces + len(power.companies) * state.figures.company_pay


class _Purse:
    def __init__(self, cash: int):
        self.cash = cash

    def pays(self, count: int, each: int) -> int:
        paid = min(count, self.cash // each) if each else count
        self.cash -= paid * each
        return paid


def pay(play: Play, seat: str) -> tuple[Company, ...]:
    """B3: interest, carriers, one unit in each zone, other units, companies. Returns the idle."""
    power, figures = play.state.powers[seat], play.figures
    owed = interest(play.state, power)
    if power.cash < owed:
        play.emit(Bankrupt(seat, owed))
        for number in sorted(power.carriers):
            tracks.lose(play, seat, number, "bankrupt")
        return ()
    forces = (power.units + len(power.carriers)) * figures.unit_pay
    if power.cash >= owed + forces + (wages := len(power.companies) * figures.company_pay):
        play.emit(Paid(seat, owed, forces, wages, ()))
        return ()
    purse = _Purse(power.cash - owed)
    kept = purse.pays(len(power.carriers), figures.unit_pay)
    for number in sorted(power.carriers)[kept:]:
        tracks.lose(play, seat, number, "unpaid")
    unpaid = _pay_units(play, seat, purse)
    forces = power.cash - owed - purse.cash
    richest_first = sorted(power.companies, key=lambda company: (-company.output, company))
    working = purse.pays(len(richest_first), figures.company_pay)
    idle = tuple(richest_first[working:])
    play.emit(Paid(seat, owed, forces, working * figures.company_pay, idle))
    if unpaid:
        play.emit(_disbanded(seat, unpaid))
    return idle


def _pay_units(play: Play, seat: str, purse: _Purse) -> list[Group]:
    """Returns the unpaid. Cargo is paid last: it needs a paid ship, and has no zone if hidden."""
    power, each = play.state.powers[seat], play.figures.unit_pay
    zones = sorted({zone for _, there in power.stacks() for zone in there})
    groups = [group for zone in zones for group in power.groups_in(zone)]
    cargo = [g for g in groups if g.zone in play.board.seas and g.kind not in SHIPS]
    garrisons = [group for group in groups if group not in cargo]
    for number, carrier in sorted(power.carriers.items()):
        cargo += [Group(kind, count, "", number) for kind, count in sorted(carrier.cargo.items())]
    paid: Counter[Group] = Counter()
    for zone in zones:
        paid[next(group for group in garrisons if group.zone == zone)] = purse.pays(1, each)
    for group in garrisons + cargo:
        paid[group] += purse.pays(group.count - paid[group], each)
    return [g.of(g.count - paid[g]) for g in garrisons + cargo if paid[g] < g.count]


def _disbanded(seat: str, unpaid: list[Group]) -> Disbanded:
    return Disbanded(
        seat,
        armies={g.zone: g.count for g in unpaid if g.kind == "army" and not g.number},
        navies={g.zone: g.count for g in unpaid if g.kind == "navy"},
        cargo={g.number: g.count for g in unpaid if g.kind == "army" and g.number},
        others=tuple(group for group in unpaid if group.kind not in ("army", "navy")),
    )


def produce(play: Play, seat: str, idle: tuple[Company, ...]) -> None:
    """B4: each paid company adds its yield, up to what the power can store."""
    state = play.state
    power = state.powers[seat]
    home, limit = play.board.powers[seat].home, state.store_limit(seat)
    output, cut_off = dict.fromkeys(RESOURCES, 0), []
    for company in power.companies:
        if company in idle:
            continue
        if company.territory in home or blockade.can_deliver(state, seat, company.territory):
            output[company.resource] += company.output
        else:
            cut_off.append(company)
    gained, spoiled = output.copy(), {}
    for resource, amount in output.items():
        if amount and (over := power.stores[resource] + amount - limit) > 0:
            spoiled[resource] = min(over, amount)
            gained[resource] -= spoiled[resource]
    play.emit(Produced(seat, gained, spoiled, tuple(cut_off)))
