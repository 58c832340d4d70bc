"""B3: loans come in thousands, and are taken or repaid before paying."""

from msgspec.structs import replace

from pbem.rules.carriers.core.play import (
    Done,
    Event,
    Impossible,
    Limit,
    Order,
    Play,
    Step,
    event,
    within,
)
from pbem.rules.carriers.core.state import State
from pbem.rules.carriers.core.units import ALL
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words


@event("loan")
class Loan(Event):
    seat: str
    amount: int  # Below zero for a repayment.

    def apply(self, state: State) -> None:
        power = state.powers[self.seat]
        power.cash += self.amount
        power.loans += self.amount


def _in_steps(play: Play, amount: int, *limits: Limit) -> tuple[int, str]:
    step = play.figures.loan_step
    whole = Limit(amount, "B3", f"Loans come in whole {step:,}s.")
    steps = (replace(limit, most=limit.most // step * step) for limit in (whole, *limits))
    return within(amount, *steps)


class Borrow(Order):
    when = Step.LOANS
    amount: int

    def __str__(self) -> str:
        return f"borrow {self.amount}"

    def play(self, play: Play, seat: str) -> Done:
        if play.state.turn >= play.state.options.detente_turn:
            raise Impossible("B14", "The bank makes no loans in the last turn.")
        most, owed = play.figures.loan_limit, play.state.powers[seat].loans
        room = Limit(most - owed, "B3", f"You owe {owed:,}, and the bank lends up to {most:,}.")
        amount, cut = _in_steps(play, self.amount, room)
        play.emit(Loan(seat, amount))
        return Done(f"{amount:,} borrowed.", cut)


class Repay(Order):
    when = Step.LOANS
    amount: int

    def __str__(self) -> str:
        return "repay all" if self.amount == ALL else f"repay {self.amount}"

    def play(self, play: Play, seat: str) -> Done:
        power = play.state.powers[seat]
        owed = Limit(power.loans, "B3", f"You owe {power.loans:,}.")
        cash = Limit(power.cash, "B3", f"You have {power.cash:,}, and repay before you sell.")
        wanted = max(power.loans, play.figures.loan_step) if self.amount == ALL else self.amount
        amount, cut = _in_steps(play, wanted, owed, cash)
        play.emit(Loan(seat, -amount))
        return Done(f"{amount:,} repaid.", cut)


@verb("B3", "borrow AMOUNT")
def _borrow(words: Words) -> Order:
    return Borrow(words.number("an amount"))


@verb("B3", "repay (AMOUNT | all)")
def _repay(words: Words) -> Order:
    return Repay(ALL if words.take("all") else words.number("an amount"))
