"""Notes for the journal, secrets sealed now and opened later, and simultaneous choices."""

import re

from pbem.kit import Unreadable, fold, listed
from pbem.rules.table.play import (
    Entered,
    Event,
    Go,
    Impossible,
    Order,
    event,
    form,
    said,
    seats_named,
    unquoted,
)
from pbem.rules.table.state import Secret, State

_NAME = r"(?P<name>[\w][\w .-]{0,59}?)"


def label(number: int) -> str:
    return f"entry-{number}"


@event("noted")
class Noted(Entered):
    words: str


@event("sealed")
class Sealed(Entered):
    name: str
    party: tuple[str, ...]

    def apply(self, state: State) -> None:
        Entered.apply(self, state)
        state.secrets[self.number] = Secret(self.seat, self.name, None, self.party)


@event("secret_kept")
class SecretKept(Event):
    number: int
    words: str

    def apply(self, state: State) -> None:
        state.secrets[self.number].words = self.words


@event("opened")
class Opened(Entered):
    of: int
    name: str
    words: str

    def apply(self, state: State) -> None:
        Entered.apply(self, state)
        del state.secrets[self.of]


def _named(state: State, name: str) -> dict[int, Secret]:
    return {n: secret for n, secret in state.secrets.items() if fold(secret.name) == fold(name)}


def _open(go: Go, number: int) -> None:
    secret = go.state.secrets[number]
    go.ctx.open(label(number))
    go.ctx.emit(Opened(go.entry[0], secret.seat, number, secret.name, secret.words or ""))


class Note(Order):
    words: str
    in_quotes: bool = False

    def __str__(self) -> str:
        return f"note {said(self.words, self.in_quotes)}"

    def play(self, go: Go) -> str:
        go.ctx.emit(Noted(*go.entry, self.words))
        return ""


class Seal(Order):
    name: str
    words: str
    party: tuple[str, ...] | None = None  # For a choice: the other seats, or () for all.
    in_quotes: bool = False

    def __str__(self) -> str:
        others = f" with {', '.join(self.party)}" if self.party else ""
        verb = "seal" if self.party is None else "choose"
        return f"{verb} {self.name}{others}: {said(self.words, self.in_quotes)}"

    def play(self, go: Go) -> str:
        namesakes = _named(go.state, self.name)
        if any(secret.seat == go.seat for secret in namesakes.values()):
            raise Impossible(f"You have sealed {self.name} already, and a seal cannot be changed.")
        party = self._party(go, namesakes)
        number = go.entry[0]
        go.ctx.emit(Sealed(*go.entry, self.name, party))
        go.ctx.emit(SecretKept(number, self.words), (go.seat,))
        go.ctx.seal(label(number), {"name": self.name, "words": self.words}, (go.seat,))
        made = [n for n, s in _named(go.state, self.name).items() if party and s.party == party]
        if party and len(made) == len(party):
            for choice in sorted(made):
                _open(go, choice)
        return ""

    def _party(self, go: Go, namesakes: dict[int, Secret]) -> tuple[str, ...]:
        """A seat that names nobody joins the choice that waits for it, if one does."""
        if self.party is None:
            return ()
        named = tuple(sorted({go.seat, *(self.party or go.state.seats)}))
        waiting = next((s.party for _, s in sorted(namesakes.items()) if go.seat in s.party), named)
        if self.party and waiting != named:
            raise Impossible(f"{self.name} is already being chosen by {listed(waiting)}.")
        return waiting


class Open(Order):
    name: str

    def __str__(self) -> str:
        return f"open {self.name}"

    def play(self, go: Go) -> str:
        own = [n for n, secret in _named(go.state, self.name).items() if secret.seat == go.seat]
        if not own:
            names = listed(s.name for s in go.state.secrets.values() if s.seat == go.seat)
            raise Impossible(f"You have no seal called {self.name}. Yours: {names or 'none'}.")
        if go.state.secrets[own[0]].party:
            raise Impossible("A choice opens by itself, when everyone has made theirs.")
        _open(go, own[0])
        return ""


def _words(found: re.Match[str]) -> str:
    if not unquoted(found["words"]):
        raise Unreadable("the words are missing.")
    return unquoted(found["words"])


@form("note WORDS", r"note:? (?P<words>.+)")
def _note(found: re.Match[str], table: State | None) -> Order:
    if found["words"].lower().startswith("file ") and table:
        raise Unreadable(
            "`pbem sign` puts in a file's hash. "
            "Sign with it; or if these are only words, quote them."
        )
    return Note(_words(found))


@form("seal NAME: WORDS", rf"seal {_NAME} ?: ?(?P<words>.+)")
def _seal(found: re.Match[str], table: State | None) -> Order:
    return Seal(found["name"], _words(found))


@form(
    "choose NAME [with SEAT, ...]: WORDS",
    rf"choose {_NAME}(?: with (?P<seats>[^:]+?))? ?: ?(?P<words>.+)",
)
def _choose(found: re.Match[str], table: State | None) -> Order:
    return Seal(found["name"], _words(found), seats_named(found["seats"] or "", table))


@form("open NAME", rf"open {_NAME}")
def _open_one(found: re.Match[str], table: State | None) -> Order:
    return Open(found["name"])
