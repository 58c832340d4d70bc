"""A referee's correction to the position, which must leave the carriers' tracks auditable."""

from pbem.errors import Refused
from pbem.proof.encoding import Json
from pbem.rules.carriers.position import read_position, write_position
from pbem.rules.carriers.state import State, Track
from pbem.rules.paths import patched, touches
from pbem.tables import Table


def amended(state: State, changes: Json, *, public: bool = False) -> State:
    """A carrier that a ruling places or moves gets a new hull, so no track has a jump in it."""
    if touches(changes, "turn"):
        raise Refused("a ruling cannot change the game's calendar. That takes a rollback.")
    position = Table(patched(write_position(state), changes))
    new = read_position(state.options, list(state.powers), position, public=public)
    new.hulls = state.hulls
    # Every open track ends with the last turn, unless its carrier turns out to sail on.
    new.tracks = {hull: Track(t.first, t.until(state.turn - 1)) for hull, t in state.tracks.items()}
    for seat, power in new.powers.items():
        for number, carrier in sorted(power.carriers.items()):
            old = state.powers[seat].carriers.get(number)
            if old is None or touches(changes, f"powers.{seat}.carriers.{number}.sea"):
                carrier.hull = new.hulls + 1
                new.launch(seat, number, carrier)
            else:
                carrier.hull, new.tracks[old.hull].last = old.hull, None
                carrier.last_seen = old.last_seen if carrier.hidden else None
    return new
