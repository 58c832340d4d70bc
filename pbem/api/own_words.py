"""Reading orders that are about to be signed, in which a player's own words become final."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pbem.api.documents import Given, bytes_of, text_of
from pbem.files import TEXT_LIMIT
from pbem.proof.headers import order_lines
from pbem.text import UNICODE, decode, typewriter

_FOREIGN_LETTER = re.compile(r"[^\W\d_a-zA-Z]")
_LONE_ACCENT = re.compile(r"(?<=[a-zA-Z])\w(?=[a-zA-Z])")


@contextmanager
def orders_in(given: Given) -> Iterator[str]:
    """The same bytes are Russian in Windows-1251 and nonsense in Windows-1252. So a file whose
    own words go beyond English letters must be in Unicode, where nothing is left to likelihood."""
    with bytes_of(given, TEXT_LIMIT) as data:
        with text_of(given if isinstance(given, str) else data) as text:
            foreign = any(_has_foreign_words(line) for _, line in order_lines(text))
        yield decode(data, UNICODE) if foreign else text


def _has_foreign_words(line: str) -> bool:
    """Own words follow a colon or a quotation mark. Before them, a name may have an accent."""
    order, *own_words = re.split('[:"]', typewriter(line))
    return any(map(_FOREIGN_LETTER.search, [_LONE_ACCENT.sub("", order), *own_words]))
