"""The odds of what happened, in one roll and over a whole game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from pbem.audit.proofs import odds_of
from pbem.errors import Refused
from pbem.kit import odds
from pbem.kit.events import throws_in
from pbem.proof.entries import Entry, Event, Roll
from pbem.proof.ledger import Ledger
from pbem.reports.documents import Odds
from pbem.rules import registry
from pbem.text import quoted

_UNUSUAL = 0.05


@dataclass(frozen=True)
class SeatLuck:
    seat: str
    dice: int
    pips: int
    expected: float
    p_value: float
    """The chance that fair dice fall at least this far from expectation, either way."""
    exact: bool
    chance: str
    unusual: bool
    """Even allowing for the number of seats, any of which might have been the unlucky one."""


@dataclass(frozen=True)
class Luck:
    kind: ClassVar[str] = "luck"
    name: str
    seats: tuple[SeatLuck, ...]


def luck(lines: Iterable[bytes]) -> Luck:
    """Each seat's public dice. Cards and picks from lists are rolled for no seat."""
    entries = (Entry.parse(line, trusted=True) for line in lines)
    game = Ledger.begin(next(entries)).game
    rolled: dict[str, list[tuple[int, int]]] = {}
    for entry in entries:
        if isinstance(roll := entry.data, Roll) and roll.seat:
            rolled.setdefault(roll.seat, []).extend((roll.sides, face) for face in roll.faces)
    return Luck(
        game.name, tuple(seat_luck(s, dice, len(rolled)) for s, dice in sorted(rolled.items()))
    )


def seat_luck(seat: str, dice: list[tuple[int, int]], seats: int) -> SeatLuck:
    sides, pips = [die for die, _ in dice], sum(face for _, face in dice)
    # The total of fair dice is symmetric, so twice the nearer tail is the two-sided test.
    nearer = min(odds.tails(sides, pips))
    p_value = min(2 * float(nearer), 1.0)
    expected, exact = sum(die + 1 for die in sides) / 2, not isinstance(nearer, float)
    unusual = p_value * seats < _UNUSUAL
    return SeatLuck(seat, len(dice), pips, expected, p_value, exact, odds.percent(p_value), unusual)


def odds_of_roll(lines: Iterable[bytes], turn: int, index: int) -> Odds:
    entries = (Entry.parse(line, trusted=True) for line in lines)
    game, name = Ledger.begin(next(entries)).game, f"{turn}.{index}"
    own = [entry.data for entry in entries if entry.turn == turn]
    roll = next((data for data in own if isinstance(data, Roll) and data.index == index), None)
    if roll is None:
        raise Refused(f"there is no roll {name} in this log.")
    forecasts: list[odds.Forecast] = []
    if game.rules in registry.names():
        rules = registry.ruleset(game.rules)
        for event in (rules.fact(data) for data in own if isinstance(data, Event)):
            if any(throw.roll == name for throw in throws_in(event)):
                forecasts += rules.look_back(game.options, event)
    showed = f"Roll {name}, {quoted(roll.purpose, 600)}, showed {' '.join(map(str, roll.faces))}."
    return Odds(tuple(forecasts), (showed, odds_of(game.rules, roll)))
