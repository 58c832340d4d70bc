"""C8 to C10: fire power, the edge, and what a total of kill points destroys."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbem.rules.carriers.options import Figures, Options
from pbem.rules.carriers.state import Target
from pbem.text import listed, plural


@dataclass(frozen=True, slots=True)
class Group:
    """Units of one kind in one zone. A carrier is a group of its own."""

    kind: str
    count: int
    zone: str
    number: int = 0

    def __str__(self) -> str:
        return f"carrier {self.number}" if self.number else plural(self.count, self.kind)


def described(force: Sequence[Group]) -> str:
    return listed(force) or "nothing"


def fire_power(force: Sequence[Group], options: Options) -> int:
    """C8: an army 1, a navy 1, a carrier 6."""
    ratings = {
        "army": options.figures.army_fire_power,
        "navy": options.figures.navy_fire_power,
        "carrier": options.carrier_fire_power,
    }
    return sum(ratings[group.kind] * group.count for group in force)


def edge_points(own: int, enemy: int, figures: Figures) -> int:
    """C9: one point for every full three of fire power in hand."""
    return max(own - enemy, 0) // figures.fire_power_per_edge_point


def kill_points(kind: str, figures: Figures) -> int:
    """C10: an army or navy takes 3 points, a carrier 10."""
    points = {
        "army": figures.army_kill_points,
        "navy": figures.navy_kill_points,
        "carrier": figures.carrier_kill_points,
    }
    return points[kind]


def _cheapest_first(force: Sequence[Group], figures: Figures, favoured: str = "") -> list[Group]:
    """C10: among equals, the primary's kind, navies, armies; then by number and territory."""
    return sorted(
        force,
        key=lambda group: (
            kill_points(group.kind, figures),
            group.kind != favoured,
            group.kind != "navy",
            group.kind != "army",
            group.number,
            group.zone,
        ),
    )


def primary_target(force: Sequence[Group], named: Target | None, figures: Figures) -> Group:
    """C10: the unit named; or if none is, or none of its kind is there, the cheapest."""
    groups = _cheapest_first(force, figures)
    of_kind = [group for group in groups if named and group.kind == named.kind]
    exact = [group for group in of_kind if named and group.number == named.number]
    return (exact or of_kind or groups)[0]


def kills(points: int, force: Sequence[Group], primary: Group, figures: Figures) -> list[Group]:
    """C10: nothing, unless the primary target falls; then whatever the points left can destroy."""
    points -= kill_points(primary.kind, figures)
    if points < 0:
        return []
    destroyed = {primary: 1}
    for group in _cheapest_first(force, figures, primary.kind):
        each = kill_points(group.kind, figures)
        more = min(group.count - destroyed.get(group, 0), points // each)
        if more:
            destroyed[group] = destroyed.get(group, 0) + more
            points -= more * each
    return [replace(group, count=count) for group, count in destroyed.items()]
