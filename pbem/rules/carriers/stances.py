"""B7 and C12: a defender's standing orders, secret and kept until changed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pbem.rules.carriers.grammar import Words, verb
from pbem.rules.carriers.play import Done, Event, Order, Play, Step, event
from pbem.rules.carriers.state import Power, Stance, State

DEFAULT = "default"


@event("stance_set")
class StanceSet(Event):
    seat: str
    scope: str
    stance: Stance | None

    def apply(self, state: State) -> None:
        stances = state.powers[self.seat].stances
        if self.stance is None:
            stances.pop(self.scope, None)
        else:
            stances[self.scope] = self.stance


def stance_for(power: Power, zone: str, carriers: Iterable[int]) -> Stance:
    """C12: that of the lowest carrier that has one, else the zone's, else the default."""
    scopes = [*(f"carrier {number}" for number in sorted(carriers)), zone, DEFAULT]
    return next((power.stances[scope] for scope in scopes if scope in power.stances), Stance())


@dataclass(frozen=True, slots=True)
class Defend(Order):
    when = Step.START
    open_to_the_fallen = True
    scope: str  # A zone, "carrier 1" or "default".
    stance: Stance | None

    def __str__(self) -> str:
        return f"defend {self.scope}: {self.stance or 'clear'}"

    def play(self, play: Play, seat: str) -> Done:
        play.emit(StanceSet(seat, self.scope, self.stance), (seat,))
        return Done("It stands until you change it." if self.stance else "It is withdrawn.")


def standing_orders(power: Power) -> list[str]:
    return [str(Defend(scope, stance)) for scope, stance in sorted(power.stances.items())]


@verb(
    "defend",
    "defend ZONE | carrier N | default: fight | unpaid | surrender | clear "
    "[target UNIT] [support TERRITORY, ...] [join]",
)
def read_defend(words: Words) -> Order:
    if words.take(DEFAULT):
        scope = DEFAULT
    else:
        scope = f"carrier {words.carrier()}" if words.at_carrier() else words.zone()
    words.take(":")
    options = ("target", "support", "join", "aircraft")
    answers = ("fight", "unpaid", "surrender", "clear")
    stance = Stance("fight" if words.peek() in options else words.expect(*answers))
    if stance.answer == "clear":
        return Defend(scope, None)
    for keyword in words.clauses(*options):
        if keyword == "target":
            stance = replace(stance, target=words.target())
        elif keyword == "support":
            stance = replace(stance, support=words.several(words.support))
        elif keyword == "join":
            stance = replace(stance, join=True)
        else:
            stance = replace(stance, aircraft=True)
    return Defend(scope, stance)
