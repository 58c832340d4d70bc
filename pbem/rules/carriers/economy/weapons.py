"""B10: nukes and L-stars, and the research that the first of each needs."""

from pbem.rules.carriers.core.play import (
    Done,
    Event,
    Impossible,
    Limit,
    Order,
    Play,
    Step,
    event,
    priced,
    within,
)
from pbem.rules.carriers.core.state import State
from pbem.rules.carriers.core.units import counted
from pbem.rules.carriers.economy.deck import turn_cards
from pbem.rules.carriers.economy.market import price_limit
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words, clause

WEAPONS = {"nuke": "nuke", "lstar": "L-star"}


@event("weapons_built")
class WeaponsBuilt(Event):
    seat: str
    weapon: str
    count: int
    cost: dict[str, int]

    def apply(self, state: State) -> None:
        power = state.powers[self.seat]
        power.pay(self.cost)
        power.stores[self.weapon + "s"] += self.count
        if self.weapon in WEAPONS:
            power.first_built.setdefault(self.weapon, state.turn)


def _cost(play: Play, weapon: str, count: int = 1) -> dict[str, int]:
    price, minerals = (getattr(play.figures, f"{weapon}_{part}") for part in ("price", "minerals"))
    return {"cash": count * price, "minerals": count * minerals}


def _possible(play: Play, seat: str, weapon: str, wanted: int | None) -> tuple[int, str]:
    if play.state.turn == 1:
        raise Impossible("B2", "Turn 1 has no nukes or L-stars. Wait a turn.")
    held, limit = play.state.powers[seat].stores[weapon + "s"], play.state.store_limit(seat)
    what = f"One {WEAPONS.get(weapon, weapon)}"
    return within(
        wanted,
        Limit(limit - held, "B4", f"You have {held}, and can store {limit}."),
        *(play.affordable(seat, item, n, "B10", what) for item, n in _cost(play, weapon).items()),
    )


def build_weapons(play: Play, seat: str, weapon: str, wanted: int | None) -> Done:
    """At the figures `WEAPON_price` and `WEAPON_minerals`."""
    count, cut = _possible(play, seat, weapon, wanted)
    cost = _cost(play, weapon, count)
    play.emit(WeaponsBuilt(seat, weapon, count, cost))
    return Done(f"{counted(count, WEAPONS.get(weapon, weapon))}, for {priced(cost)}.", cut)


class BuildWeapons(Order):
    when = Step.BUILD
    count: int | None
    weapon: str

    def __str__(self) -> str:
        return f"build {counted(self.count, self.weapon)}"

    def play(self, play: Play, seat: str) -> Done:
        name = WEAPONS[self.weapon]
        if self.weapon not in play.state.powers[seat].first_built:
            words = f"Your first {name} needs research. Write: research {self.weapon}"
            raise Impossible("B10", words)
        if play.tally[seat, self.weapon]:
            raise Impossible("B10", f"Research yields exactly one {name}. Build more next turn.")
        return build_weapons(play, seat, self.weapon, self.count)


class Research(Order):
    when = Step.BUILD
    weapon: str
    most: int | None

    def __str__(self) -> str:
        return f"research {self.weapon}{clause('max', self.most)}"

    def play(self, play: Play, seat: str) -> Done:
        weapon, name = self.weapon, WEAPONS[self.weapon]
        if weapon in play.state.powers[seat].first_built:
            words = f"You have already built your first {name}. Write: build 1 {weapon}"
            raise Impossible("B10", words, contingent=bool(play.tally[seat, weapon]))
        _possible(play, seat, weapon, 1)
        cost = _cost(play, weapon)
        card, search = turn_cards(
            play, seat, "B10", weapon, lambda card: card == weapon, self.most, cost["cash"]
        )
        if card is not None:
            play.emit(WeaponsBuilt(seat, weapon, 1, cost))
            play.tally[seat, weapon] += 1
        return Done(
            f"Cards cost {play.figures.card_price:,} each, and the {name} {priced(cost)}.",
            luck=f"{search}: {'it is built' if card else 'none showed'}.",
        )


@verb("B10", "research (nuke | lstar) [max AMOUNT]")
def _research(words: Words) -> Order:
    return Research(words.unit(*WEAPONS), price_limit(words, "max", "maximum"))
