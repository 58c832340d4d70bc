"""A referee's correction to the public position. It leaves the hands and the deck alone."""

import copy

from pbem.kit import Json, Refused, Table, changes_touch, with_changes
from pbem.rules.fleets.core.state import State
from pbem.rules.fleets.core.view import view_of
from pbem.rules.fleets.setup.position import read_position, write_position

_FIXED = ("round", "order", "result", "turn.seat", "turn.step", "turn.asked")


def amended(state: State, changes: Json) -> State:
    if state.turn is None:
        raise Refused("there is no position to correct until the ships are dealt.")
    if any(changes_touch(changes, path) for path in _FIXED):
        raise Refused("a ruling cannot change whose turn it is. That takes a rollback.")
    public = write_position(view_of(state, None))
    del public["deck_size"]  # It and the points follow from the rest.
    for force in public["forces"].values():
        del force["points"]
    new = read_position(
        state.options, state.seats, Table(with_changes(public, changes)), public=True
    )
    same_hands = all(new.forces[seat].held == state.forces[seat].held for seat in state.seats)
    if not (same_hands and new.unseen() == state.unseen()):
        raise Refused(
            "a ruling is public, so it cannot change a hand or the deck. It may move a card "
            "between `laid` and `discards`."
        )
    new.hands, new.deck = copy.deepcopy(state.hands), state.deck
    return new
