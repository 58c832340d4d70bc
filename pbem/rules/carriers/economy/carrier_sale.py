"""C14: one power sells a carrier to another, by matching orders."""

from typing import TypeVar

from pbem.kit import Line
from pbem.rules.carriers.core.play import Done, Event, Impossible, Order, Play, Step, event
from pbem.rules.carriers.core.state import Carrier, State
from pbem.rules.carriers.economy.shipyard import check_yard, free_numbers
from pbem.rules.carriers.movement import tracks
from pbem.rules.carriers.orders.verbs import CARRIER, verb
from pbem.rules.carriers.orders.words import Words


@event("carrier_sold")
class CarrierSold(Event):
    seat: str
    number: int
    buyer: str
    new_number: int
    hull: int
    sea: str
    price: int

    def apply(self, state: State) -> None:
        sold = state.strike_off(self.seat, self.number)
        state.tracks[sold.hull].last = state.turn
        state.powers[self.seat].pay({"cash": -self.price})
        state.powers[self.buyer].pay({"cash": self.price})
        bought = Carrier(self.hull, self.sea, name=sold.name, level=sold.level)
        state.launch(self.buyer, self.new_number, bought)


class SellCarrier(Order):
    when = Step.BUILD
    number: int
    partner: str
    price: int

    def __str__(self) -> str:
        return f"sell carrier {self.number} to {self.partner} for {self.price}"

    def play(self, play: Play, seat: str) -> Done:
        check_hold(play, seat, self.number)
        line, purchase = _match(play, seat, self, BuyCarrier)
        return _deliver(play, seat, self, purchase, (self.partner, line))


class BuyCarrier(Order):
    when = Step.BUILD
    partner: str
    price: int
    sea: str

    def __str__(self) -> str:
        return f"buy carrier from {self.partner} for {self.price} at {self.sea}"

    def play(self, play: Play, seat: str) -> Done:
        check_berth(play, seat, self)
        line, sale = _match(play, seat, self, SellCarrier)
        return _deliver(play, self.partner, sale, self, (self.partner, line))


Side = TypeVar("Side", SellCarrier, BuyCarrier)


def check_hold(play: Play, seller: str, number: int) -> None:
    if play.carrier(seller, number, "C14").cargo:
        raise Impossible("C14", f"Carrier {number} must be sold empty. Land its cargo first.")


def check_berth(play: Play, buyer: str, purchase: BuyCarrier) -> None:
    if not free_numbers(play.state, buyer):
        raise Impossible("C14", "You have no free carrier number.")
    if (cash := play.state.powers[buyer].cash) < purchase.price:
        raise Impossible("C14", f"You have {cash:,}. Borrow, or sell first.")
    check_yard(play.state, buyer, purchase.sea)


def _match(
    play: Play, seat: str, own: SellCarrier | BuyCarrier, kind: type[Side]
) -> tuple[Line[Order], Side]:
    """The partner's first waiting order that agrees and can be met. Others stay its secret."""
    play.check_dealings()
    play.check_rival(seat, own.partner, "C14")
    for line in play.offers(Step.BUILD, own.partner):
        other = line.order.bare
        if isinstance(other, kind) and (other.partner, other.price) == (seat, own.price):
            try:
                if isinstance(other, SellCarrier):
                    check_hold(play, own.partner, other.number)
                else:
                    check_berth(play, own.partner, other)
            except Impossible:
                continue
            return line, other
    words = f"{own.partner} has no matching order that can be met. Both must name the same price."
    raise Impossible("C14", words, contingent=True)


def hand_over(
    play: Play, seller: str, number: int, buyer: str, new_number: int, sea: str, price: int
) -> None:
    tracks.seal(play, seller, number)
    play.emit(CarrierSold(seller, number, buyer, new_number, play.state.hulls + 1, sea, price))


def _deliver(
    play: Play, seller: str, sale: SellCarrier, purchase: BuyCarrier, other: tuple[str, Line[Order]]
) -> Done:
    buyer = sale.partner
    number = free_numbers(play.state, buyer)[0]
    hand_over(play, seller, sale.number, buyer, number, purchase.sea, sale.price)
    done = Done(f"The sale needs both orders; it becomes carrier {number} of {buyer}.")
    play.settle(Step.BUILD, *other, done)
    return done


@verb("C14", "sell carrier N to POWER for PRICE", about=CARRIER, near=3)
def _sell_carrier(words: Words) -> Order:
    number = words.carrier()
    words.expect("to")
    buyer = words.power()
    words.expect("for")
    return SellCarrier(number, buyer, words.number("a price", least=0))


@verb("C14", "buy carrier from POWER for PRICE at SEA", about=CARRIER, near=3)
def _buy_carrier(words: Words) -> Order:
    words.take("a", "an", "1")
    words.unit("carrier")
    words.expect("from")
    seller = words.power()
    words.expect("for")
    price = words.number("a price", least=0)
    words.expect("at", "in")
    return BuyCarrier(seller, price, words.sea())
