"""F4: standing defence orders."""

from typing import Self

from pbem.rules.fleets.core.cards import DEFENCES
from pbem.rules.fleets.core.play import Done, Event, Order, Play, event
from pbem.rules.fleets.core.state import Hand, Stance, State
from pbem.rules.fleets.core.words import Words

ALWAYS, NEVER, SINKING, FROM, CLEAR = "always", "never", "if sinking", "from", "clear"
_THREATS = {"gun": "guns", "missile": "missiles", "air": "aircraft"} | {
    threat: threat for threat in DEFENCES.values()
}


@event("stance_set")
class StanceSet(Event):
    """For its seat alone."""

    seat: str
    stance: Stance

    def apply(self, state: State) -> None:
        restance(state.hands[self.seat], self.stance)


def restance(hand: Hand, new: Stance) -> None:
    kept = {(stance.ship, stance.threat): stance for stance in (*hand.stances, new)}
    hand.stances = tuple(kept[key] for key in sorted(kept) if kept[key].when != CLEAR)


def stance_for(hand: Hand, ship: str, threat: str) -> Stance:
    """An order that names the ship comes first, and then one that names the threat."""
    given = {(stance.ship, stance.threat): stance for stance in hand.stances}
    keys = ((ship, threat), (ship, ""), ("", threat), ("", ""))
    return next((given[key] for key in keys if key in given), Stance("", "", ALWAYS))


class Defend(Order):
    step = None
    stance: Stance

    @classmethod
    def read(cls, words: Words) -> Self:
        whens = (ALWAYS, NEVER, "if", FROM, CLEAR)
        unnamed = words.take("default", "all") or words.peek() in (":", "against", *whens)
        ship = "" if unnamed else words.ship(also_stop=whens)
        threat = ""
        if words.take("against"):
            threat = _THREATS[words.take(*_THREATS) or words.expect(*DEFENCES.values())]
        words.take(":")
        when, least = words.expect(*whens), 0
        if when == "if":
            when = f"if {words.expect('sinking')}"
        elif when == FROM:
            least = words.number("an amount of damage")
            words.take("damage")
        return cls(Stance(ship, threat, when, least))

    def __str__(self) -> str:
        stance = self.stance
        threat = f" against {stance.threat}" if stance.threat else ""
        when = f"from {stance.least} damage" if stance.when == FROM else stance.when
        return f"defend {stance.ship or 'default'}{threat}: {when}"

    def play(self, play: Play, seat: str) -> Done:
        play.emit(StanceSet(seat, self.stance), to=(seat,))
        if self.stance.when == CLEAR:
            return Done("That standing order is gone.")
        ship = self.stance.ship
        stranger = ship and ship not in play.state.forces[seat].ships
        return Done(
            "It stands until you change it." + f" {ship} is not yours now." * bool(stranger)
        )
