"""B11: prospecting for a company, in place of buying."""

from pbem.rules.carriers.core.board import Company
from pbem.rules.carriers.core.play import Card, Done, Event, Impossible, Order, Play, Step, event
from pbem.rules.carriers.core.state import State
from pbem.rules.carriers.economy.deck import turn_cards
from pbem.rules.carriers.economy.market import price_limit
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words, clause


@event("company_opened")
class CompanyOpened(Event):
    seat: str
    company: Company

    def apply(self, state: State) -> None:
        companies = state.powers[self.seat].companies
        companies[:] = sorted([*companies, self.company])


class Prospect(Order):
    when = Step.BUY
    resource: str
    most: int | None

    def __str__(self) -> str:
        return f"prospect {self.resource}{clause('max', self.most)}"

    def _wanted(self, card: Card) -> bool:
        return isinstance(card, Company) and card.resource == self.resource

    def play(self, play: Play, seat: str) -> Done:
        if play.tally[seat, "buy"]:
            raise Impossible(
                "B11", "You buy this turn, and prospecting takes its place. Choose one."
            )
        if play.tally[seat, "prospect"] >= play.figures.prospecting_tries:
            raise Impossible("B11", f"You have {play.figures.prospecting_tries} tries a turn.")
        card, search = turn_cards(play, seat, "B11", self.resource, self._wanted, self.most)
        play.tally[seat, "prospect"] += 1
        if not isinstance(card, Company):
            luck = f"{search}, and no {self.resource} showed."
        elif play.state.is_foreign(card.territory, seat):
            luck = f"{search}: {card} showed, in a zone that is destroyed or another power's."
        else:
            play.emit(CompanyOpened(seat, card))
            luck = f"{search}: {card} is yours."
        return Done(f"Cards cost {play.figures.card_price:,} each.", luck=luck)


@verb("B11", "prospect RESOURCE [max AMOUNT]")
def _prospect(words: Words) -> Order:
    words.take("for")
    return Prospect(words.resource(), price_limit(words, "max", "maximum"))
