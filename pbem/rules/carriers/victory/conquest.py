"""B9 and B13: taking a territory, its companies, and at last a whole power."""

from pbem.rules.carriers.core.board import Company
from pbem.rules.carriers.core.play import Event, Play, event
from pbem.rules.carriers.core.state import State
from pbem.rules.carriers.victory import ending


@event("companies_taken")
class CompaniesTaken(Event):
    seat: str
    loser: str
    companies: tuple[Company, ...]

    def apply(self, state: State) -> None:
        taker, loser = state.powers[self.seat], state.powers[self.loser]
        loser.companies = [company for company in loser.companies if company not in self.companies]
        taker.companies = sorted([*taker.companies, *self.companies])


@event("power_fell")
class PowerFell(Event):
    seat: str
    captor: str
    cash: int
    stores: dict[str, int]  # As much as the captor has room for.

    def apply(self, state: State) -> None:
        fallen, captor = state.powers[self.seat], state.powers[self.captor]
        captor.captured.append(self.seat)
        captor.cash += self.cash
        for item, amount in self.stores.items():
            captor.stores[item] += amount
        for kind, there in fallen.stacks():
            for zone, count in there.items():
                captor.place(kind, zone, count)
        captor.companies = sorted(captor.companies + fallen.companies)
        fallen.fall(state.turn)


@event("power_perished")
class PowerPerished(Event):
    seat: str

    def apply(self, state: State) -> None:
        state.powers[self.seat].fall(state.turn)


def take_companies(play: Play, seat: str, zone: str) -> None:
    for other, power in play.state.powers.items():
        if other != seat and (there := [c for c in power.companies if c.territory == zone]):
            play.emit(CompaniesTaken(seat, other, tuple(there)))


def arrive(play: Play, seat: str, zone: str) -> None:
    """Units have stopped in a zone: its companies are theirs, and its owner may fall."""
    state = play.state
    take_companies(play, seat, zone)
    owner = play.board.home_of.get(zone, seat)
    if owner != seat and owner in state.survivors and _is_overrun(state, owner):
        fallen, held = state.powers[owner], state.powers[seat].stores
        limit = state.store_limit(seat) + play.figures.store_limit
        stores = {item: min(n, max(limit - held[item], 0)) for item, n in fallen.stores.items()}
        play.emit(PowerFell(owner, seat, fallen.cash, stores))
        ending.supremacy(play)


def after_strikes(play: Play) -> None:
    """B13: powers whose last home was destroyed fall together, and nobody gets what they had."""
    for seat in [seat for seat in play.state.survivors if _is_overrun(play.state, seat)]:
        play.emit(PowerPerished(seat))
    ending.winter(play)
    ending.supremacy(play)


def _is_overrun(state: State, seat: str) -> bool:
    return all(state.is_lost(territory, seat) for territory in state.board.powers[seat].home)
