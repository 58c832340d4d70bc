"""Reading one line of orders word by word, as people type them."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import NoReturn

from pbem.kit.contract import Unreadable
from pbem.text import did_you_mean, fold, listed, quoted, typewriter

LARGEST_AMOUNT = 1_000_000
_A_THOUSAND = re.compile(r"[0-9][,.' ][0-9]{3}")  # Far quicker to rule out.
_THOUSANDS = re.compile(r"(?<![\w.,'])[0-9]{1,3}(?:([,.' ])[0-9]{3})(?:\1[0-9]{3})*(?![0-9])")
_WORD = re.compile(r'[,:]|[^\s,:$"]+')
_NUMBER = re.compile(r"([0-9]+)m?")
_NOT_A_LETTER = re.compile(r"[\W_]+")


class Phrase:
    """The words of a line, read from left to right. Faults raise `Unreadable`."""

    def __init__(self, text: str):
        text = typewriter(text)
        if _A_THOUSAND.search(text):
            text = _THOUSANDS.sub(lambda found: found[0].replace(found[1], ""), text)
        self._typed: list[str] = _WORD.findall(text.rstrip(" .;,"))
        self._words = list(map(fold, self._typed))
        self._at = 0
        self.usage = ""

    def peek(self, ahead: int = 0) -> str:
        at = self._at + ahead
        return self._words[at] if at < len(self._words) else ""

    def mentions(self, words: Collection[str], within: int | None = None) -> bool:
        """Whether one of `words` is still to come, or among the next few."""
        end = None if within is None else self._at + within
        return not set(words).isdisjoint(self._words[self._at : end])

    def next_of(self, words: Collection[str]) -> str:
        """Whichever of `words` comes first, if any is still to come."""
        return next((word for word in self._words[self._at :] if word in words), "")

    def set_aside(self, *keywords: str) -> Callable[[], None]:
        """End the line before the first of `keywords`, until the function returned is called."""
        whole = self._words
        end = whole.index(self.next_of(keywords), self._at)
        self._words = whole[: end - (whole[end - 1] == ",")]
        return lambda: setattr(self, "_words", whole)

    def take(self, *words: str) -> str:
        """Step over the next word and return it, if it is one of `words`."""
        word = self.peek()
        if word in words:
            self._at += 1
            return word
        return ""

    def expect(self, *words: str) -> str:
        return self.take(*words) or self.fail(listed((f'"{w}"' for w in words), "or"), words)

    def fail(self, expected: str, choices: Iterable[str] = ()) -> NoReturn:
        if not self.peek():
            raise Unreadable(f"the line ends where {expected} belongs.{self._usage()}")
        word = self._typed[self._at]
        hint = did_you_mean(word, choices) or self._usage()
        raise Unreadable(f"expected {expected}, not {quoted(word)}.{hint}")

    def _usage(self) -> str:
        return f" Write: {self.usage}" if self.usage else ""

    def word(self, expected: str) -> str:
        """The next word, as typed."""
        if not self.peek():
            self.fail(expected)
        self._at += 1
        return self._typed[self._at - 1]

    def at_number(self, ahead: int = 0) -> bool:
        return _NUMBER.fullmatch(self.peek(ahead)) is not None

    def number(self, expected: str = "a whole number", least: int = 1) -> int:
        found = _NUMBER.fullmatch(self.peek())
        if found is None:
            self.fail(expected)
        number = int(found[1])
        if not least <= number <= LARGEST_AMOUNT:
            raise Unreadable(
                f"{quoted(found[1], 20)} is out of range. Give {least} to {LARGEST_AMOUNT:,}."
            )
        self._at += 1
        self.take("m", "million")
        return number

    def name(self, expected: str, stops: Collection[str]) -> str:
        """The words, as typed, up to the next of `stops`."""
        self.take("the")
        start = self._at
        while (word := self.peek()) and word not in stops:
            self._at += 1
        if self._at == start:
            self.fail(expected)
        return " ".join(self._typed[start : self._at])

    def whole_name(self, names: "Names", stops: Collection[str]) -> str | None:
        """Step over a name that is spelt out in full, even if it has one of `stops` in it."""
        for words, name in names.by_first_word.get(self.peek(), ()):
            end = self._at + len(words)
            after = self._words[end : end + 1]
            if self._words[self._at : end] == words and (not after or after[0] in stops):
                self._at = end
                return name
        return None

    def end(self, keywords: Iterable[str] = ()) -> None:
        if self.peek():
            self.fail("the end of the line", keywords)


def _parts(name: str) -> list[str]:
    return _NOT_A_LETTER.sub(" ", fold(name)).split()


class Names:
    """The names of one kind of thing, matched whole or by any unambiguous start."""

    def __init__(self, kind: str, names: Iterable[str], aliases: Mapping[str, str] | None = None):
        self.kind = kind
        self.names = sorted(names)
        spellings = {name: name for name in self.names} | dict(aliases or {})
        self._parts = [(_parts(spelling), name) for spelling, name in spellings.items()]
        self._as_spelt = {fold(spelling): name for spelling, name in spellings.items()} | spellings
        self._whole: dict[str, set[str]] = {}  # "+1 Attack" and "-1 Attack" have the same letters.
        for parts, name in self._parts:
            self._whole.setdefault("".join(parts), set()).add(name)

    @cached_property
    def by_first_word(self) -> dict[str, list[tuple[list[str], str]]]:
        """The words of each name, longest names first."""
        found: dict[str, list[tuple[list[str], str]]] = {}
        for name in sorted(self.names, key=len, reverse=True):
            words = _WORD.findall(fold(name))
            found.setdefault("".join(words[:1]), []).append((words, name))
        return found

    def exactly(self, typed: str) -> str | None:
        if name := self._as_spelt.get(typed) or self._as_spelt.get(fold(typed)):
            return name
        found = self._whole.get("".join(_parts(typed)), ())
        return next(iter(found)) if len(found) == 1 else None

    def find(self, typed: str) -> str:
        if name := self.exactly(typed):
            return name
        found = self._starting(_parts(typed))
        if len(found) == 1:
            return found[0]
        if found:
            raise Unreadable(f"{quoted(typed)} could be {listed(found, 'or')}. Type more of it.")
        raise Unreadable(f"no {self.kind} is called {quoted(typed)}.{self.suggest(typed)}")

    def suggest(self, typed: str) -> str:
        few = f" Choose from {listed(self.names)}." if len(self.names) <= 10 else ""
        return did_you_mean(typed, self.names) or few

    def _starting(self, words: list[str]) -> list[str]:
        if not words:
            return []
        start = "".join(words)
        found = {
            n
            for spelling, names in self._whole.items()
            if spelling.startswith(start)
            for n in names
        }
        # "N Atlantic": each word may be cut short, where no name simply starts that way.
        return sorted(found) or sorted(
            {
                name
                for parts, name in self._parts
                if len(words) <= len(parts) and all(map(str.startswith, parts, words))
            }
        )
