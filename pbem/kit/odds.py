"""Exact odds for dice."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import erfc, sqrt

MOST_WORK = 3_000_000
"""Dice times possible totals, beyond which counting every way would keep a player waiting."""


@dataclass(frozen=True)
class Chance:
    outcome: str
    exactly: str
    percent: str
    happened: bool = False


@dataclass(frozen=True)
class Forecast:
    title: str
    chances: tuple[Chance, ...]


def percent(chance: Fraction | float) -> str:
    if 0 < chance < 0.0005:
        return "under 0.1%"
    return "over 99.9%" if 0.9995 < chance < 1 else f"{float(chance):.1%}"


def chance_of(outcome: str, chance: Fraction, happened: bool = False) -> Chance:
    exactly = str(chance) if chance.denominator < 10**12 else ""
    return Chance(outcome, exactly, percent(chance), happened)


def can_count(sides: Sequence[int]) -> bool:
    return len(sides) * sum(sides) <= MOST_WORK


def dice_totals(sides: Sequence[int]) -> dict[int, int]:
    """For dice with these numbers of sides: each total, and in how many ways it can fall."""
    ways = [1]
    for die in sides:
        running = [0, *accumulate(ways)]
        size = len(ways)
        ways = [
            running[min(n + 1, size)] - running[max(n + 1 - die, 0)] for n in range(size + die - 1)
        ]
    return dict(enumerate(ways, len(sides)))


def tails(sides: Sequence[int], total: int) -> tuple[Fraction | float, Fraction | float]:
    """The chances of at most this total, and of at least it. A float is an approximation."""
    if len(sides) == 1:
        return Fraction(total, sides[0]), Fraction(sides[0] - total + 1, sides[0])
    if can_count(sides):
        ways = dice_totals(sides)
        every, below = sum(ways.values()), sum(n for value, n in ways.items() if value < total)
        return Fraction(below + ways[total], every), Fraction(every - below, every)
    mean, spread = sum(s + 1 for s in sides) / 2, sqrt(sum(s * s - 1 for s in sides) / 6)
    return erfc((mean - total - 0.5) / spread) / 2, erfc((total - mean - 0.5) / spread) / 2


def forecast(
    title: str, sides: Sequence[int], outcome: Callable[[int], str], total: int | None = None
) -> Forecast:
    """The chance of each outcome that a total can have. `total` is the one that fell, if any."""
    ways: Counter[str] = Counter()
    for value, count in dice_totals(sides).items():
        ways[outcome(value)] += count
    fell = None if total is None else outcome(total)
    every = ways.total()
    return Forecast(
        title, tuple(chance_of(o, Fraction(n, every), o == fell) for o, n in ways.items())
    )


def both_tails(value: int, low: Fraction | float, high: Fraction | float) -> str:
    about = "" if isinstance(low, Fraction) else "about "
    return (
        f"Fair dice give {value} or more {about}{percent(high)} of the time, "
        f"and {value} or less {about}{percent(low)}."
    )


def in_words(faces: Sequence[int], sides: int) -> str:
    """How likely a roll's total of pips was, in a sentence."""
    return both_tails(sum(faces), *tails([sides] * len(faces), sum(faces)))
