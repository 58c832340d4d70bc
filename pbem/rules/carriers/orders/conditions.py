"""B15: an order may hang on a condition, which can test only what its seat may know."""

from abc import abstractmethod

from pbem.kit import Record, Unreadable
from pbem.rules.carriers.core.play import Done, Impossible, Order, Play, Step
from pbem.rules.carriers.orders.words import CONDITIONS, UNIT_WORDS, Words

USAGES = (
    "the attack took ZONE",
    "ZONE holds at (most | least) N [enemies]",
    "RESOURCE costs at (most | least) PRICE",
    "I have at (most | least) N [GOOD]",
    "I have lost at (most | least) N",
    "I hold ZONE",
    "POWER attacked me",
)
LOST = "units lost"
_MOST_CONDITIONS = 5


def took(zone: str) -> str:
    return f"took {zone}"


def attacked_by(seat: str) -> str:
    return f"attacked by {seat}"


class Known:
    """All that a condition may ask. Each answer is public, or the seat's own."""

    def __init__(self, play: Play, seat: str):
        self._play, self._seat, self._powers = play, seat, play.state.powers

    def befell(self, what: str) -> int:
        return self._play.tally[self._seat, what]

    def units_in(self, zone: str, *, enemies: bool) -> int:
        """Those that would defend there: no cargo, and no hidden carrier."""
        sides = (side for side in self._powers if not (enemies and side == self._seat))
        return sum(group.count for s in sides for group in self._play.state.showing(s, zone))

    def price(self, resource: str) -> int:
        return self._play.state.prices[resource]

    def stock(self, item: str) -> int:
        return self._powers[self._seat].holds(item)

    def shows_in(self, zone: str) -> bool:
        return self._powers[self._seat].shows_in(zone)


class Bound(Record):
    side: str  # "most" or "least".
    figure: int

    def admits(self, value: int) -> bool:
        return value <= self.figure if self.side == "most" else value >= self.figure

    def __str__(self) -> str:
        return f"at {self.side} {self.figure}"


class Condition(Record):
    @abstractmethod
    def holds(self, known: Known) -> bool: ...


class Befell(Condition):
    what: str
    words: str
    bound: Bound = Bound("least", 1)

    def __str__(self) -> str:
        return self.words

    def holds(self, known: Known) -> bool:
        return self.bound.admits(known.befell(self.what))


class Garrison(Condition):
    zone: str
    bound: Bound
    enemies: bool

    def __str__(self) -> str:
        return f"{self.zone} holds {self.bound}{' enemies' * self.enemies}"

    def holds(self, known: Known) -> bool:
        return self.bound.admits(known.units_in(self.zone, enemies=self.enemies))


class Price(Condition):
    resource: str
    bound: Bound

    def __str__(self) -> str:
        return f"{self.resource} costs {self.bound}"

    def holds(self, known: Known) -> bool:
        return self.bound.admits(known.price(self.resource))


class Stock(Condition):
    item: str
    bound: Bound

    def __str__(self) -> str:
        return f"I have {self.bound} {self.item}"

    def holds(self, known: Known) -> bool:
        return self.bound.admits(known.stock(self.item))


class Held(Condition):
    zone: str

    def __str__(self) -> str:
        return f"I hold {self.zone}"

    def holds(self, known: Known) -> bool:
        return known.shows_in(self.zone)


class Test(Record):
    """Conditions joined by `and`."""

    conditions: tuple[Condition, ...]

    def __str__(self) -> str:
        return " and ".join(map(str, self.conditions))

    def passes(self, play: Play, seat: str) -> bool:
        known = Known(play, seat)
        return all(condition.holds(known) for condition in self.conditions)


class Conditional(Order):
    order: Order
    keyword: str
    test: Test

    def __str__(self) -> str:
        return f"{self.order} {self.keyword} {self.test}"

    @property
    def step(self) -> Step:
        return self.order.step

    @property
    def bare(self) -> Order:
        return self.order

    def applies(self, play: Play, seat: str) -> bool:
        return self.test.passes(play, seat) == (self.keyword == "if")

    def play(self, play: Play, seat: str) -> Done | None:
        if not self.applies(play, seat):
            truth = "not " if self.keyword == "if" else ""
            words = f'When its go came, "{self.test}" was {truth}true.'
            raise Impossible("B15", words, contingent=True)
        return self.order.play(play, seat)


def read_test(words: Words) -> Test:
    usage, words.usage = words.usage, f"a condition, which is one of: {'; '.join(USAGES)}"
    conditions = [_condition(words)]
    while words.take("and"):
        conditions.append(_condition(words))
    if words.peek() in ("or", *CONDITIONS):
        raise Unreadable('conditions are joined only by "and". For "or", write the order twice.')
    if len(conditions) > _MOST_CONDITIONS:
        raise Unreadable(f"an order has at most {_MOST_CONDITIONS} conditions.")
    words.usage = usage
    return Test(tuple(conditions))


def _condition(words: Words) -> Condition:
    if zone := words.whole_name(words.options.map.names["territory or sea"], ("holds", "has")):
        return _garrison(words, zone)
    words.take("the", "my")
    if words.peek(1) == "took" and words.take("attack", "i"):
        words.take("took")
        zone = words.zone()
        return Befell(took(zone), f"the attack took {zone}")
    if words.take("i"):
        return _own(words)
    if words.take("price"):
        words.take("of")
    if words.at_resource():
        resource = words.resource()
        words.take("price")
        words.take("costs", "cost", "is", "are")
        return Price(resource, _bound(words))
    if words.next_of(("holds", "has", "attacked", "attacks")) in ("attacked", "attacks"):
        power = words.power()
        words.take("attacked", "attacks")
        words.expect("me")
        return Befell(attacked_by(power), f"{power} attacked me")
    if not words.mentions(("holds", "has")):
        words.fail("a condition")
    return _garrison(words, words.zone())


def _garrison(words: Words, zone: str) -> Condition:
    words.expect("holds", "has")
    bound = _bound(words)
    enemies = bool(words.take("enemies", "enemy"))
    if zone in words.options.map.seas and words.peek() in ("army", "armies"):
        raise Unreadable(f"only ships are counted in {zone}, and not the armies aboard.")
    words.take(*UNIT_WORDS)
    return Garrison(zone, bound, enemies)


def _own(words: Words) -> Condition:
    if words.take("hold"):
        return Held(words.zone())
    if words.take("lose", "lost") or (words.expect("have") and words.take("lost")):
        bound = Bound("least", words.number()) if words.at_number() else _bound(words)
        words.take(*UNIT_WORDS)
        return Befell(LOST, f"I have lost {bound}", bound)
    bound = _bound(words)
    return Stock(words.good(), bound)


def _bound(words: Words) -> Bound:
    if word := words.take("under", "below", "over", "above"):
        figure = words.number(least=word in ("under", "below"))
        return (
            Bound("most", figure - 1) if word in ("under", "below") else Bound("least", figure + 1)
        )
    words.expect("at")
    return Bound(words.expect("most", "least"), words.number(least=0))
