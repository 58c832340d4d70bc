"""X7: after each turn but the last, a card from the event deck."""

from pbem.kit import Throw
from pbem.rules.carriers.core.board import RESOURCES
from pbem.rules.carriers.core.expansion import Expansion
from pbem.rules.carriers.core.figures import Figures
from pbem.rules.carriers.core.play import Event, Play, event
from pbem.rules.carriers.core.state import State
from pbem.rules.carriers.expansions import storms
from pbem.rules.carriers.victory import ending

CARDS = ("typhoon", "hurricane", "pirate raid", "glut", "shortage", "windfall", "calm")


@event("fortune")
class Fortune(Event):
    ends_the_stages = True
    card: str
    throws: tuple[Throw, ...]
    seas: tuple[str, ...] = ()
    prices: tuple[tuple[str, int], ...] = ()
    gifts: tuple[tuple[str, int], ...] = ()

    def apply(self, state: State) -> None:
        state.prices.update(self.prices)
        if state.opening_prices:
            state.opening_prices.update(self.prices)
        for seat, cash in self.gifts:
            state.powers[seat].cash += cash


def deck(figures: Figures) -> list[str]:
    """In the order that a roll counts through. Each card goes back once it is played."""
    return [card for card in CARDS for _ in range(getattr(figures, card.replace(" ", "_") + "s"))]


def _choose(play: Play, among: list[str], purpose: str) -> tuple[str, Throw]:
    throw = play.ctx.roll(purpose, sides=len(among))
    return among[throw.faces[0] - 1], throw


class Fortuna(Expansion):
    def between_turns(self, play: Play) -> None:
        state = play.state
        card, drawn = _choose(play, deck(play.figures), "Fortuna's card")
        if card in ("typhoon", "hurricane", "pirate raid") and play.board.seas:
            _at_sea(play, card, drawn)
        elif card in ("glut", "shortage"):
            resource, throw = _choose(play, list(RESOURCES), f"the resource of the {card}")
            steps = play.figures.shock_steps * (1 if card == "shortage" else -1)
            price = play.board.price_after(state.prices[resource], steps)
            play.emit(Fortune(card, (drawn, throw), prices=((resource, price),)))
        elif card == "windfall":
            scores = {seat: sum(ending.worth(state, seat).values()) for seat in state.survivors}
            poorest = [seat for seat in scores if scores[seat] == min(scores.values())]
            share = play.figures.windfall_cash // max(len(poorest), 1)
            play.emit(Fortune(card, (drawn,), gifts=tuple((seat, share) for seat in poorest)))
        else:
            play.emit(Fortune(card, (drawn,)))


def _at_sea(play: Play, card: str, drawn: Throw) -> None:
    """It falls on one sea and on every sea next to it."""
    board = play.board
    eye, throw = _choose(play, sorted(board.seas), f"the sea of the {card}")
    seas = (eye, *(zone for zone in board.zones[eye].borders if zone in board.seas))
    play.emit(Fortune(card, (drawn, throw), seas))
    if card == "pirate raid":
        sinks_on = play.figures.raid_sinks_carrier_on
        storms.imperil_carriers(play, seas, card, sinks_on, play.state.seats)
    else:
        storms.storm(play, seas, card)


EXPANSION = Fortuna()
