"""F2: the four piles of ships, of which only the top cards are known."""

from pbem.kit import Throw
from pbem.rules.fleets.core.play import Event, Play, event
from pbem.rules.fleets.core.state import State, without


@event("top_turned")
class TopTurned(Event):
    pile: int
    ship: str
    throw: Throw | None

    def apply(self, state: State) -> None:
        pile = state.piles[self.pile]
        pile.top = self.ship
        if pile.rest:
            pile.rest = without(pile.rest, self.ship)
        else:
            pile.under = without(pile.under, self.ship)


def pick(play: Play, number: int, purpose: str) -> tuple[str, Throw | None]:
    """Nobody holds a ship in secret, so the roll is open."""
    rest = play.state.piles[number].rest
    if len(rest) == 1:
        return rest[0], None
    throw = play.ctx.roll(purpose, sides=len(rest))
    return rest[throw.faces[0] - 1], throw


def turn_up(play: Play, number: int) -> None:
    pile = play.state.piles[number]
    if pile.rest:
        play.emit(TopTurned(number, *pick(play, number, f"the top card of pile {number}")))
    elif pile.under:
        play.emit(TopTurned(number, pile.under[0], None))


def put_under(state: State, ship: str) -> None:
    pile = state.piles[state.box.ships[ship].pile]
    if pile.top:
        pile.under += (ship,)
    else:
        pile.top = ship
