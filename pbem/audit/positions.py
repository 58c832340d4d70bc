"""Holding the views in a player's reports to the positions that an audit passes through."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from pbem.claims.claim import alike
from pbem.kit.contract import AnyRuleset


@dataclass
class Sighting:
    """One report's view. After a ruling a report is sent again, so any position may match."""

    rules: AnyRuleset
    seat: str | None
    view: Any
    whole: list[bool] = field(default_factory=list)
    """For each position of the replay in its turn, whether that gives this view."""
    public: list[bool] = field(default_factory=list)
    """The same of what everyone knows, which needs no openings."""


class Positions:
    def __init__(self) -> None:
        self._by_turn: dict[int, list[Sighting]] = defaultdict(list)

    def expect(self, turn: int, sighting: Sighting) -> Sighting:
        self._by_turn[turn].append(sighting)
        return sighting

    def replayed(self, turn: int, state: Any) -> None:
        for each in self._by_turn.get(turn, ()):
            each.whole.append(alike(each.rules.view(state, each.seat), each.view))

    def watched(self, turn: int, public: Any) -> None:
        for each in self._by_turn.get(turn, ()):
            if isinstance(each.view, each.rules.state_type):  # Or it has no public part to take.
                ours, theirs = (each.rules.view(state, None) for state in (public, each.view))
                each.public.append(alike(ours, theirs))
