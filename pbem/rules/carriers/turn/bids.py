"""B2: which stages a power plays, and in what sequence the bidders act."""

from collections.abc import Sequence

from pbem.kit import Names, Record, Throw
from pbem.rules.carriers.core.play import Done, Event, Order, Play, Step, event
from pbem.rules.carriers.core.state import BID_STAGES, STAGES, State
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words

_STAGE_NAMES = Names("stage", BID_STAGES, {str(STAGES.index(s) + 1): s for s in BID_STAGES})


@event("stage_opened")
class StageOpened(Event):
    stage: str
    bidders: tuple[str, ...]

    def apply(self, state: State) -> None:
        """Bids are news, not state."""


class SequenceDie(Record):
    seat: str
    throw: Throw


@event("sequenced")
class Sequenced(Event):
    stage: str
    sequence: tuple[str, ...]
    dice: tuple[SequenceDie, ...]

    def apply(self, state: State) -> None:
        """The sequence lasts only for the stage."""


class Bid(Order):
    when = Step.START
    open_to_the_fallen = True
    named: str

    @property
    def stage(self) -> str:
        return self.named

    def __str__(self) -> str:
        return f"bid {self.named}"

    def play(self, play: Play, seat: str) -> Done:
        return Done("Everyone sees the bid, and nobody whether you have orders for it.")


def sequence(play: Play, stage: str, bidders: Sequence[str]) -> tuple[str, ...]:
    """Highest die first; those tied roll again among themselves; a lone bidder does not roll."""
    dice: list[SequenceDie] = []

    def ranked(seats: Sequence[str]) -> list[str]:
        if len(seats) == 1:
            return list(seats)
        by_face: dict[int, list[str]] = {}
        for seat in seats:
            throw = play.ctx.roll(f"{seat} rolls for sequence in the {stage} stage", seat=seat)
            dice.append(SequenceDie(seat, throw))
            by_face.setdefault(throw.faces[0], []).append(seat)
        return [seat for face in sorted(by_face, reverse=True) for seat in ranked(by_face[face])]

    order = tuple(ranked(bidders))
    play.emit(Sequenced(stage, order, tuple(dice)))
    return order


@verb("B2", "bid (sell | attack | move | build | buy)")
def _bid(words: Words) -> Order:
    words.take("for")
    words.take("stage")
    return Bid(_STAGE_NAMES.find(words.word("a stage")))
