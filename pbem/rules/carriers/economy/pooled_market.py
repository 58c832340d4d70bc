"""B5's pooled market: all of a stage's lots of a resource trade together, at one price."""

from bisect import bisect_left

from msgspec.structs import replace

from pbem.rules.carriers.core.board import RESOURCES
from pbem.rules.carriers.core.play import Done, Event, Impossible, Lot, Play, event
from pbem.rules.carriers.core.state import State


@event("pooled")
class Pooled(Event):
    resource: str
    bought: dict[str, int]  # By seat; below zero for sales.
    price: int
    new_price: int

    def apply(self, state: State) -> None:
        for seat, bought in self.bought.items():
            state.powers[seat].pay({self.resource: -bought, "cash": bought * self.price})
        state.prices[self.resource] = self.new_price


@event("prices_drifted")
class PricesDrifted(Event):
    prices: dict[str, int]

    def apply(self, state: State) -> None:
        state.prices, state.opening_prices = dict(self.prices), dict(self.prices)


def promised(play: Play, seat: str, resource: str) -> int:
    """How much of a resource a power has already put into this stage's pool."""
    return sum(
        abs(lot.quantity) for lot in play.lots if (lot.seat, lot.resource) == (seat, resource)
    )


def _price(play: Play, pool: list[Lot]) -> int:
    """The average of the prices that the marker stands on, first and last included.

    It is the same down the track and back up, and rounds in the bank's favour.
    """
    track, bought = play.board.price_track, sum(lot.quantity for lot in pool)
    start, stands = track.index(play.state.prices[pool[0].resource]), abs(bought) + 1
    passed = (track[start:] if bought > 0 else track[start::-1])[:stands]
    total = sum(passed) + passed[-1] * (stands - len(passed))  # It stops at the track's end.
    return -(-total // stands) if bought > 0 else total // stands


def settle(play: Play) -> None:
    lots, play.lots = play.lots, []
    for resource in RESOURCES if lots else ():
        if pool := _cleared(play, [lot for lot in lots if lot.resource == resource]):
            price, bought = _price(play, pool), _by_seat(pool)
            for lot in pool:
                count = abs(lot.quantity)
                words = f"{count} {resource} at the pool's {price:,}, for {count * price:,}."
                play.report(lot.seat, lot.line, Done(words, lot.cut))
            new_price = play.board.price_after(play.state.prices[resource], sum(bought.values()))
            play.emit(Pooled(resource, bought, price, new_price))


def _cleared(play: Play, lots: list[Lot]) -> list[Lot]:
    """Lots join one by one, keenest first, so one that fails affects no other and stays secret."""
    pool: list[Lot] = []
    alone = [_cut_to_fit(play, [], lot) for lot in lots]
    for whole in sorted(alone, key=lambda lot: (-_keenness(play, lot), abs(lot.quantity))):
        lot = _cut_to_fit(play, pool, whole)
        if not lot.quantity:
            words = "The pool's price rose beyond your cash, or an earlier buyer's means."
        elif not _meets_limit(lot, _price(play, [*pool, lot])):
            side = "over your maximum" if lot.quantity > 0 else "under your minimum"
            words = f"With your lot the pool's price would have been {side} of {lot.limit:,}."
        else:
            pool.append(lot)
            continue
        play.skip(lot.seat, lot.line, Impossible("B5", words, contingent=True))
    return pool


def _cut_to_fit(play: Play, pool: list[Lot], lot: Lot) -> Lot:
    def too_many(quantity: int) -> bool:
        return not _bearable(play, pool, replace(lot, quantity=quantity))

    if lot.quantity <= 0 or not too_many(lot.quantity):
        return lot
    words = "More would raise the price beyond your cash, or an earlier buyer's. (Rule B5)"
    return replace(lot, quantity=bisect_left(range(1, lot.quantity), True, key=too_many), cut=words)


def _keenness(play: Play, lot: Lot) -> int:
    """A seller is keener the less it asks, and a buyer the more it can and will pay."""
    if lot.quantity <= 0:
        return -(lot.limit or 0)
    can_pay = play.state.powers[lot.seat].cash // lot.quantity
    return can_pay if lot.limit is None else min(can_pay, lot.limit)


def _meets_limit(lot: Lot, price: int) -> bool:
    return lot.limit is None or (price <= lot.limit if lot.quantity > 0 else price >= lot.limit)


def _bearable(play: Play, pool: list[Lot], joining: Lot) -> bool:
    """Whether every buyer could pay, with no earlier one's maximum passed."""
    price, bought = _price(play, [*pool, joining]), _by_seat([*pool, joining])
    can_pay = all(count * price <= play.state.powers[seat].cash for seat, count in bought.items())
    return can_pay and all(_meets_limit(lot, price) for lot in pool)


def _by_seat(pool: list[Lot]) -> dict[str, int]:
    seats = sorted({lot.seat for lot in pool})
    return {seat: sum(lot.quantity for lot in pool if lot.seat == seat) for seat in seats}


def drift(play: Play) -> None:
    """Between turns prices move back towards their start: the more sellers, the further."""
    state, track = play.state, play.board.price_track
    if state.options.market == "pooled" and not state.result:
        most = play.figures.drift_steps * len(state.survivors)
        home, prices = track.index(play.figures.starting_price), {}
        for resource in RESOURCES:
            step = track.index(state.prices[resource])
            prices[resource] = track[step + max(-most, min(home - step, most))]
        play.emit(PricesDrifted(prices))
