"""B12: blockade and siege."""

from pbem.rules.carriers.core.state import State


def is_blockaded(state: State, seat: str, sea: str) -> bool:
    """Another power shows in the sea, and has not given this one passage."""
    for other, power in state.powers.items():
        if other != seat and power.shows_in(sea) and not (power.neutral or seat in power.passage):
            return True
    return False


def can_deliver(state: State, seat: str, territory: str) -> bool:
    """A company away from home needs free land to its owner's home or to an open port."""
    board = state.board
    home = board.powers[seat].home
    if territory in board.seas:
        return not is_blockaded(state, seat, territory)
    reached, frontier = {territory}, [territory]
    while frontier:
        here = frontier.pop()
        if state.is_foreign(here, seat):
            continue
        zone = board.zones[here]
        if here in home or any(not is_blockaded(state, seat, sea) for sea in zone.ports):
            return True
        onward = [place for place in zone.borders if place in board.land and place not in reached]
        reached.update(onward)
        frontier += onward
    return False


def under_siege(state: State, seat: str) -> bool:
    """It has home ports left, and every one is blockaded."""
    board, has_ports = state.board, False
    for place in board.powers[seat].home:
        if (ports := board.zones[place].ports) and not state.is_lost(place, seat):
            if not all(is_blockaded(state, seat, sea) for sea in ports):
                return False
            has_ports = True
    return has_ports
