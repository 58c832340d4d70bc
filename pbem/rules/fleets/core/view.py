"""What one seat, or the public, may know. Each field is named here or it is not shown."""

from pbem.rules.fleets.core.state import Force, Hand, Pile, State, Turn, Vessel


class View(State):
    """Shaped like the state, so that the rules can rehearse a seat's orders on it."""

    seat: str | None = None


def view_of(state: State, seat: str | None) -> View:
    own = state.hands.get(seat or "")
    return View(
        seat=seat,
        options=state.options,
        seats=state.seats,
        forces={name: _force(force) for name, force in state.forces.items()},
        # What is left in a pile follows from what has come out of it, and has no order.
        piles={n: Pile(pile.top, pile.rest, pile.under) for n, pile in state.piles.items()},
        deck_size=state.deck_size,
        discards=state.discards,
        round=state.round,
        turn=_turn(state.turn) if state.turn else None,
        result=state.result,
        hands={seat: Hand(own.cards, own.stances, own.discarding)} if seat and own else {},
    )


def _force(force: Force) -> Force:
    return Force(
        ships={n: Vessel(v.row, v.damage, v.active, v.on_fire) for n, v in force.ships.items()},
        held=force.held,
        laid=force.laid,
        sunk=force.sunk,
        signals_down=force.signals_down,
    )


def _turn(turn: Turn) -> Turn:
    return Turn(
        seat=turn.seat,
        fog=turn.fog,
        actions=turn.actions,
        step=turn.step,
        last_pile=turn.last_pile,
        fired=turn.fired,
        attacks=turn.attacks,
        escorted=turn.escorted,
        asked=turn.asked,
        pause_after=turn.pause_after,
    )
