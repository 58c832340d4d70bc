"""Reading one line of orders, and the phrasebook that lists how each is written."""

from collections.abc import Callable
from itertools import chain

from pbem.kit import Form, NoOrder, Phrasebook, Unreadable, did_you_mean, listed, printable, quoted
from pbem.rules.fleets.combat.attack import Fire, misfit
from pbem.rules.fleets.combat.defence import Lay, Stop
from pbem.rules.fleets.combat.specials import Escort, Repair, Spy, Tactics
from pbem.rules.fleets.combat.standing_orders import Defend
from pbem.rules.fleets.core.cards import (
    ATTACKS,
    BAD_LUCK,
    DEFENCES,
    FIRED,
    PILES,
    RIDERS,
    Box,
    Card,
    Kind,
)
from pbem.rules.fleets.core.options import Options
from pbem.rules.fleets.core.play import CardOrder, Done, Impossible, Order, Play
from pbem.rules.fleets.core.view import View
from pbem.rules.fleets.core.words import Unfamiliar, Words
from pbem.rules.fleets.forces.hands import Discard
from pbem.rules.fleets.forces.reinforcement import Reinforce, Retreat
from pbem.rules.fleets.forces.rows import Depth, Shift
from pbem.rules.fleets.rewordings import REWORDINGS
from pbem.rules.fleets.turn import Pause

_CARDS: dict[Kind, tuple[type[CardOrder], str]] = {
    **dict.fromkeys(ATTACKS, (Fire, "at SHIP")),
    **dict.fromkeys(FIRED, (Fire, "[from SHIP] at SHIP")),
    **dict.fromkeys(DEFENCES, (Lay, "")),
    Kind.MINEFIELD: (Fire, "at SEAT"),
    Kind.ADDITIONAL_SHIP: (Reinforce, "[from pile N] [to row N]"),
    Kind.RETREAT: (Retreat, "on SHIP"),
    Kind.DAMAGE_CONTROL: (Repair, "on SHIP"),
    Kind.INTELLIGENCE: (Spy, "at SEAT"),
    Kind.TACTICS: (Tactics, ""),
    Kind.ESCORT: (Escort, ""),
}


def fits_its_card(order: Order, box: Box) -> bool:
    """Whether reading could have given this order. Playing one takes that for granted."""
    if not isinstance(order, CardOrder):
        return True
    if isinstance(order, Reinforce) and order.pile not in PILES:
        return False
    card = box.card(order.card)
    riders = [box.cards[name] for name in order.riders] if isinstance(order, Fire) else []
    return card.kind in _CARDS and type(order) is _CARDS[card.kind][0] and not misfit(card, riders)


def _read_card(words: Words, card: Card | None = None) -> Order:
    card = card or words.card()
    if card.kind in RIDERS:
        raise Unreadable(f'{card.name} goes with an attack. End that line "with {card.name}".')
    if card.kind in BAD_LUCK:
        raise Unreadable(f"{card.name} is Bad Luck, and plays itself. Remove the line.")
    shape, rest = _CARDS[card.kind]
    words.usage = f"play {card.name} {rest}".strip()
    return shape.read(card, words)


_VERBS: dict[str, tuple[Callable[[Words], Order], str]] = {
    "play": (_read_card, "play CARD ..."),
    "strike": (Fire.read_strike, "strike [from SHIP] at SHIP [with CARD]"),
    "shift": (Shift.read, "shift SHIP to row N"),
    "dive": (Depth.read_dive, "dive SHIP"),
    "keep": (Depth.read_keep, "keep SHIP active"),
    "discard": (Discard.read, "discard CARD, CARD"),
    "pause": (Pause.read, "pause [after attacks]"),
    "stop": (Stop.read, "stop N, N | nothing"),
    "defend": (
        Defend.read,
        "defend SHIP | default [against guns | missiles | aircraft]: "
        "always | never | if sinking | from N damage | clear",
    ),
}
_SYNONYMS = {"fire": "play", "launch": "play", "lay": "play", "use": "play", "move": "shift"}


class Unchecked(Order):
    """Only a line that is read with no view can be one, and such a line is never played."""

    step = None
    text: str

    def __str__(self) -> str:
        return f"{self.text}  (not checked: only your report can tell its names)"

    def play(self, play: Play, seat: str) -> Done:
        raise Impossible("F1", "This line was read without the game's cards.")


