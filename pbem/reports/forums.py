"""The forum programs that pbem knows by name, as they are set when first installed."""

from enum import StrEnum
from typing import NamedTuple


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


POSTING = {
    Forum.DISCOURSE: Posting(Markup.MARKDOWN, 32_000),  # max_post_length
    Forum.NODEBB: Posting(Markup.MARKDOWN, 32_767),  # maximumPostLength
    Forum.PHPBB: Posting(Markup.BBCODE, 60_000),  # max_post_chars
    Forum.SMF: Posting(Markup.BBCODE, 20_000),  # max_messageLength
    Forum.VBULLETIN: Posting(Markup.BBCODE, 10_000),  # Maximum Characters Per Post
    Forum.XENFORO: Posting(Markup.BBCODE, 10_000),  # Maximum message length
}
