"""Rolling dice, and picking from lists, each for a purpose that is stated first."""

import re

from pbem.kit import Record, Throw, Unreadable
from pbem.rules.table.play import Entered, Event, Go, Order, event, form, number_in, said, unquoted
from pbem.rules.table.state import State

MOST_DICE = 1000
MOST_SIDES = 1_000_000
_DICE = (
    r"(?P<count>\d+)? ?d ?(?P<sides>\d+|%)(?: ?k(?P<short>[hl])(?P<kept>\d+))?"
    r"(?: ?(?P<sign>[+-]) ?(?P<modifier>\d{1,7}))?"
    r"(?:,? keep (?:the )?(?P<end>highest|lowest)(?: (?P<keep>\d+))?)?"
    r"(?:,? (?:count )?hits?(?: on)? (?P<hit>\d+) ?(?P<way>\+|-|or more|or less)?)?"
)
_SECRET_AT_THE_END = re.compile(r"(?i),? \(?(secretly|in secret|secret(?=\)))\)?\.?$")
_PURPOSE = r"(?: for (?P<purpose>.+))?"


class Dice(Record):
    count: int
    sides: int
    modifier: int = 0
    keep: int = 0  # The highest so many; below zero, the lowest; 0 for all.
    hit: int = 0  # Count the dice that reach this; below zero, those that do not pass it.

    def __str__(self) -> str:
        words = f"{self.count}d{self.sides}" + (f"{self.modifier:+}" if self.modifier else "")
        if self.keep:
            words += f" keep {'highest' if self.keep > 0 else 'lowest'} {abs(self.keep)}"
        return words + (f" hits {abs(self.hit)}{'+' if self.hit > 0 else '-'}" if self.hit else "")

    def result(self, faces: tuple[int, ...]) -> int:
        """The total plus the modifier; or the hits, with the modifier on each die."""
        kept = sorted(faces, reverse=self.keep > 0)[: abs(self.keep) or None]
        if not self.hit:
            return sum(kept) + self.modifier
        modified = (face + self.modifier for face in kept)
        return sum(face >= self.hit if self.hit > 0 else face <= -self.hit for face in modified)


@event("rolled")
class Rolled(Entered):
    """Of a secret roll, the journal has only that it was made, and what for."""

    dice: Dice
    words: str
    purpose: str
    throw: Throw | None
    result: int | None


@event("rolled_secretly")
class RolledSecretly(Event):
    number: int
    result: int

    def apply(self, state: State) -> None:
        """Only its roller's report changes."""


@event("picked")
class Picked(Entered):
    items: tuple[str, ...]
    chosen: tuple[str, ...]
    purpose: str
    throws: tuple[Throw, ...]


def picks(items: tuple[str, ...], throws: tuple[Throw, ...]) -> tuple[str, ...]:
    """Each roll counts through the items that are left, in the order given."""
    left = list(items)
    return tuple(left.pop(throw.faces[0] - 1) for throw in throws)


class RollDice(Order):
    dice: Dice
    purpose: str
    secret: bool
    in_quotes: bool = False

    def __str__(self) -> str:
        return (
            f"roll {self.dice}{' secretly' * self.secret} for {said(self.purpose, self.in_quotes)}"
        )

    def play(self, go: Go) -> str:
        dice, entry = self.dice, go.entry
        purpose = f"{go.seat} rolls {dice} for {self.purpose}"
        throw = go.ctx.roll(
            purpose, dice=dice.count, sides=dice.sides, seat=go.seat, veiled=self.secret
        )
        result = dice.result(throw.faces)
        shown = (None, None) if self.secret else (throw, result)
        go.ctx.emit(Rolled(*entry, dice, str(dice), self.purpose, *shown))
        if self.secret:
            go.ctx.emit(RolledSecretly(entry[0], result), (go.seat,))
        return f"Your secret result is {result}." if self.secret else ""


