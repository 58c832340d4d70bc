"""F3: the rows of a task force, and its submarines' depth."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Self

from pbem.rules.fleets.core.cards import ESCORTS, Ship
from pbem.rules.fleets.core.play import Choice, Done, Event, Impossible, Order, Play, event
from pbem.rules.fleets.core.state import State, Step
from pbem.rules.fleets.core.words import Words


def sizes(state: State, seat: str) -> list[int]:
    rows = [vessel.row for vessel in state.forces[seat].ships.values()]
    return [rows.count(number) for number in range(1, state.figures.rows + 1)]


def in_order(rows: Sequence[int]) -> bool:
    """F3: no row holds more than the row in front."""
    return all(front >= behind for front, behind in pairwise(rows))


def open_rows(state: State, seat: str, leaving: int = 0) -> list[int]:
    """The rows that may take one more ship, if one leaves the row `leaving`."""
    now = list(enumerate(sizes(state, seat), 1))
    return [
        row
        for row, _ in now
        if row != leaving and in_order([size + (n == row) - (n == leaving) for n, size in now])
    ]


def usual_row(state: State, seat: str, ship: Ship) -> int:
    """An escort goes to the front, and a larger ship as far back as it may."""
    return 0 if ship.submarine else 1 if ship.pile == ESCORTS else open_rows(state, seat)[-1]


def shifts(state: State, seat: str, row: int) -> list[int]:
    return [to for to in open_rows(state, seat, row) if abs(to - row) == 1] if row else []


@event("shifted")
class Shifted(Choice):
    seat: str
    ship: str
    row: int

    def apply(self, state: State) -> None:
        state.vessel(self.ship).row = self.row
        state.now.step = Step.DIVE

    def order(self) -> Order:
        return Shift(self.ship, self.row)


class Shift(Order):
    step = Step.SHIFT
    ship: str
    row: int = 0
    way: str = ""

    @classmethod
    def read(cls, words: Words) -> Self:
        ship = words.ship()
        if way := words.take("forward", "back"):
            return cls(ship, way=way)
        words.expect("to", "forward", "back")
        words.take("row")
        return cls(ship, words.number("a row's number"))

    def __str__(self) -> str:
        return f"shift {self.ship} {self.way or f'to row {self.row}'}"

    def play(self, play: Play, seat: str) -> Done:
        start = play.own_ship(seat, self.ship, "F3").row
        row = self.row or start + (1 if self.way == "back" else -1)
        if play.state.now.step is not Step.SHIFT:
            raise Impossible("F4", "Only one ship may shift in a turn.")
        if not start:
            raise Impossible("F3", f"{self.ship} is a submarine, and stands in no row.")
        if abs(row - start) != 1 or not 1 <= row <= play.figures.rows:
            raise Impossible("F4", f"{self.ship} is in row {start}, and may shift one row.")
        if row not in shifts(play.state, seat, start):
            raise Impossible("F3", "That would leave a row with more ships than the row in front.")
        play.emit(Shifted(seat, self.ship, row))
        return Done(f"{self.ship} shifts to row {row}.")


@event("closed_up")
class ClosedUp(Event):
    seat: str
    ship: str
    row: int

    def apply(self, state: State) -> None:
        state.vessel(self.ship).row = self.row


def close_up(play: Play, seat: str) -> None:
    """After a loss, the ship worth least steps forward from any row that is now too long."""
    while not in_order(rows := sizes(play.state, seat)):
        front = next(n for n, (ahead, behind) in enumerate(pairwise(rows), 1) if behind > ahead)
        ship = min(play.state.forces[seat].row(front + 1), key=lambda s: play.box.ships[s].points)
        play.emit(ClosedUp(seat, ship, front))


@event("dived")
class Dived(Event):
    seat: str
    ship: str

    def apply(self, state: State) -> None:
        state.vessel(self.ship).active = False


@event("stayed_active")
class StayedActive(Choice):
    seat: str
    ship: str

    def apply(self, state: State) -> None:
        pass

    def order(self) -> Order:
        return Depth(self.ship, dive=False)


class Depth(Order):
    """Diving costs nothing, so a submarine dives unless it is told to stay."""

    step = Step.DIVE
    ship: str
    dive: bool

    @classmethod
    def read_dive(cls, words: Words) -> Self:
        return cls("" if words.take("all") or not words.peek() else words.ship(), dive=True)

    @classmethod
    def read_keep(cls, words: Words) -> Self:
        ship = words.ship(also_stop=("active",))
        words.expect("active")
        return cls(ship, dive=False)

    def __str__(self) -> str:
        return f"dive {self.ship or 'all'}" if self.dive else f"keep {self.ship} active"

    def play(self, play: Play, seat: str) -> Done:
        if not self.ship:
            return Done("Your submarines dive, as they would with no order.")
        vessel = play.own_ship(seat, self.ship, "F3")
        if vessel.row:
            raise Impossible("F3", f"{self.ship} is not a submarine.")
        if self.dive:
            play.staying_active.discard(self.ship)
            return Done(f"{self.ship} is passive until it fires.")
        if not vessel.active:
            raise Impossible("F3", f"{self.ship} is passive. Only firing makes it active.")
        play.staying_active.add(self.ship)
        return Done(f"{self.ship} stays active.")


def dive(play: Play, seat: str) -> None:
    for ship, vessel in list(play.state.fleet(seat)):
        if vessel.active:
            play.emit(
                (StayedActive if ship.name in play.staying_active else Dived)(seat, ship.name)
            )
