"""A bot's file of orders."""

from contextlib import suppress
from random import Random

from pbem.kit import Fate, Line, Unreadable
from pbem.rules.carriers.bots import staff, treasury
from pbem.rules.carriers.bots.mind import Mind
from pbem.rules.carriers.core.play import Order
from pbem.rules.carriers.core.state import BID_STAGES
from pbem.rules.carriers.core.view import View
from pbem.rules.carriers.reading import read_order
from pbem.rules.carriers.turn import pace
from pbem.rules.carriers.turn.rehearsal import rehearse


def bot_orders(view: View, seat: str, chance: Random) -> list[str]:
    """Plan freely, keep to three stages, and strike out what a rehearsal shows cannot be done."""
    if not view.gives_orders(seat):
        return []
    mind = Mind(view, seat, chance)
    planned = [*staff.plan(mind)]
    if mind.power.stands:
        more = (text for plugged in view.options.plugged for text in plugged.plan(mind))
        planned = [*more, *planned, *treasury.plan(mind)]
    orders = []
    for text in planned:
        with suppress(Unreadable):  # A referee's figures can put a sum out of an order's range.
            orders.append(read_order(text, view.options))
    stages = _stages(mind, orders)
    lines = [Line(n, order) for n, order in enumerate(orders) if order.stage in (None, *stages)]
    outcomes = (
        outcome for scene in rehearse(view, seat, lines).scenes for outcome in scene.outcomes
    )
    possible = {outcome.line for outcome in outcomes if outcome.fate is not Fate.SKIPPED}
    chosen = [line.order for line in lines if line.number in possible]
    feints = [f"bid {stage}" for stage in stages if all(order.stage != stage for order in chosen)]
    return [*map(str, chosen), *(feints if mind.sometimes(20) else ())]


def _stages(mind: Mind, orders: list[Order]) -> list[str]:
    view, named = mind.view, {order.stage for order in orders}
    ahead = BID_STAGES[BID_STAGES.index(view.stage) :] if view.stage in BID_STAGES else BID_STAGES
    wanted = [stage for stage in ahead if stage in named]
    mind.chance.shuffle(wanted)
    wanted.sort(key=lambda stage: stage != "sell" or mind.can_spare(1500))
    wanted = wanted[: mind.figures.stages_a_turn - len(mind.power.bids)]
    return [stage for stage in wanted if stage == view.stage or not pace.by_stage(view)]
