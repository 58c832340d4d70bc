"""B2: one game turn, stage by stage."""

from collections.abc import Iterator, Sequence

from pbem.rules.carriers import bids, ending, prizes, steaming, tracks, upkeep
from pbem.rules.carriers.board import Company
from pbem.rules.carriers.play import Event, Impossible, Order, Play, Step, event
from pbem.rules.carriers.state import STAGES, State
from pbem.rules.contract import Line
from pbem.text import listed

_CARRIERS_FIRST = {"attack": Step.BEFORE_ATTACK, "move": Step.BEFORE_MOVE}


@event("turn_ended")
class TurnEnded(Event):
    def apply(self, state: State) -> None:
        state.turn, state.stage = state.turn + 1, STAGES[0]
        for power in state.powers.values():
            for carrier in power.carriers.values():
                carrier.legs = ()


def play_turn(play: Play) -> Iterator[str]:
    """Play the turn, pausing after each part with its name so that a rehearsal can look."""
    state = play.state
    stages = STAGES[STAGES.index(state.stage) :]
    _take_bids(play)
    yield "left out"
    prizes.abandon(play)
    _in_file_order(play, Step.START)
    yield "start"
    idle: dict[str, tuple[Company, ...]] = {}
    for stage in stages:
        if state.result:
            break
        if stage == "pay":
            _in_file_order(play, Step.LOANS)
            idle = {seat: upkeep.pay(play, seat) for seat in state.standing}
            if any(power.fallen_turn == state.turn for power in state.powers.values()):
                ending.supremacy(play)
        elif stage == "produce":
            for seat in state.standing:
                upkeep.produce(play, seat, idle.get(seat, ()))
        else:
            _contest(play, stage)
        yield stage
    _in_file_order(play, Step.END)
    ending.supremacy(play)
    ending.detente(play)
    _skip_the_rest(play)
    tracks.end_turn(play)
    play.emit(TurnEnded())
    yield "end"


def _take_bids(play: Play) -> None:
    most = play.figures.stages_a_turn
    for seat, lines in play.orders.items():
        play.bids[seat] = chosen = bids.bids_of(lines, most)
        for line in lines:
            stage = line.order.stage
            if stage is None or stage in chosen:
                play.waiting[line.order.step, seat].append(line)
            else:
                words = (
                    f"A power plays {most} stages a turn, and your file names {listed(chosen)} "
                    f"before {stage}. Put this line higher, or drop a stage."
                )
                play.skip(seat, line, Impossible("B2", words))


def _contest(play: Play, stage: str) -> None:
    """One of stages 3 to 7: carriers, then the dice, then one order each, round and round."""
    state = play.state
    bidders = [s for s in state.powers if stage in play.bids.get(s, ()) and state.gives_orders(s)]
    if bidders:
        play.emit(bids.StageOpened(stage, tuple(bidders)))
        if stage in _CARRIERS_FIRST:
            _in_file_order(play, _CARRIERS_FIRST[stage])
        playing: Sequence[str] = bids.sequence(play, stage, bidders)
        while playing:
            playing = [seat for seat in playing if _go(play, Step[stage.upper()], seat)]
    if stage == "attack":
        steaming.recall_raiders(play)
    if stage == "move":
        _in_file_order(play, Step.AFTER_MOVE)


def _in_file_order(play: Play, step: Step) -> None:
    for seat in play.orders:
        while _go(play, step, seat):
            pass


def _go(play: Play, step: Step, seat: str) -> bool:
    """Play the power's next possible order, if any. Skipped ones do not use up its go."""
    queue = play.waiting[step, seat]
    while queue and play.state.result is None:
        line = queue.popleft()
        try:
            _check_standing(play.state, seat, line.order)
            done = line.order.play(play, seat)
        except Impossible as why:
            play.skip(seat, line, why)
            continue
        play.report(seat, line, done)
        if done.again:
            queue.appendleft(Line(line.number, done.again))
        return True
    return False


def _check_standing(state: State, seat: str, order: Order) -> None:
    if not (state.powers[seat].stands or (order.open_to_the_fallen and state.gives_orders(seat))):
        raise Impossible("C13", "Your power has fallen, and may only move and fight its carriers.")


def _skip_the_rest(play: Play) -> None:
    """Every line gets an answer, even one whose moment never came."""
    state = play.state
    for seat in play.orders:
        if not state.gives_orders(seat):
            why = Impossible("B13", "Your power is out of the game.")
        elif state.result and state.result.ending == "supremacy":
            why = Impossible("B13", "The game was over before this order's turn came.")
        else:
            why = Impossible(
                "B2", f"This turn starts at the {state.stage} stage, after this order's."
            )
        for step in Step:
            for line in play.waiting[step, seat]:
                play.skip(seat, line, why)
