"""B8, B9, B12: passage and lent L-stars. Both are public, and last until withdrawn."""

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
from pbem.rules.carriers.core.state import State, add
from pbem.rules.carriers.core.units import counted
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words


@event("passage")
class PassageSet(Event):
    seat: str
    to: str
    granted: bool

    def apply(self, state: State) -> None:
        power = state.powers[self.seat]
        others = [seat for seat in power.passage if seat != self.to]
        power.passage = sorted([*others, self.to]) if self.granted else others


@event("lstars_lent")
class LstarsLent(Event):
    seat: str
    to: str
    count: int

    def apply(self, state: State) -> None:
        lent = state.powers[self.seat].lent
        add(lent, self.to, self.count - lent.get(self.to, 0))


def shield(state: State, seat: str, attacker: str) -> int:
    """B8: a power's L-stars, and those lent to it by anyone but the attacker."""
    lenders = (power for lender, power in state.powers.items() if lender != attacker)
    lent = sum(min(power.lent.get(seat, 0), power.stores["lstars"]) for power in lenders)
    return state.powers[seat].stores["lstars"] + lent


class Passage(Order):
    when = Step.START
    to: str
    granted: bool

    def __str__(self) -> str:
        return f"grant passage to {self.to}" if self.granted else f"revoke passage from {self.to}"

    def play(self, play: Play, seat: str) -> Done:
        if self.granted:
            play.check_rival(seat, self.to, "B9")
        if (self.to in play.state.powers[seat].passage) == self.granted:
            has = "already has" if self.granted else "does not have"
            raise Impossible("B9", f"{self.to} {has} passage from you.")
        play.emit(PassageSet(seat, self.to, self.granted))
        if self.granted:
            return Done(f"Until you revoke it, {self.to} may cross your zones and use its ports.")
        return Done(f"Your zones are closed to {self.to} again.")


class Lend(Order):
    when = Step.START
    count: int | None
    to: str

    def __str__(self) -> str:
        if self.count == 0:
            return f"recall lstars from {self.to}"
        return f"lend {counted(self.count, 'lstar')} to {self.to}"

    def play(self, play: Play, seat: str) -> Done:
        power = play.state.powers[seat]
        if self.count == 0:
            if self.to not in power.lent:
                raise Impossible("B8", f"You have lent {self.to} no L-stars.")
            play.emit(LstarsLent(seat, self.to, 0))
            return Done(f"They no longer shield {self.to}.")
        play.check_rival(seat, self.to, "B8")
        held = power.stores["lstars"]
        count, cut = within(self.count, Limit(held, "B8", f"You have {counted(held, 'L-star')}."))
        play.emit(LstarsLent(seat, self.to, count))
        return Done(f"Until you recall them, they shield {self.to} as well as you.", cut)


@verb("B9", "grant passage to POWER", "revoke passage from POWER")
def _passage(words: Words) -> Order:
    words.expect("passage")
    words.expect("to", "from", "for")
    return Passage(words.power(), words.verb == "grant")


@verb("B8", "lend COUNT lstars to POWER", "recall lstars from POWER")
def _lend(words: Words) -> Order:
    count = words.quantity() if words.verb == "lend" else 0
    words.unit("lstar")
    words.expect("to" if words.verb == "lend" else "from")
    return Lend(count, words.power())
