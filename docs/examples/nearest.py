"""Nearest: a small ruleset. Each seat hides a number, a die is rolled, and the nearest wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from pbem.kit import Context, Fate, Line, Outcome, Ruleset, Status, Table, Unreadable


@dataclass
class State:
    guesses: dict[str, int | None]  # None until it is made; 0 in a view that may not know it.
    winners: list[str] | None = None


@dataclass(frozen=True)
class Guessed:
    kind: ClassVar[str] = "guessed"
    seat: str
    number: int  # 0 in the event that everyone sees.


@dataclass(frozen=True)
class Won:
    kind: ClassVar[str] = "won"
    winners: tuple[str, ...]


class Nearest(Ruleset[State, State, int]):
    name = "nearest"
    version = "1"
    events = {"guessed": Guessed, "won": Won}
    usual_seats = ("north", "south")
    state_type = view_type = State

    def setup(self, options: dict[str, Any], seats: Sequence[str], position: Table | None) -> State:
        return State(dict.fromkeys(sorted(seats)))

    def position(self, state: State) -> dict[str, Any]:
        return {"guesses": state.guesses, "winners": state.winners}

    def parse(self, text: str, view: State | None) -> int:
        if text not in ("1", "2", "3", "4", "5", "6"):
            raise Unreadable("write a number from 1 to 6.")
        return int(text)

    def resolve(
        self, state: State, orders: Mapping[str, Sequence[Line[int]]], ctx: Context
    ) -> None:
        for seat, lines in orders.items():
            for line in lines[-1:]:
                ctx.emit(Guessed(seat, 0))
                ctx.emit(Guessed(seat, line.order), to=(seat,))
                ctx.tell(seat, Outcome(line.number, str(line.order), Fate.DONE, "Noted."))
        if all(state.guesses.values()):
            [face] = ctx.roll("the number to be near").faces
            off = {seat: abs((guess or 0) - face) for seat, guess in state.guesses.items()}
            ctx.emit(Won(tuple(seat for seat in off if off[seat] == min(off.values()))))

    def apply(self, state: State, event: Guessed | Won) -> None:
        if isinstance(event, Guessed):
            state.guesses[event.seat] = event.number
        else:
            state.winners = list(event.winners)

    def view(self, state: State, seat: str | None) -> State:
        shown = {s: g if s == seat or g is None else 0 for s, g in state.guesses.items()}
        return State(shown, state.winners and list(state.winners))

    def status(self, state: State) -> Status:
        if state.winners:
            return Status("Over", (), {"ending": "nearest guess", "winners": state.winners})
        return Status(
            "Guess", tuple(s for s, guess in state.guesses.items() if guess is None), None
        )

    def bot(self, view: State, chance: Random) -> list[str]:
        return [str(chance.randint(1, 6))]
