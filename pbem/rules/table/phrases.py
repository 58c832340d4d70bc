"""The table's orders as a phrasebook. Most end in free words, so only their openings are fixed."""

from pbem.kit import Form, Phrasebook
from pbem.rules.table.reading import REWORDINGS
from pbem.rules.table.state import View, is_face_up

_ANYWHERE = (
    *("roll <text> for <text>", "pick [<number>] from <text> for <text>"),
    *("shuffle <text> for <text>", "note <text>", "seal <text>", "choose <text>", "open <text>"),
)
_WITH_CARDS = (
    *("draw [<number>] [from <deck>] [face up]", "peek [<number>] [at <deck>]"),
    *("reshuffle [<deck>]", "shuffle in <pile> [of <deck>]", "allow <number>"),
    *("take back <number>", "play <card>", "discard <card>", "pass <card> to <seat>"),
    "discard [<number>] [<deck>] at random [from <seat>]",
    "take [<number>] [<deck>] at random from <seat>",
    "show (<card> | hand) [to <seat>, ...]",
    "take <card> [from <pile>]",
    "move <card> [from <pile>] to (<pile> | deck)",
)
_SPARE_WORDS = ("all", "pile", "secretly")
"""The readers take these, though no form shows them."""


def phrasebook(view: View | None) -> Phrasebook:
    """With no view, a name may be any words."""
    decks = view.decks if view else {}
    names = {
        "seat": view.seats if view else (),
        "deck": decks,
        "pile": {place for deck in decks.values() for place in deck.places if is_face_up(place)},
        "card": {card for deck in decks.values() for card in deck.cards},
    }
    patterns = [*_ANYWHERE, *(_WITH_CARDS if decks or not view else ())]
    for slot in () if view else names:
        patterns = [pattern.replace(f"<{slot}>", "<text>") for pattern in patterns]
    known = {slot: tuple(sorted(some)) for slot, some in names.items() if some}
    words = tuple(sorted({*_SPARE_WORDS, *REWORDINGS.words}))
    return Phrasebook(tuple(map(Form, patterns)), known, words)
