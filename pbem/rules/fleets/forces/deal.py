"""F2: the deal."""

from collections.abc import Sequence

from pbem.kit import Refused, Throw, plural
from pbem.rules.fleets.core.cards import PILES
from pbem.rules.fleets.core.options import Options
from pbem.rules.fleets.core.play import Event, Play, event
from pbem.rules.fleets.core.state import Force, Hand, Pile, State, Vessel, without
from pbem.rules.fleets.forces import hands, piles, rows

SEATS = range(2, 7)
_STATIONS = {1: (3,), 2: (2,), 3: (0,), 4: (1, 1, 1, 2)}
"""The ships that each player gets from each pile, as the rows in which they start."""


def check_seats(seats: Sequence[str]) -> None:
    if len(seats) not in SEATS:
        raise Refused(f"fleets is for {SEATS[0]} to {SEATS[-1]} seats, not {len(seats)}.")


def before_the_deal(options: Options, seats: Sequence[str]) -> State:
    ships, deck = options.box.ships.values(), tuple(options.deck())
    stacks = {n: Pile(rest=tuple(s.name for s in ships if s.pile == n)) for n in PILES}
    state = State(options, tuple(seats), {seat: Force() for seat in seats}, stacks, len(deck))
    state.hands, state.deck = {seat: Hand() for seat in seats}, deck
    return state


def check_enough_cards(state: State) -> None:
    seats = len(state.seats)
    for number, stations in _STATIONS.items():
        each = len(stations)
        if (size := state.piles[number].size) < each * seats:
            raise Refused(
                f"pile {number} ({', '.join(PILES[number])}) has {plural(size, 'ship')}, and the "
                f"deal for {seats} seats takes {each * seats}. Add ships, or seat fewer players."
            )
    if state.deck_size <= state.figures.hand * seats:
        raise Refused(
            f"the deck has {plural(state.deck_size, 'card')}, and the hands of {seats} seats "
            f"take {state.figures.hand * seats}. Add cards, or seat fewer players."
        )


@event("seated")
class Seated(Event):
    seats: tuple[str, ...]
    throw: Throw

    def apply(self, state: State) -> None:
        state.seats = self.seats


@event("ship_dealt")
class ShipDealt(Event):
    seat: str
    pile: int
    ship: str
    row: int
    throw: Throw | None

    def apply(self, state: State) -> None:
        pile = state.piles[self.pile]
        pile.rest = without(pile.rest, self.ship)
        state.forces[self.seat].ships[self.ship] = Vessel(self.row)


def deal(play: Play) -> None:
    state = play.state
    throw = play.ctx.roll("who plays first", sides=len(state.seats))
    first = throw.faces[0] - 1
    play.emit(Seated(state.seats[first:] + state.seats[:first], throw))
    for seat in state.seats:
        for number in reversed(PILES):  # The rows fill from the front.
            for station in _STATIONS[number]:
                ship, roll = piles.pick(play, number, f"a ship from pile {number} for {seat}")
                row = max((r for r in rows.open_rows(state, seat) if r <= station), default=0)
                play.emit(ShipDealt(seat, number, ship, row, roll))
    for number in PILES:
        piles.turn_up(play, number)
    for seat in state.seats:
        hands.draw(play, seat)
