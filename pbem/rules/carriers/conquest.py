"""B9 and B13: taking a territory, its companies, and at last a whole power."""

from pbem.rules.carriers import ending
from pbem.rules.carriers.board import Company
from pbem.rules.carriers.play import Event, Play, event
from pbem.rules.carriers.state import STORES, State, add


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
        for theirs, ours in (fallen.armies, captor.armies), (fallen.navies, captor.navies):
            for zone, count in theirs.items():
                add(ours, zone, count)
        captor.companies = sorted(captor.companies + fallen.companies)
        fallen.cash = fallen.loans = 0
        fallen.stores = dict.fromkeys(STORES, 0)
        fallen.armies, fallen.navies, fallen.companies = {}, {}, []
        fallen.fallen_turn = state.turn


def arrive(play: Play, seat: str, territory: str) -> None:
    """Armies have stopped in a territory: its companies are theirs, and its owner may fall."""
    state = play.state
    for other, power in state.powers.items():
        there = tuple(company for company in power.companies if company.territory == territory)
        if there and other != seat:
            play.emit(CompaniesTaken(seat, other, there))
    owner = play.board.home_of.get(territory, seat)
    if owner != seat and owner in state.standing:
        _fall_if_overrun(play, owner, seat)


def _fall_if_overrun(play: Play, seat: str, captor: str) -> None:
    state = play.state
    if not all(state.is_lost(territory, seat) for territory in play.board.powers[seat].home):
        return
    fallen, held = state.powers[seat], state.powers[captor].stores
    limit = state.store_limit(captor) + play.figures.store_limit
    stores = {item: min(fallen.stores[item], max(limit - held[item], 0)) for item in STORES}
    play.emit(PowerFell(seat, captor, fallen.cash, stores))
    ending.supremacy(play)
