"""F9: Bad Luck, which falls on whoever holds it at the end of a turn."""

from pbem.rules.fleets.core.cards import BAD_LUCK, Kind
from pbem.rules.fleets.core.play import Choice, Event, Play, event
from pbem.rules.fleets.core.state import State


@event("deck_fire")
class DeckFire(Choice):
    seat: str
    card: str
    ship: str
    """None burns in a task force with no flight deck that can."""

    def apply(self, state: State) -> None:
        state.discard(self.seat, self.card)
        if self.ship:
            state.vessel(self.ship).on_fire = True

    def order(self) -> None:
        return None


@event("fire_out")
class FireOut(Event):
    seat: str
    ship: str

    def apply(self, state: State) -> None:
        state.vessel(self.ship).on_fire = False


@event("signals_failed")
class SignalsFailed(Choice):
    seat: str
    card: str

    def apply(self, state: State) -> None:
        state.discard(self.seat, self.card)
        state.forces[self.seat].signals_down = True

    def order(self) -> None:
        return None


def suffer(play: Play, seat: str) -> None:
    state = play.state
    for ship, vessel in state.fleet(seat):
        if vessel.on_fire:
            play.emit(FireOut(seat, ship.name))
    for card in state.holding(seat, *BAD_LUCK):
        if play.box.cards[card].kind is Kind.DECK_FIRE:
            play.emit(DeckFire(seat, card, _best_deck(state, seat)))
        else:
            play.emit(SignalsFailed(seat, card))


def _best_deck(state: State, seat: str) -> str:
    """ASW support ships are immune."""
    decks = [s for s, vessel in state.fleet(seat) if s.air and not (s.asw or vessel.on_fire)]
    return min(decks, key=lambda ship: (-ship.air, ship.name)).name if decks else ""
