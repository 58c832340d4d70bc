"""What the table's orders and events are, and how a line is read."""

import re
from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar

from pbem.kit import (
    Context,
    Events,
    Names,
    NoOrder,
    Record,
    Unreadable,
    did_you_mean,
    is_printable,
    listed,
    plain_spaces,
    quoted,
    typewriter,
)
from pbem.rules.table.state import State

_KEEP_THEIR_WORDS = (
    "note",
    "note:",
    "seal",
    "choose",
    "open",
    "roll",
    "secretly",
    "pick",
    "shuffle",
)
_NEEDS_QUOTES = re.compile(r'(?i)#|^"|^file | for |secret(ly)?\W*$')
EVENTS = Events()
event = EVENTS.declare


class Event(Record):
    kind: ClassVar[str]

    @abstractmethod
    def apply(self, state: State) -> None: ...


class Entered(Event):
    """A numbered line of the journal. Everyone sees it."""

    number: int
    seat: str

    def apply(self, state: State) -> None:
        state.journal = self.number


class Impossible(Exception):
    def __init__(self, words: str, *, contingent: bool = False):
        super().__init__(words)
        self.words, self.contingent = words, contingent


class Go(Record):
    """One seat's turn at the table."""

    state: State
    ctx: Context
    seat: str

    @property
    def entry(self) -> tuple[int, str]:
        """The number and seat of the next line in the journal."""
        return self.state.journal + 1, self.seat


class Order(Record):
    @abstractmethod
    def play(self, go: Go) -> str:
        """Returns whatever only this seat learns. Raises `Impossible` before doing anything."""

    @abstractmethod
    def __str__(self) -> str: ...


Reader = Callable[[re.Match[str], State | None], Order]
_FORMS: list[tuple[str, re.Pattern[str], Reader]] = []


def form(usage: str, pattern: str) -> Callable[[Reader], Reader]:
    """Register the reader of the lines that match. The first form that matches is taken."""

    def register(reader: Reader) -> Reader:
        _FORMS.append((usage, re.compile(pattern, re.IGNORECASE), reader))
        return reader

    return register


def usages() -> list[str]:
    return list(dict.fromkeys(usage for usage, _, _ in _FORMS))


def verbs() -> list[str]:
    return sorted({usage.split()[0] for usage in usages()})


def read_order(text: str, table: State | None) -> Order:
    """With no table, any name of a card, deck or seat will do."""
    line = " ".join(typewriter(plain_spaces(text)).split())
    if not is_printable(line):
        raise Unreadable("the line has control characters in it. Remove them.")
    verb, known = line.partition(" ")[0].lower(), verbs()
    line = line if verb in _KEEP_THEIR_WORDS else line.rstrip(". ")
    for _, pattern, reader in _FORMS:
        if found := pattern.fullmatch(line):
            return reader(found, table)
    if verb in known:
        raise Unreadable(f"write: {' or: '.join(u for u in usages() if u.split()[0] == verb)}")
    if hint := did_you_mean(verb, known):
        raise Unreadable(f"no order begins with {quoted(verb)}.{hint}")
    raise NoOrder(f"no order begins with {quoted(verb)}. Orders begin with {listed(known, 'or')}.")


def unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text


def said(text: str, in_quotes: bool) -> str:
    """A player's words as an order echoes them, in quotes where they could otherwise be misread."""
    return f'"{text}"' if in_quotes or _NEEDS_QUOTES.search(text) else text


def number_in(text: str | None, what: str, most: int, default: int = 1) -> int:
    number = default if text is None else int(text[:12])
    if not 1 <= number <= most:
        raise Unreadable(f"{what} must be from 1 to {most:,}.")
    return number


def seat_named(text: str, table: State | None) -> str:
    return Names("seat", table.seats).find(text) if table else text.strip().lower()


def seats_named(text: str, table: State | None) -> tuple[str, ...]:
    names = filter(None, re.split(r"(?i),\s*|\s+and\s+", text))
    return tuple(sorted({seat_named(name, table) for name in names}))
