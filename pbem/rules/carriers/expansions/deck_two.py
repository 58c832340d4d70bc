"""X2: companies in light seas, which a carrier may seize."""

from collections.abc import Iterable, Iterator

from pbem.kit import listed
from pbem.rules.carriers.bots.mind import Mind
from pbem.rules.carriers.core.board import Board, Company
from pbem.rules.carriers.core.expansion import Expansion
from pbem.rules.carriers.core.play import Done, Impossible, Order, Play, Step
from pbem.rules.carriers.core.state import State
from pbem.rules.carriers.movement import tracks
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words
from pbem.rules.carriers.victory import conquest


def _others_companies(state: State, seat: str) -> list[Company]:
    others = (power for other, power in state.powers.items() if other != seat)
    return [
        card for power in others for card in power.companies if card.territory in state.board.seas
    ]


class DeckTwo(Expansion):
    def cards(self, board: Board) -> Iterable[Company]:
        return board.sea_companies

    def plan(self, mind: Mind) -> Iterator[str]:
        seas = {card.territory for card in _others_companies(mind.view, mind.seat)} - mind.closed
        for number in sorted(mind.power.carriers)[:1] if seas else ():
            yield f"move carrier {number} to {mind.pick(sorted(seas))}"
            yield f"seize companies with carrier {number}"


class Seize(Order):
    when = Step.MOVE
    number: int

    def __str__(self) -> str:
        return f"seize companies with carrier {self.number}"

    def play(self, play: Play, seat: str) -> Done:
        sea = play.carrier(seat, self.number, "X2").at
        prizes = [card for card in _others_companies(play.state, seat) if card.territory == sea]
        if not prizes:
            raise Impossible("X2", f"No other power has a company in {sea}.", contingent=True)
        if rivals := play.state.rivals_in(sea, seat):
            words = f"Forces of {listed(rivals)} hold {sea}. Drive them off first."
            raise Impossible("X2", words, contingent=True)
        tracks.reveal(play, seat, self.number, "seizure")
        conquest.take_companies(play, seat, sea)
        return Done(f"It shows itself in {sea}, and takes {listed(prizes)}.")


@verb("X2", "seize companies with carrier N")
def _seize(words: Words) -> Order:
    words.take("companies", "company")
    words.take("with")
    return Seize(words.carrier())


EXPANSION = DeckTwo()
