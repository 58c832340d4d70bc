"""X1: tanks, helicopters, air units and submarines."""

from collections.abc import Iterator

from pbem.rules.carriers.bots.mind import Mind
from pbem.rules.carriers.core.expansion import Expansion
from pbem.rules.carriers.core.figures import Figures
from pbem.rules.carriers.core.play import Order
from pbem.rules.carriers.core.units import Unit
from pbem.rules.carriers.movement.unit_moves import read_airlift
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words


class Forces(Expansion):
    def units(self, figures: Figures) -> Iterator[Unit]:
        def figure(kind: str, what: str) -> int:
            return int(getattr(figures, f"{kind}_{what}", 0))

        for kind in "tank", "helicopter", "air", "submarine":
            price, oil = figure(kind, "price"), figure(kind, "oil")
            yield Unit(
                kind=kind,
                fire_power=figure(kind, "fire_power"),
                kill_points=figure(kind, "kill_points"),
                price=price,
                worth=price * figures.other_worth_percent // 100,
                fare=None if kind == "air" else ("oil", oil),
                airlift_oil=oil if kind == "air" else None,
                spaces=figure(kind, "spaces"),
                aircraft=kind in ("helicopter", "air"),
                takes_a_set=kind in ("tank", "submarine"),
            )

    def plan(self, mind: Mind) -> Iterator[str]:
        if mind.can_spare(1500) and mind.sometimes(50):
            kind = mind.pick(("tank", "tank", "helicopter", "air", "submarine"))
            places = mind.slipways if kind == "submarine" else mind.front
            if places:
                yield f"build {1 + (kind in ('air', 'helicopter'))} {kind} in {mind.pick(places)}"
        for base in sorted(mind.power.stack("air")):
            if base not in mind.front and mind.front:
                yield f"fly all air from {base} to {mind.pick(mind.front)}"


@verb("X1", "fly COUNT air from TERRITORY to TERRITORY")
def _fly(words: Words) -> Order:
    return read_airlift(words)


EXPANSION = Forces()
