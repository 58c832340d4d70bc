"""What X6's envirowar and X7's storms and raids do, without betraying a hidden carrier."""

from collections.abc import Collection, Sequence

from pbem.kit import Throw
from pbem.rules.carriers.core.play import Event, Play, event
from pbem.rules.carriers.core.state import State
from pbem.rules.carriers.movement import tracks
from pbem.rules.carriers.war import casualties
from pbem.rules.carriers.war.kills import cheapest_first


@event("weathered")
class Weathered(Event):
    seat: str
    zone: str
    throw: Throw

    def apply(self, state: State) -> None:
        """Any loss has an event of its own."""


def storm(play: Play, zones: Sequence[str], cause: str) -> None:
    """A die for each side in each zone may destroy its cheapest unit. Submarines dive."""
    state = play.state
    for zone in zones:
        for seat in state.powers:
            exposed = [
                g for g in state.showing(seat, zone) if g.kind not in ("carrier", "submarine")
            ]
            if exposed:
                throw = play.ctx.roll(f"{seat} weathers the {cause} in {zone}")
                play.emit(Weathered(seat, zone, throw))
                if throw.faces[0] >= play.figures.storm_destroys_on:
                    weakest = cheapest_first(exposed, play.units)[0]
                    casualties.destroy(play, seat, cause, [weakest.of(1)])
    imperil_carriers(play, zones, cause, play.figures.storm_sinks_carrier_on, list(state.powers))


def imperil_carriers(
    play: Play, zones: Collection[str], cause: str, sinks_on: int, sides: Sequence[str]
) -> None:
    """Every hidden carrier has a veiled die, wherever it is, so that their number tells nothing."""
    at_sea = not play.board.seas.isdisjoint(zones)
    for seat in sides if at_sea else ():
        for number, carrier in sorted(play.state.powers[seat].carriers.items()):
            if carrier.hidden or carrier.sea in zones:
                throw = play.ctx.roll(f"{seat} carrier {number} and the {cause}", veiled=True)
                if carrier.sea in zones and throw.faces[0] >= sinks_on:
                    tracks.lose(play, seat, number, cause)
