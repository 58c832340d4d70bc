"""The forum programs that pbem knows by name, as they are set when first installed."""

from enum import StrEnum
from typing import NamedTuple

from pbem.errors import WrongUse
from pbem.text import listed, quoted

SHORTEST_LIMIT = 2000


class Markup(StrEnum):
    BBCODE = "bbcode"
    MARKDOWN = "markdown"


class Forum(StrEnum):
    DISCOURSE = "discourse"
    NODEBB = "nodebb"
    PHPBB = "phpbb"
    SMF = "smf"
    VBULLETIN = "vbulletin"
    XENFORO = "xenforo"


class Posting(NamedTuple):
    markup: Markup
    limit: int
    """The most characters in one post."""


_USUAL = {
    Forum.DISCOURSE: Posting(Markup.MARKDOWN, 32_000),  # max_post_length
    Forum.NODEBB: Posting(Markup.MARKDOWN, 32_767),  # maximumPostLength
    Forum.PHPBB: Posting(Markup.BBCODE, 60_000),  # max_post_chars
    Forum.SMF: Posting(Markup.BBCODE, 20_000),  # max_messageLength
    Forum.VBULLETIN: Posting(Markup.BBCODE, 10_000),  # Maximum Characters Per Post
    Forum.XENFORO: Posting(Markup.BBCODE, 10_000),  # Maximum message length
}


def posting_for(forum: str, markup: str | None, limit: int | None) -> Posting:
    """The forum's usual markup and limit, unless others are given."""
    for given, known in (forum, [*Forum]), (markup or Markup.BBCODE, [*Markup]):
        if given.lower() not in known:
            raise WrongUse(f"{quoted(given)} is not {listed(known, 'or')}.")
    if limit is not None and limit < SHORTEST_LIMIT:
        raise WrongUse(f"a post needs a limit of at least {SHORTEST_LIMIT:,} characters.")
    usual = _USUAL[Forum(forum.lower())]
    return Posting(Markup(markup.lower()) if markup else usual.markup, limit or usual.limit)
