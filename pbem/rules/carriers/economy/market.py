"""B5: a lot trades at the price shown, and then the price moves a step for each unit."""

from msgspec.structs import replace

from pbem.rules.carriers.core.play import (
    Done,
    Event,
    Impossible,
    Limit,
    Lot,
    Order,
    Play,
    Step,
    event,
    within,
)
from pbem.rules.carriers.core.state import State
from pbem.rules.carriers.economy import pooled_market
from pbem.rules.carriers.economy.blockade import under_siege
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words, clause


@event("traded")
class Traded(Event):
    seat: str
    resource: str
    bought: int  # Below zero for a sale.
    price: int
    new_price: int

    def apply(self, state: State) -> None:
        power = state.powers[self.seat]
        power.stores[self.resource] += self.bought
        power.cash -= self.bought * self.price
        state.prices[self.resource] = self.new_price


def _price_for(play: Play, seat: str, resource: str) -> int:
    if under_siege(play.state, seat):
        words = "All your home ports are blockaded, so the market is closed to you. Clear one."
        raise Impossible("B12", words, contingent=True)
    return play.state.prices[resource]


def _trade(
    play: Play, seat: str, resource: str, bought: int, limit: int | None, cut: str
) -> Done | None:
    if play.state.options.market == "pooled":
        play.lots.append(Lot(seat, play.line, resource, bought, limit, cut))
        return None
    price = play.state.prices[resource]
    play.emit(Traded(seat, resource, bought, price, play.board.price_after(price, bought)))
    return Done(f"{abs(bought)} {resource} at {price:,}, for {abs(bought) * price:,}.", cut)


class Sell(Order):
    when = Step.SELL
    quantity: int | None
    resource: str
    least: int | None

    def __str__(self) -> str:
        return f"sell {self.quantity or 'all'} {self.resource}{clause('min', self.least)}"

    def play(self, play: Play, seat: str) -> Done | None:
        held = play.state.powers[seat].stores[self.resource]
        held -= pooled_market.promised(play, seat, self.resource)
        quantity, cut = within(
            self.quantity, Limit(held, "B5", f"You have {held} {self.resource}.")
        )
        price = _price_for(play, seat, self.resource)
        if self.least is not None and price < self.least:
            raise Impossible(
                "B5",
                f"The price of {self.resource} is {price:,}, under your minimum of {self.least:,}, "
                "and prices only fall in this stage.",
            )
        return _trade(play, seat, self.resource, -quantity, self.least, cut)


class Buy(Order):
    when = Step.BUY
    quantity: int | None
    resource: str
    most: int | None

    def __str__(self) -> str:
        return f"buy {self.quantity or 'all'} {self.resource}{clause('max', self.most)}"

    def play(self, play: Play, seat: str) -> Done | None:
        if play.tally[seat, "prospect"]:
            raise Impossible("B11", "You prospect this turn, in place of buying. Choose one.")
        price = _price_for(play, seat, self.resource)
        if self.most is not None and price > self.most:
            words = (
                f"The price of {self.resource} is {price:,}, over your maximum of {self.most:,}."
            )
            raise Impossible("B5", words, contingent=True)
        limit, held = play.state.store_limit(seat), play.state.powers[seat].stores[self.resource]
        held += pooled_market.promised(play, seat, self.resource)
        cash = play.affordable(seat, "cash", price, "B5", f"One {self.resource}")
        quantity, cut = within(
            self.quantity,
            Limit(limit - held, "B4", f"You have {held} {self.resource}, and can store {limit}."),
            replace(cash, contingent=True),  # Others' sales may bring the price down.
        )
        play.tally[seat, "buy"] += 1
        return _trade(play, seat, self.resource, quantity, self.most, cut)


def price_limit(words: Words, *keywords: str) -> int | None:
    """An optional `min 300` or `max 400` that ends the line."""
    limit = words.number("a price", least=0) if words.take(*keywords) else None
    words.end(keywords[:1])
    return limit


@verb("B5", "sell COUNT RESOURCE [min PRICE]")
def _sell(words: Words) -> Order:
    return Sell(words.quantity(), words.resource(), price_limit(words, "min", "minimum"))


@verb("B5", "buy COUNT RESOURCE [max PRICE]")
def _buy(words: Words) -> Order:
    return Buy(words.quantity(), words.resource(), price_limit(words, "max", "maximum"))
