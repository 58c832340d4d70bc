"""B13 and B14: Supremacy, détente, and what each power is worth."""

from dataclasses import dataclass

from pbem.rules.carriers.board import RESOURCES
from pbem.rules.carriers.grammar import Words, verb
from pbem.rules.carriers.play import Done, Event, Order, Play, Step, event
from pbem.rules.carriers.state import Result, State


@event("game_ended")
class GameEnded(Event):
    result: Result

    def apply(self, state: State) -> None:
        state.result = self.result


def worth(state: State, seat: str) -> dict[str, int]:
    """B14: a power's wealth, by kind. A fallen power scores nothing."""
    power, figures = state.powers[seat], state.figures
    parts = {
        "cash": power.cash - power.loans,
        "supplies": sum(power.stores[resource] * state.prices[resource] for resource in RESOURCES),
        "companies": len(power.companies) * figures.company_worth,
        "forces": power.units * figures.unit_worth,
        "weapons": power.stores["nukes"] * figures.nuke_worth
        + power.stores["lstars"] * figures.lstar_worth,
        "carriers": len(power.carriers) * figures.carrier_worth,
    }
    return parts if power.stands else dict.fromkeys(parts, 0)


def result(state: State) -> Result:
    """The result if the game ended now."""
    scores = {seat: sum(worth(state, seat).values()) for seat in state.powers}
    best = max((scores[seat] for seat in state.standing), default=0)
    winners = tuple(seat for seat in state.standing if scores[seat] == best)
    return Result("detente" if len(state.standing) > 1 else "supremacy", winners, scores)


def supremacy(play: Play) -> None:
    """B13: the last power standing wins at once."""
    if play.state.result is None and len(play.state.standing) <= 1:
        play.emit(GameEnded(result(play.state)))


def detente(play: Play) -> None:
    state = play.state
    agreed = all(play.tally[seat, "vote"] for seat in state.standing)
    if state.result is None and (agreed or state.turn >= state.options.detente_turn):
        play.emit(GameEnded(result(state)))


@dataclass(frozen=True, slots=True)
class Vote(Order):
    when = Step.END

    def __str__(self) -> str:
        return "vote detente"

    def play(self, play: Play, seat: str) -> Done:
        play.tally[seat, "vote"] += 1
        return Done("A secret vote, for this turn only. It takes every standing power's.")


@verb("vote", "vote detente")
def _vote(words: Words) -> Order:
    words.take("for")
    words.expect("detente")
    return Vote()
