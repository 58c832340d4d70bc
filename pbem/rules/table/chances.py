"""The exact odds of any roll that the table can make."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from pbem.kit import Forecast, Refused, both_tails, chance_of, dice_totals
from pbem.rules.table.dice import Dice

_MOST_STEPS = 1_000_000
_MOST_ROWS = 120


def _ways(dice: Dice) -> Counter[int]:
    """Each result, and in how many ways the dice can fall to give it."""
    ways: Counter[int] = Counter()
    if dice.hit:
        reach = (
            dice.sides - (dice.hit - dice.modifier) + 1
            if dice.hit > 0
            else -dice.hit - dice.modifier
        )
        good = min(max(reach, 0), dice.sides)
        kept, best_kept = abs(dice.keep) or dice.count, (dice.keep > 0) == (dice.hit > 0)
        for hits in range(dice.count + 1):
            counted = min(hits, kept) if best_kept else max(hits - (dice.count - kept), 0)
            misses = dice.count - hits
            ways[counted] += comb(dice.count, hits) * good**hits * (dice.sides - good) ** misses
    elif not dice.keep and dice.count * dice.count * dice.sides <= _MOST_STEPS:
        for total, count in dice_totals([dice.sides] * dice.count).items():
            ways[total + dice.modifier] = count
    elif dice.keep and comb(dice.sides + dice.count - 1, dice.count) * dice.count <= _MOST_STEPS:
        for faces in combinations_with_replacement(range(1, dice.sides + 1), dice.count):
            orderings = factorial(dice.count) // prod(map(factorial, Counter(faces).values()))
            ways[dice.result(faces)] += orderings
    else:
        raise Refused(f"{dice} can fall in too many ways to count. Ask about fewer dice.")
    return +ways


def chances(dice: Dice, result: int | None = None) -> Forecast:
    ways, rows = _ways(dice), []
    every = left = ways.total()
    step = len(ways) // _MOST_ROWS + 1
    for place, (value, count) in enumerate(sorted(ways.items())):
        if place % step == 0 or value == result:
            rows.append(chance_of(f"{value} or more", Fraction(left, every), value == result))
        left -= count
    return Forecast(f"{dice} gives", tuple(rows))


def in_words(dice: Dice, faces: tuple[int, ...]) -> str:
    """Raises `Refused` if there are too many ways to count."""
    ways, result = _ways(dice), dice.result(faces)
    low, high = (
        Fraction(sum(n for v, n in ways.items() if way * v <= way * result), ways.total())
        for way in (1, -1)
    )
    return f"The result is {result}{' hits' * bool(dice.hit)}. {both_tails(result, low, high)}"
