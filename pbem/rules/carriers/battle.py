"""B7 steps A to D, with C11's coastal support and C12's surrender."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbem.rules.carriers import conquest, prizes, tracks
from pbem.rules.carriers.gunnery import (
    Group,
    described,
    edge_points,
    fire_power,
    kill_points,
    kills,
    primary_target,
)
from pbem.rules.carriers.play import Event, Play, event
from pbem.rules.carriers.stances import stance_for
from pbem.rules.carriers.state import Power, Stance, State, Support, Target, add, sets
from pbem.rules.contract import Throw


@dataclass(frozen=True, slots=True)
class Muster:
    """Steps A and B for one side: who fights, and what is spent."""

    seat: str
    force: tuple[Group, ...]
    sets: int
    basic_dice: int
    target: Target | None
    support: tuple[Group, ...] = ()

    @property
    def units(self) -> tuple[Group, ...]:
        return self.force + self.support


@dataclass(frozen=True, slots=True)
class Side:
    """One side of a battle, worked through so that a reader can check every figure."""

    seat: str
    force: tuple[Group, ...]
    support: tuple[Group, ...]
    sets: int
    fire_power: int
    dice: dict[str, int]  # By reason: "basic", "fire power", "L-stars".
    throw: Throw
    edge: int
    points: int
    target: str
    target_points: int
    kills: tuple[Group, ...]
    drowned: int = 0  # Enemy armies that went down with the navies killed.


@event("battle")
class Battle(Event):
    zone: str
    attacker: Side
    defender: Side

    def apply(self, state: State) -> None:
        for side, enemy in (self.attacker, self.defender), (self.defender, self.attacker):
            state.powers[side.seat].pay(sets(side.sets))
            hit = state.powers[enemy.seat]
            for group in side.kills:  # Each carrier sunk has an event of its own.
                if group.kind == "army":
                    add(hit.armies, group.zone, -group.count)
                elif group.kind == "navy":
                    add(hit.navies, group.zone, -group.count)
                    add(hit.armies, group.zone, -side.drowned)


@event("surrendered")
class Surrendered(Event):
    seat: str
    captor: str
    zone: str
    force: tuple[Group, ...]
    against: tuple[Group, ...]
    sets: int

    def apply(self, state: State) -> None:
        loser, captor = state.powers[self.seat], state.powers[self.captor]
        captor.pay(sets(self.sets))
        for theirs, ours in (loser.armies, captor.armies), (loser.navies, captor.navies):
            count = theirs.pop(self.zone, 0)
            if captor.stands:  # C13: a fallen power has only its carriers, so these disband.
                add(ours, self.zone, count)


@dataclass(frozen=True, slots=True)
class Aftermath:
    odds: str
    luck: str
    losses: Sequence[Group] = ()  # The attacker's.


def fight(
    play: Play, zone: str, attack: Muster, support: Sequence[Support], defender: str
) -> Aftermath:
    force = _defenders(play, defender, zone)
    stance = stance_for(play.state.powers[defender], zone, _carriers(force))
    if stance.answer == "surrender":
        return _surrender(play, zone, attack, defender, force)
    defence = _defence(play, defender, force, stance)
    if zone in play.board.light_seas:
        if _carriers(attack.force + force):
            attack = _supported(play, attack, zone, support)
        if _carriers(attack.force):
            defence = _supported(play, defence, zone, stance.support)
    ours = _fire(play, attack, defence, f"{attack.seat} attacks {zone}")
    theirs = _fire(play, defence, attack, f"{defender} defends {zone}")
    play.emit(Battle(zone, ours, theirs))
    for side, enemy in (ours, theirs), (theirs, ours):
        for number in _carriers(side.kills):
            tracks.lose(play, enemy.seat, number, "sunk")
    return Aftermath(
        f"Against {defender}, fire power {ours.fire_power} to {theirs.fire_power}.",
        f"You destroyed {described(ours.kills)} and lost {described(theirs.kills)}.",
        theirs.kills,
    )


def _carriers(force: Sequence[Group]) -> list[int]:
    return sorted(group.number for group in force if group.kind == "carrier")


def _defenders(play: Play, seat: str, zone: str) -> tuple[Group, ...]:
    """B7 A: all that the power has there, but for cargo and carriers that stay hidden (C7)."""
    power = play.state.powers[seat]
    if zone in play.board.land:
        return (Group("army", power.armies[zone], zone),)
    for number, carrier in sorted(power.carriers.items()):
        if carrier.sea == zone and stance_for(power, zone, [number]).join:
            tracks.reveal(play, seat, number, "join")
    navies = [Group("navy", power.navies[zone], zone)] if zone in power.navies else []
    return (*navies, *(Group("carrier", 1, zone, n) for n in power.carriers_showing(zone)))


def _defence(play: Play, seat: str, force: tuple[Group, ...], stance: Stance) -> Muster:
    """B7 B and C: the defender spends a set if it has one and will, or rolls a die fewer."""
    pays = stance.answer != "unpaid" and play.state.powers[seat].sets > 0
    dice = play.figures.defender_dice if pays else play.figures.unpaid_defender_dice
    return Muster(seat, force, int(pays), dice, stance.target)


def _supported(play: Play, side: Muster, sea: str, named: Sequence[Support]) -> Muster:
    """C11: a set for each territory on the sea, as far as the sets go, first named first."""
    power = play.state.powers[side.seat]
    engaged = {group.zone: group.count for group in side.force if group.kind == "army"}
    groups: dict[str, Group] = {}
    for support in named:
        place = support.territory
        spare = power.armies.get(place, 0) - engaged.get(place, 0)
        if spare and place in play.board.coast(sea) and place not in groups:
            groups[place] = Group("army", min(spare, support.armies or spare), place)
    paid = tuple(groups.values())[: power.sets - side.sets]
    return replace(side, support=paid, sets=side.sets + len(paid))


def merged(units: Sequence[Group]) -> list[Group]:
    """Armies that attack from a territory and armies that support from it are one target."""
    counts: dict[Group, int] = {}
    for group in units:
        key = replace(group, count=0)
        counts[key] = counts.get(key, 0) + group.count
    return [replace(key, count=count) for key, count in counts.items()]


def _fire(play: Play, side: Muster, enemy: Muster, purpose: str) -> Side:
    """B7 C and D. Nothing is removed yet, since losses fall together."""
    state, figures = play.state, play.figures
    ours, theirs = state.powers[side.seat], state.powers[enemy.seat]
    own, opposed = (fire_power(muster.units, state.options) for muster in (side, enemy))
    dice = {"basic": side.basic_dice}
    add(dice, "fire power", int(own > opposed))
    add(dice, "L-stars", int(ours.stores["lstars"] > theirs.stores["lstars"]))
    throw = play.ctx.roll(purpose, dice=sum(dice.values()), seat=side.seat)
    edge = edge_points(own, opposed, figures)
    targets = merged(enemy.units)
    primary = primary_target(targets, side.target, figures)
    destroyed = kills(sum(throw.faces) + edge, targets, primary, figures)
    return Side(
        seat=side.seat,
        force=side.force,
        support=side.support,
        sets=side.sets,
        fire_power=own,
        dice=dice,
        throw=throw,
        edge=edge,
        points=sum(throw.faces) + edge,
        target=str(Target(primary.kind, primary.number)),
        target_points=kill_points(primary.kind, figures),
        kills=tuple(destroyed),
        drowned=_drowned(theirs, destroyed, figures.armies_per_navy),
    )


def _drowned(power: Power, destroyed: Sequence[Group], berths: int) -> int:
    """B7 D: cargo sinks with its ship, so the armies left over are those with no berth."""
    return sum(
        max(power.armies.get(group.zone, 0) - (power.navies[group.zone] - group.count) * berths, 0)
        for group in destroyed
        if group.kind == "navy"
    )


def _surrender(
    play: Play, zone: str, attack: Muster, defender: str, force: tuple[Group, ...]
) -> Aftermath:
    play.emit(Surrendered(defender, attack.seat, zone, force, attack.force, attack.sets))
    luck = "It surrendered."
    for number in _carriers(force):
        taken = prizes.board_carrier(play, attack.seat, defender, number)
        luck += f" Its carrier {number} was {'captured' if taken else 'scuttled'}."
    if zone in play.board.land and play.state.powers[attack.seat].stands:
        conquest.arrive(play, attack.seat, zone)
    return Aftermath(f"Against {defender}.", luck)
