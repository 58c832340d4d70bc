"""What the public log alone can show of a table game."""

from collections.abc import Callable
from typing import Any

from pbem.kit import Citations, Json, Refused, Roll, Status
from pbem.rules.table import sealing
from pbem.rules.table.dice import Picked, Rolled, picks
from pbem.rules.table.play import Entered


class TableWatcher:
    def __init__(self, journal: int, status: Callable[[int], Status]):
        self._journal, self._status = journal, status
        self._citations = Citations()
        self._rolls: dict[str, Roll] = {}
        self._opened: dict[str, Any] = {}

    def status(self) -> Status:
        return self._status(self._journal)

    def findings(self) -> list[str]:
        return [
            Citations.FINDING,
            "The journal has no gaps, and its results, picks and opened secrets are right.",
        ]

    def roll(self, name: str, roll: Roll) -> None:
        self._citations.rolled(name, roll.faces)
        self._rolls[name] = roll

    def event(self, event: Any) -> None:
        self._citations.cited_by(event)
        if not isinstance(event, Entered) or event.number != self._journal + 1:
            raise Refused(f"it is not entry {self._journal + 1} of the journal, which is due.")
        self._journal = event.number
        if not self._is_right(event):
            raise Refused(f"entry {event.number} of the journal is not what was rolled or sealed.")

    def _is_right(self, event: Entered) -> bool:
        match event:
            case Rolled(dice=dice, throw=throw) if throw is not None:
                rolled = self._rolls[throw.roll]
                same_dice = (dice.count, dice.sides) == (len(rolled.faces), rolled.sides)
                said = event.words == str(dice) and rolled.purpose.endswith(f" for {event.purpose}")
                return same_dice and said and event.result == dice.result(throw.faces)
            case Picked(items=items, throws=throws):
                sides = [self._rolls[throw.roll].sides for throw in throws]
                fair = sides == [len(items) - n for n in range(len(throws))]
                return fair and event.chosen == picks(items, throws)
            case sealing.Opened():
                sealed = self._opened.pop(sealing.label(event.of), None)
                return bool(sealed == {"name": event.name, "words": event.words})
        return True

    def seal(self, label: str) -> None:
        if label != sealing.label(self._journal):
            raise Refused("no entry of the journal accounts for this seal.")

    def opening(self, label: str, value: Any, public: bool = True) -> None:
        if public:
            self._opened[label] = value

    def ruling(self, changes: Json) -> None:
        """A ruling moves cards, which nothing here follows."""

    def turn_ended(self) -> None:
        self._citations.turn_ended()
        self._rolls.clear()
