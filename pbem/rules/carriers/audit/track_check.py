"""C5 and C6 for an auditor: is an opened track legal, and does it fit what everyone saw?"""

from itertools import pairwise

from msgspec import Struct, field

from pbem.kit import Refused
from pbem.rules.carriers.core.state import STAGES, Leg, State
from pbem.rules.carriers.movement.carrier_moves import seas_entered
from pbem.rules.carriers.movement.tracks import Route

START = "start"
MOMENTS = (START, *STAGES)


class Voyage(Struct):
    """One hull in one turn: what the public log showed of it, and what has been opened."""

    name: str
    turn: int
    sightings: list[tuple[str, str]] = field(default_factory=list)  # (moment, sea)
    closed: dict[str, set[str]] = field(default_factory=dict)  # For each stage bid for.
    barred: dict[str, set[str]] = field(default_factory=dict)  # Of those, with no passage.
    fought_in: set[str] = field(default_factory=set)
    sealed: set[str] = field(default_factory=set)
    opened: set[str] = field(default_factory=set)
    must_open: set[str] = field(default_factory=set)
    route: Route | None = None
    position: str | None = None

    def refuse(self, problem: str) -> Refused:
        return Refused(f"the track of {self.name} in game turn {self.turn} {problem}")


def place_at(route: Route, moment: str) -> str:
    """Where a route has the carrier once the moves up to `moment` are made."""
    sea, now = route.start, MOMENTS.index(moment)
    for leg in route.legs:
        if MOMENTS.index(leg.stage) <= now:
            back = leg.returned and moment != leg.stage
            sea = leg.start if back else leg.seas[-1]
    return sea


def check_route(state: State, voyage: Voyage, route: Route, *, so_far: bool = False) -> None:
    """`so_far` is for a turn still being played, in which a raid may yet be accounted for."""
    sea = route.start
    for place, leg in enumerate(route.legs):
        if leg.start != sea or not leg.seas:
            raise voyage.refuse(f"jumps from {sea} to {leg.start}.")
        later = [other.stage for other in route.legs[place + 1 :]]
        if leg.stage == "move" and "attack" in later:
            raise voyage.refuse("has its stages out of order.")
        _check_leg(state, voyage, leg, leg.stage == "attack" and "attack" not in later, so_far)
        if (entered := seas_entered(state, route.legs, leg.stage)) > state.figures.carrier_range:
            raise voyage.refuse(f"enters {entered} seas, more than a carrier may (C5).")
        sea = leg.start if leg.returned else leg.seas[-1]
    for moment, seen in voyage.sightings:
        if (claimed := place_at(route, moment)) != seen:
            raise voyage.refuse(f"has it in {claimed} when everyone saw it in {seen}.")


def _check_leg(state: State, voyage: Voyage, leg: Leg, may_raid: bool, so_far: bool) -> None:
    board = state.board
    for here, there in pairwise((leg.start, *leg.seas)):
        if here not in board.seas or there not in board.seas or not board.touches(here, there):
            raise voyage.refuse(f"goes from {here} to {there}, which are not adjacent seas.")
    if leg.stage not in voyage.closed:
        raise voyage.refuse(f"moves in the {leg.stage} stage with no bid for it (C5).")
    if leg.returned and not may_raid:
        raise voyage.refuse("turns back from a move that was no attack (C5).")
    raid = may_raid and (so_far or leg.returned or leg.seas[-1] in voyage.fought_in)
    for sea in leg.seas[:-1] if raid else leg.seas:
        if sea in (voyage.closed if sea == leg.seas[-1] and not raid else voyage.barred)[leg.stage]:
            raise voyage.refuse(f"enters {sea}, which another power held (C5).")


def check_joins(before: Voyage | None, voyage: Voyage) -> None:
    """A route ends at its turn's position, and begins at the position of the turn before."""
    if voyage.route is None:
        return
    end = place_at(voyage.route, MOMENTS[-1])
    if voyage.position not in (None, end):
        raise voyage.refuse(f"ends in {end}, but its sealed position is {voyage.position}.")
    if before and before.position not in (None, voyage.route.start):
        raise voyage.refuse(
            f"starts in {voyage.route.start}, but it ended the turn before in {before.position}."
        )


def check_reappearance(state: State, voyage: Voyage, last: str, turns: int, sea: str) -> None:
    """Even with its track still sealed, a carrier cannot turn up farther off than it can steam."""
    moves = 1 if state.options.carrier_range_per == "turn" else 2
    route = state.board.route(last, sea, state.board.seas.__contains__)
    if route is None or len(route) > turns * moves * state.figures.carrier_range:
        raise voyage.refuse(f"cannot have brought it from {last} to {sea} in the time (C5).")
