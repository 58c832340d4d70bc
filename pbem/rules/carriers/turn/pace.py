"""B2 with `pace = "stage"`: play stops before each stage for which some power can still bid."""

from pbem.rules.carriers.core.play import Event, Play, event
from pbem.rules.carriers.core.state import BID_STAGES, STAGES, State


@event("paused")
class Paused(Event):
    stage: str  # The one that the next deadline is for.
    bids: dict[str, tuple[str, ...]]

    def apply(self, state: State) -> None:
        state.stage = self.stage
        for seat, stages in self.bids.items():
            state.powers[seat].bids = list(stages)


@event("remembered")
class Remembered(Event):
    """A power's votes, and what its later conditions may ask about."""

    seat: str
    this_turn: dict[str, int]

    def apply(self, state: State) -> None:
        state.powers[self.seat].this_turn = dict(self.this_turn)


def by_stage(state: State) -> bool:
    return state.options.pace == "stage"


def is_mid_turn(state: State) -> bool:
    return by_stage(state) and state.stage != STAGES[0]


def due(state: State) -> tuple[str, ...]:
    """Whoever gives orders and has a bid left. The others may still send standing orders."""
    seats = [seat for seat in state.powers if state.gives_orders(seat)]
    most = state.figures.stages_a_turn
    able = [seat for seat in seats if len(state.powers[seat].bids) < most]
    return tuple(able or seats)


def pauses_before(play: Play, stage: str) -> bool:
    state = play.state
    if not by_stage(state) or stage == state.stage or stage not in BID_STAGES:
        return False
    if stage == "attack" and state.turn == 1:
        return False
    most = play.figures.stages_a_turn
    return any(state.gives_orders(seat) and len(bids) < most for seat, bids in play.bids.items())


def pause(play: Play, stage: str) -> None:
    seats = play.state.seats
    for seat in seats:
        own = {what: n for (whose, what), n in sorted(play.tally.items()) if whose == seat and n}
        play.emit(Remembered(seat, own), (seat,))
    play.emit(Paused(stage, {seat: tuple(play.bids[seat]) for seat in seats}))
