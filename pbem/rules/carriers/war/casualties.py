"""Units that are destroyed outside a battle, and cargo that goes down with its ship."""

from collections.abc import Sequence

from pbem.rules.carriers.core.play import Event, Play, event
from pbem.rules.carriers.core.state import State
from pbem.rules.carriers.core.units import Group


@event("units_destroyed")
class UnitsDestroyed(Event):
    seat: str
    zone: str
    cause: str
    units: tuple[Group, ...]

    def apply(self, state: State) -> None:
        for group in self.units:
            state.powers[self.seat].remove(group)


def drowned(state: State, seat: str, destroyed: Sequence[Group]) -> int:
    """B7 D: cargo sinks with its ship, so the armies left over are those with no berth."""
    power = state.powers[seat]
    for navies in destroyed:
        if navies.kind == "navy":
            sea = navies.zone
            dead = sum(g.count for g in destroyed if (g.kind, g.zone, g.number) == ("army", sea, 0))
            berths = (power.navies[sea] - navies.count) * state.figures.armies_per_navy
            return max(power.armies.get(sea, 0) - dead - berths, 0)
    return 0


def destroy(play: Play, seat: str, cause: str, units: Sequence[Group]) -> None:
    """Units of one zone, and no carrier among them."""
    lost = [group for group in units if group.count]
    if aboard := drowned(play.state, seat, lost):
        lost.append(Group("army", aboard, lost[0].zone))
    if lost:
        play.emit(UnitsDestroyed(seat, lost[0].zone, cause, tuple(lost)))
