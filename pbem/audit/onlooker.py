"""The ruleset's own checks of the public log, which need no secrets."""

import copy
from collections.abc import Callable, Iterable
from typing import Any

from pbem.audit.verdict import Check
from pbem.errors import Refused
from pbem.proof.encoding import Json
from pbem.proof.entries import Entry, Event, Game, Roll, Seal
from pbem.proof.seals import Opening
from pbem.rules.contract import AnyRuleset, Status, Watcher
from pbem.rules.results import is_runner_label
from pbem.text import quoted


class Onlooker:
    def __init__(self, game: Game, rules: AnyRuleset | None):
        self._rules = rules
        self._watcher = (
            rules.watcher(game.options, game.seats, game.public_position) if rules else None
        )
        self._marks: dict[int, Watcher | None] = {}
        self._through = 0
        self._stopped = "" if rules else f"this pbem does not have the ruleset {quoted(game.rules)}"

    def stop(self, why: str) -> None:
        self._stopped = self._stopped or why

    def _ask(self, question: Callable[[Watcher], object]) -> None:
        if self._watcher and not self._stopped:
            try:
                question(self._watcher)
            except (LookupError, ValueError, TypeError) as error:
                # A ruleset applies its own events unchecked; these came from the referee.
                raise Refused(f"it does not fit the game so far ({quoted(error)}).") from None

    def result(self, entry: Entry, label: str | None) -> None:
        """`label` is that of the seal that the entry makes or opens."""
        data, rules = entry.data, self._rules
        if isinstance(data, Roll):
            self._ask(lambda watcher: watcher.roll(f"{entry.turn}.{data.index}", data))
        elif isinstance(data, Event) and rules:
            self._ask(lambda watcher: watcher.event(rules.fact(data)))
        elif label is not None and not is_runner_label(label):
            if isinstance(data, Seal):
                self._ask(lambda watcher: watcher.seal(label))
            elif isinstance(data, Opening):
                self._opening(label, data.value)

    def own_secret(self, label: str, value: Any) -> None:
        if not is_runner_label(label):
            self._ask(lambda watcher: watcher.opening(label, value, public=False))

    def ruling(self, changes: Json) -> None:
        self._ask(lambda watcher: watcher.ruling(changes))

    def mark(self, turn: int) -> None:
        self._marks[turn] = copy.deepcopy(self._watcher)

    def roll_back(self, turn: int, opened_since: Iterable[tuple[str, Any]]) -> None:
        """What was opened in the void turns stays open."""
        self._watcher = copy.deepcopy(self._marks[turn])
        for label, value in opened_since:
            self._opening(label, value)

    def _opening(self, label: str, value: Any) -> None:
        self._ask(lambda watcher: watcher.opening(label, value))

    def turn_ended(self, turn: int) -> None:
        self._ask(lambda watcher: watcher.turn_ended())
        self._through = self._through if self._stopped else turn

    def status(self) -> Status | None:
        return self._watcher.status() if self._watcher and not self._stopped else None

    def check(self) -> Check:
        if not (self._stopped or self._watcher):
            return Check(
                "public play", True, self._through, "This ruleset has no checks of its own."
            )
        if self._stopped or not self._watcher:
            after = f" after turn {self._through}" if self._through else ""
            return Check(
                "public play", False, self._through, f"Not checked{after}: {self._stopped}."
            )
        return Check("public play", True, self._through, " ".join(self._watcher.findings()))
