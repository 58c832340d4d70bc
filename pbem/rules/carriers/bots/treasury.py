"""A bot's money: loans, the market, building, and dealings with other powers."""

from collections.abc import Iterator

from pbem.rules.carriers.bots.mind import RESERVE, Mind
from pbem.rules.carriers.core.board import RESOURCES
from pbem.rules.carriers.economy.build import hindrance
from pbem.rules.carriers.economy.shipyard import carrier_price, free_numbers, still_needed, yards


def plan(mind: Mind) -> Iterator[str]:
    for part in _bank, _sell, _build, _arm, _buy, _deal, _befriend:
        yield from part(mind)


def _fair_price(mind: Mind) -> int:
    return mind.figures.starting_price // 2


def _bank(mind: Mind) -> Iterator[str]:
    step = mind.figures.loan_step
    if mind.power.cash < mind.bill + step // 5:
        yield f"borrow {step}"
    elif mind.power.loans and mind.power.cash > 2 * mind.bill + step:
        yield f"repay {step}"
    if mind.turns_left < 3 and (mind.leads or mind.sometimes(35)):
        yield "vote detente"


def _sell(mind: Mind) -> Iterator[str]:
    """Into a pool it puts a little; a lot of its own it makes as large as it can."""
    pooled = mind.view.options.market == "pooled"
    least = _fair_price(mind) // (2 if mind.can_spare(1000) and not pooled else 5)
    for resource in RESOURCES:
        spare = mind.power.stores[resource] + 3 - RESERVE  # Stage 2 comes first.
        spare -= mind.figures.store_limit // 2 * (mind.turns_left < 2)  # A full store scores.
        if spare > 0 and mind.view.prices[resource] >= least and (pooled or mind.sometimes(50)):
            yield f"sell {min(spare, 3) if pooled else spare} {resource} min {least}"


def _buy(mind: Mind) -> Iterator[str]:
    stores, cheap = mind.power.stores, _fair_price(mind) // 5
    if mind.can_spare(4000) and mind.sometimes(20):
        yield f"prospect {min(RESOURCES, key=stores.__getitem__)} max {4 * mind.figures.card_price}"
        return
    for resource in RESOURCES:
        if mind.view.prices[resource] <= cheap:
            yield f"buy all {resource} if {resource} costs at most {cheap}"
        elif not stores[resource] and mind.can_spare(2000):
            yield f"buy 1 {resource} max {mind.figures.starting_price}"


def _build(mind: Mind) -> Iterator[str]:
    view, seat, power = mind.view, mind.seat, mind.power
    ready = not still_needed(view, seat) and free_numbers(view, seat)
    if mind.yards and ready and mind.can_spare(carrier_price(view, seat) + 500):
        yield f"build carrier in {mind.pick(mind.yards)}"
    if mind.slipways and sum(power.navies.values()) < 4 and mind.can_spare(500):
        yield f"build {mind.chance.randint(1, 3)} navies in {mind.pick(mind.slipways)}"
    if mind.front and power.units < 40 and mind.can_spare(800) and mind.sometimes(70):
        yield f"build {mind.pick((3, 6))} armies in {mind.pick(mind.front)}"


def _arm(mind: Mind) -> Iterator[str]:
    built, stores = mind.power.first_built, mind.power.stores
    if "nuke" not in built:
        if mind.can_spare(2500):
            yield "research nuke max 2400"
    elif mind.invaders and mind.can_spare(500):
        yield "build 2 nukes"
    elif stores["nukes"] < 3 and mind.can_spare(3000) and mind.sometimes(30):
        yield "build 1 nuke"
    elif stores["lstars"] < 2 and mind.can_spare(4000) and mind.sometimes(40):
        yield "build 1 lstar" if "lstar" in built else "research lstar max 2000"


def _deal(mind: Mind) -> Iterator[str]:
    """Bots cannot confer, so each works the same bargain out from what is public."""
    view, powers = mind.view, mind.view.powers
    resource = RESOURCES[view.turn % len(RESOURCES)]
    ranked = sorted(view.survivors, key=lambda seat: powers[seat].stores[resource])
    buyer, seller = ranked[0], ranked[-1]
    price = 2 * view.prices[resource]
    gap = powers[seller].stores[resource] - powers[buyer].stores[resource]
    if gap > 2 * RESERVE and powers[buyer].cash > 5 * price:
        if mind.seat == seller:
            yield f"sell 2 {resource} to {buyer} for {price}"
        elif mind.seat == buyer:
            yield f"buy 2 {resource} from {seller} for {price}"
    ranked = sorted(view.survivors, key=lambda seat: powers[seat].cash)
    seller, buyer = ranked[0], ranked[-1]
    price = mind.figures.carrier_worth
    if powers[seller].carriers and powers[buyer].cash - powers[seller].cash > 2 * price:
        if mind.seat == seller:
            yield f"sell carrier {min(mind.power.carriers)} to {buyer} for {price}"
        elif mind.seat == buyer:
            seas = [s for s in sorted(yards(view, buyer)) if not hindrance(view, buyer, s)]
            yield from (f"buy carrier from {seller} for {price} at {sea}" for sea in seas[:1])


def _befriend(mind: Mind) -> Iterator[str]:
    """It returns a favour, offers one now and then, and withdraws it from whoever threatens."""
    view, power = mind.view, mind.power
    near = {rival for zone in mind.threats for rival in view.powers_in(zone, mind.seat)}
    for rival in mind.rivals:
        friendly = mind.seat in view.powers[rival].passage
        if rival in power.passage and (rival in near or (not friendly and mind.sometimes(50))):
            yield f"revoke passage from {rival}"
        elif rival not in power.passage and rival not in near and (friendly or mind.sometimes(1)):
            yield f"grant passage to {rival}"
        if rival in power.lent and not friendly:
            yield f"recall lstars from {rival}"
        elif friendly and power.stores["lstars"] and rival not in power.lent:
            yield f"lend 1 lstar to {rival}"