def read_order(text: str, view: View | None, *, freely: bool = True) -> Order:
    """`freely` is in any of the ways that people write it, and not only in the rulebook's words."""

    def read(line: str) -> Order:
        return _read(Words(line, view))

    box = (view.options if view else Options()).box
    try:
        return REWORDINGS.read(text, read, chain(box.ships, box.cards)) if freely else read(text)
    except Unfamiliar:
        return Unchecked(printable(text))


def _read(words: Words) -> Order:
    if words.peek() not in _VERBS and (card := words.leading_card()):
        order = _read_card(words, card)
    else:
        words.take("carrier", "air")
        read, words.usage = _VERBS[_verb(words)]
        order = read(words)
    words.end()
    return order


def _verb(words: Words) -> str:
    if verb := words.take(*_VERBS, *_SYNONYMS):
        return _SYNONYMS.get(verb, verb)
    typed = words.word("an order") if words.peek() else ""
    problem = f"no order begins with {quoted(typed)}."
    if hint := did_you_mean(typed, _VERBS):
        raise Unreadable(problem + hint)
    raise NoOrder(f"{problem} Orders begin with {listed(sorted(_VERBS), 'or')}; notes with #.")


_SLOTS = {
    "weapon": FIRED,
    "asw": (Kind.ASW,),
    "raid": (Kind.LAND_STRIKE, Kind.BOMBERS),
    "rider": RIDERS,
    "defence": tuple(DEFENCES),
    "reinforcement": (Kind.ADDITIONAL_SHIP,),
    "repair": (Kind.DAMAGE_CONTROL,),
    "retreat": (Kind.RETREAT,),
    "minefield": (Kind.MINEFIELD,),
    "intelligence": (Kind.INTELLIGENCE,),
    "tactics": (Kind.TACTICS,),
    "escort": (Kind.ESCORT,),
    "card": tuple(kind for kind in Kind if kind not in BAD_LUCK),
}
_FORMS = (
    Form("shift <ship> (to row <number> | forward | back)", "F3"),
    Form("dive [<ship> | all]", "F3"),
    Form("keep <ship> active", "F3"),
    Form("play <reinforcement> [from pile <number>] [to row <number>]", "F5"),
    Form("play <retreat> on <ship>", "F9"),
    Form("play <weapon> [from <ship>] at <target> [with <rider>]", "F6"),
    Form("play <asw> at <target>", "F8"),
    Form("play <raid> at <target> [with <rider> [and <rider>]]", "F9"),
    Form("strike [from <ship>] at <target> [with <rider> [and <rider>]]", "F9"),
    Form("play (<minefield> | <intelligence>) at <rival>", "F9"),
    Form("play (<tactics> | <escort>)", "F9"),
    Form("play <defence>", "F6"),
    Form("play <repair> on <ship>", "F6"),
    Form("discard <card>, ...", "F4"),
    Form("pause [after attacks]", "F4"),
    Form("stop (nothing | <number>, ...)", "F4"),
    Form(
        "defend (<ship> | default) [against (guns | missiles | aircraft)]: "
        "(always | never | if sinking | from <number> [damage] | clear)",
        "F4",
    ),
)
_SPARE_WORDS = ("air", "carrier", "deck", "million", "none")
"""The readers take these, though no form shows them."""


def phrasebook(view: View | None) -> Phrasebook:
    """With a seat's view, the names are those of its own ships and cards, and of its targets."""
    box = (view.options if view else Options()).box
    names = {slot: box.of_kind(*kinds) for slot, kinds in _SLOTS.items()}
    names |= {"ship": list(box.ships), "target": list(box.ships), "rival": []}
    if view and view.seat:
        seat, rivals = view.seat, view.rivals(view.seat)
        names = {slot: view.holding(seat, *kinds) for slot, kinds in _SLOTS.items()}
        names["ship"] = list(view.forces[seat].ships)
        if names["reinforcement"]:
            names["ship"] += [pile.top for pile in view.piles.values() if pile.top]
        names["target"] = [ship for rival in rivals for ship in view.forces[rival].ships]
        names["rival"] = rivals
    known = {slot: tuple(sorted(set(found))) for slot, found in names.items()}
    return Phrasebook(_FORMS, known, tuple(sorted({*_SPARE_WORDS, *_SYNONYMS, *REWORDINGS.words})))
