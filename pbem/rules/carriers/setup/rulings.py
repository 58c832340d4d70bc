"""A referee's correction to the position, which must leave the carriers' tracks auditable."""

from pbem.kit import Json, Refused, Table, changes_touch, with_changes
from pbem.rules.carriers.core.state import State, Track
from pbem.rules.carriers.setup.position import read_position, write_position
from pbem.rules.carriers.turn.pace import is_mid_turn


def amended(state: State, changes: Json, *, public: bool = False) -> State:
    """A carrier that a ruling places or moves gets a new hull, so no track has a jump in it."""
    if changes_touch(changes, "turn"):
        raise Refused("a ruling cannot change the game's calendar. That takes a rollback.")
    if state.options.pace == "stage" and changes_touch(changes, "stage"):
        raise Refused("a ruling cannot change the stage that is open. That takes a rollback.")
    position = Table(with_changes(write_position(state), changes))
    new = read_position(state.options, state.seats, position, public=public)
    if is_mid_turn(state):
        _check_fleets_alike(state, new, changes)
    new.hulls = state.hulls
    # Every open track ends with the last turn, unless its carrier turns out to sail on.
    new.tracks = {hull: Track(t.first, t.until(state.turn - 1)) for hull, t in state.tracks.items()}
    for seat, power in new.powers.items():
        for number, carrier in sorted(power.carriers.items()):
            old = state.powers[seat].carriers.get(number)
            if old is None or changes_touch(changes, f"powers.{seat}.carriers.{number}.sea"):
                carrier.hull = new.hulls + 1
                new.launch(seat, number, carrier)
            else:
                carrier.hull, new.tracks[old.hull].last = old.hull, None
                carrier.last_seen, carrier.legs = (
                    old.last_seen if carrier.hidden else None,
                    old.legs,
                )
    return new


def _check_fleets_alike(old: State, new: State, changes: Json) -> None:
    """A route is sealed for a whole game turn, so none can begin or end between its stages."""
    for seat, power in new.powers.items():
        before = {n: ship.hidden for n, ship in old.powers[seat].carriers.items()}
        moved = any(changes_touch(changes, f"powers.{seat}.carriers.{n}.sea") for n in before)
        if moved or before != {n: ship.hidden for n, ship in power.carriers.items()}:
            raise Refused("carriers can be ruled on only before the first stage of a game turn.")
