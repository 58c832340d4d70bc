"""These names live in `pbem.kit.odds`."""

from pbem.kit.odds import (
    Chance,
    Forecast,
    both_tails,
    can_count,
    chance_of,
    forecast,
    in_words,
    percent,
    tails,
)

__all__ = [
    "Chance",
    "Forecast",
    "both_tails",
    "can_count",
    "chance_of",
    "forecast",
    "in_words",
    "percent",
    "tails",
]