class Pick(Order):
    count: int
    items: tuple[str, ...]
    purpose: str
    in_quotes: bool = False

    def __str__(self) -> str:
        items = ", ".join(f'"{item}"' for item in self.items)
        how = "shuffle" if self.count == len(self.items) else f"pick {self.count} from"
        return f"{how} {items} for {said(self.purpose, self.in_quotes)}"

    def play(self, go: Go) -> str:
        entry, purpose = go.entry, f"{go.seat} picks from a list for {self.purpose}"
        throws = tuple(go.ctx.roll(purpose, sides=len(self.items) - n) for n in range(self.count))
        go.ctx.emit(Picked(*entry, self.items, picks(self.items, throws), self.purpose, throws))
        return ""


def _purpose(text: str) -> str:
    if not unquoted(text):
        raise Unreadable(
            'say what it is for, so that it cannot serve for something else: "for ..."'
        )
    return unquoted(text)


def _dice(found: re.Match[str]) -> Dice:
    count = number_in(found["count"], "the number of dice", MOST_DICE)
    sides = 100 if found["sides"] == "%" else number_in(found["sides"], "a die's sides", MOST_SIDES)
    keep = hit = 0
    if found["short"] and found["end"]:
        raise Unreadable("it says twice which dice to keep. Say it once.")
    if end := found["short"] or found["end"]:
        keep = number_in(found["kept"] or found["keep"], "the dice kept", count)
        keep *= 1 if end[0].lower() == "h" else -1
    if found["hit"]:
        hit = number_in(found["hit"], "the number to hit", 2 * MOST_SIDES)
        hit *= -1 if (found["way"] or "").lower() in ("-", "or less") else 1
    return Dice(count, sides, int(f"{found['sign'] or '+'}{found['modifier'] or 0}"), keep, hit)


@form(
    "roll 3d6+1 [keep highest | lowest N] [hits 5+ | 2-] [secretly] for PURPOSE",
    rf"(?P<first>secretly )?roll (?P<second>secret(?:ly)? )?{_DICE}"
    rf"(?P<third>,? (?:secret(?:ly)?|in secret))?{_PURPOSE}",
)
def _roll(found: re.Match[str], table: State | None) -> Order:
    # A roll that was meant to be secret cannot be made so afterwards, so a late word counts too.
    purpose, late = _SECRET_AT_THE_END.subn("", found["purpose"] or "")
    return RollDice(
        _dice(found), _purpose(purpose), any([late, *found.group("first", "second", "third")])
    )


@form("pick [N] from A, B, C for PURPOSE", r"pick (?:(?P<count>\d+) )?from (?P<rest>.+)")
def _pick(found: re.Match[str], table: State | None) -> Order:
    return _list(found["rest"], found["count"] or "1")


@form("shuffle A, B, C for PURPOSE", r"shuffle (?P<rest>(?!in )[^,]+,.+)")
def _shuffle(found: re.Match[str], table: State | None) -> Order:
    return _list(found["rest"], None)


def _list(text: str, count: str | None) -> Order:
    """Where the items could be parted in two ways, nothing is guessed: the roll is final."""
    bare = re.sub(r'"[^"]*"', lambda quote: "_" * len(quote[0]), text)
    fors = list(re.finditer("(?i) for ", bare))
    listing = text[: fors[0].start()] if fors else text
    if len(fors) > 1 or re.search(r'"|\d,\d{3}\b', bare[: len(listing)]):
        raise Unreadable(
            'it is not clear where each item ends. Put the items and the purpose in "quotes".'
        )
    items = tuple(filter(None, map(unquoted, re.findall(r'\s*"[^"]*"|[^,"]+', listing))))
    if len(items) < 2:
        raise Unreadable("give two items or more, with commas between.")
    purpose = _purpose(text[fors[0].end() :] if fors else "")
    return Pick(number_in(count, "the number picked", len(items), len(items)), items, purpose)


def dice_in(purpose: str) -> Dice | None:
    """The dice that a logged roll's purpose names."""
    found = re.match(rf"\S+ rolls {_DICE} for ", purpose)
    try:
        return _dice(found) if found else None
    except Unreadable:
        return None
