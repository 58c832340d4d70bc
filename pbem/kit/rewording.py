"""Putting a line that is typed another way into the words that a ruleset's reader knows."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NoReturn, TypeVar

from pbem.kit import numbers
from pbem.kit.contract import NoOrder
from pbem.kit.lines import QUOTATION, Unreadable
from pbem.text import typewriter

T = TypeVar("T")
Rewording = tuple[str, str | Callable[[re.Match[str]], str]]
"""A pattern and its replacement, as `re.sub` takes them. Letter case makes no difference."""

_FLAGS = re.IGNORECASE | re.ASCII
_FIRST_STAND_IN = 0xE000  # Characters for private use, which no pattern takes for a word.
_STAND_IN = "[\ue000-\uf8ff]"
_IN_ANY_GAME: tuple[Rewording, ...] = (
    (r"(?:,? (?:please|pls|thanks|thank you))?[.!]*$", ""),
    (numbers.IN_WORDS, numbers.in_figures),
    (rf"{numbers.DECIMAL} ?(?:k|thousand|grand)\b", numbers.in_thousands),
    (r"\bw/(?!o\b) ?", "with "),
    (r" ?& ?", " and "),
    (r" ?@ ?", " at "),
    (r" ?(?:[-=]{1,3}>|[\u2192\u21d2\u2794\u279c\u27a1\u27f6]\ufe0f?) ?| > (?![\d$])", " -> "),
    ("\u00d7 ?", "x "),
    (r"^([a-z]+): ", r"\1 "),
)
_BEFORE_AN_ORDER = ("and", "then", "also", "order", "no", "for", "me", "until", "the", "deadline")


def ambiguous(pattern: str, choice: str) -> Rewording:
    """Drops a line that matches. `choice` says what it could mean, and may use the groups."""

    def refuse(found: re.Match[str]) -> NoReturn:
        raise Unreadable(found.expand(choice))

    return pattern, refuse


def not_begun_by(verbs: str) -> Rewording:
    """Drops an order that follows "I want to" or "then", which would otherwise pass for talk."""
    return ambiguous(
        rf"^(and|then|and then|(?:I|we)(?:'ll| will| want to|'d like to| would like to)?),? "
        rf"({verbs}) ",
        r'with "\1" before it, this could be an order, or only talk, or the end of the line above. '
        r'If it is an order, begin with "\2".',
    )


def in_order(verbs: str, *keywords: str, end: str = "$") -> Rewording:
    """Sorts the clauses that begin with these keywords. Of `"in|at"`, either has that place."""

    def place(clause: str) -> int:
        keyword = clause.split()[0].lower()
        return next(n for n, words in enumerate(keywords) if keyword in words.split("|"))

    def arranged(found: re.Match[str]) -> str:
        head, *clauses = re.split(rf",? (?=(?:{'|'.join(keywords)}) )", found[0], flags=_FLAGS)
        if len(set(map(place, clauses))) < len(clauses):
            return found[0]  # With a keyword twice, one of them is inside another clause.
        return " ".join([head, *sorted(clauses, key=place)])

    return rf"^(?:{verbs}) .*?(?={end})", arranged


class Rewordings:
    """Other ways to write a game's orders. Each has one meaning, or is `ambiguous`.

    They are tried only on a line that cannot be read as it stands, so none can change what an order
    means. First come those of any game: numbers in words, `2k`, `w/`, `&`, `@`, a closing "please",
    and every arrow as `->`. Quotations, and whatever `verbatim` matches, are left as typed.

    A change to them is a new `version` of the ruleset.
    """

    def __init__(self, *rewordings: Rewording, verbatim: str = QUOTATION):
        self._rewordings, self._verbatim = (*_IN_ANY_GAME, *rewordings), verbatim

    def read(self, line: str, reader: Callable[[str], T], names: Iterable[str] = ()) -> T:
        """`names` are kept from harm, so that the card "Two Fronts" does not become "2 Fronts"."""
        try:
            return reader(line)
        except Unreadable as fault:
            if (reworded := self._reworded(line, names)) == line:
                raise
            try:
                return reader(reworded)
            except NoOrder:
                raise fault from None

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word that they know, for a `Phrasebook`."""
        patterns = re.sub(r"\\u....|\\.", " ", " ".join(pattern for pattern, _ in self._rewordings))
        return frozenset([*re.findall("[a-z]{2,}", patterns), *_BEFORE_AN_ORDER])

    def _reworded(self, line: str, names: Iterable[str]) -> str:
        kept: list[str] = []

        def stand_in(found: re.Match[str]) -> str:
            kept.append(found[0])
            return chr(_FIRST_STAND_IN + len(kept) - 1)

        text = " ".join(line.split())
        present = sorted((n for n in names if n.lower() in text.lower()), key=lambda n: -len(n))
        spared = [self._verbatim, QUOTATION, *(rf"(?<!\w){re.escape(n)}(?!\w)" for n in present)]
        text = typewriter(re.sub("|".join([*spared, _STAND_IN]), stand_in, text, flags=re.I))
        for pattern, replacement in self._rewordings:
            text = re.sub(pattern, replacement, text, flags=_FLAGS)
        return re.sub(_STAND_IN, lambda found: kept[ord(found[0]) - _FIRST_STAND_IN], text)
