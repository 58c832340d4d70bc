"""Orders about cards."""

from pbem.kit import listed
from pbem.rules.table.cards import decks
from pbem.rules.table.play import (
    Entered,
    Go,
    Impossible,
    Order,
    event,
)
from pbem.rules.table.state import DECK, DISCARDS, IN_PLAY, UNSEEN, State, hand, is_face_up


def _deck_of(go: Go, card: str) -> str:
    return next(name for name, deck in go.state.decks.items() if card in deck.cards)


def _must_hold(go: Go, card: str, source: str) -> str:
    """The card's deck, if the card is in that place."""
    name = _deck_of(go, card)
    held = go.state.decks[name].places.get(source, [])
    if card not in held:
        where = "your hand" if source == hand(go.seat) else f'"{source}"'
        raise Impossible(f"{card} is not in {where}.", contingent=UNSEEN in held)
    return name


class Draw(Order):
    count: int
    deck: str
    face_up: bool

    def __str__(self) -> str:
        return f"draw {self.count} from {self.deck}{' face up' * self.face_up}"

    def play(self, go: Go) -> str:
        cards = decks.at_random(go, self.deck, DECK, self.count)
        place = IN_PLAY if self.face_up else hand(go.seat)
        return decks.move(go, "draw", self.deck, DECK, place, cards)


class Peek(Order):
    count: int
    deck: str

    def __str__(self) -> str:
        return f"peek {self.count} at {self.deck}"

    def play(self, go: Go) -> str:
        cards, entry = decks.at_random(go, self.deck, DECK, self.count), go.entry
        go.ctx.emit(decks.Peeked(*entry, self.deck, self.count))
        go.ctx.emit(decks.TopSeen(entry[0], self.deck, cards), (go.seat,))
        return f"From the top: {', '.join(cards)}."


class ShuffleIn(Order):
    pile: str
    deck: str

    def __str__(self) -> str:
        if self.pile == DISCARDS:
            return f"reshuffle {self.deck}"
        return f"shuffle in {self.pile} of {self.deck}"

    def play(self, go: Go) -> str:
        cards = tuple(go.state.decks[self.deck].places[self.pile])
        return decks.move(go, "shuffle", self.deck, self.pile, DECK, cards)


class Lay(Order):
    how: str  # "play" or "discard"
    card: str

    def __str__(self) -> str:
        return f'{self.how} "{self.card}"'

    def play(self, go: Go) -> str:
        source, place = hand(go.seat), IN_PLAY if self.how == "play" else DISCARDS
        on_table = go.state.decks[_deck_of(go, self.card)].places
        if (
            self.how == "discard"
            and self.card not in on_table[source]
            and self.card in on_table[IN_PLAY]
        ):
            source = IN_PLAY
        return decks.move(
            go, self.how, _must_hold(go, self.card, source), source, place, (self.card,)
        )


class Pass(Order):
    card: str
    to: str

    def __str__(self) -> str:
        return f'pass "{self.card}" to {self.to}'

    def play(self, go: Go) -> str:
        if self.to == go.seat:
            raise Impossible("It is in your hand already. Name another seat.")
        name = _must_hold(go, self.card, hand(go.seat))
        return decks.move(go, "pass", name, hand(go.seat), hand(self.to), (self.card,))


class Show(Order):
    card: str | None  # None for the whole hand.
    to: tuple[str, ...]

    def __str__(self) -> str:
        what = "hand" if self.card is None else f'"{self.card}"'
        return f"show {what}" + (f" to {', '.join(self.to)}" if self.to else "")

    def play(self, go: Go) -> str:
        if self.card is None:
            hands = (deck.places[hand(go.seat)] for deck in go.state.decks.values())
            cards = tuple(sorted(card for held in hands for card in held))
        else:
            _must_hold(go, self.card, hand(go.seat))
            cards = (self.card,)
        entry = go.entry
        go.ctx.emit(decks.Shown(*entry, self.to, len(cards), () if self.to else cards))
        if self.to:
            go.ctx.emit(decks.ShownPrivately(entry[0], cards), tuple({go.seat, *self.to}))
        return ""


class Move(Order):
    card: str
    source: str | None  # None for the hand, or else the one pile that it is in.
    place: str | None  # None for the hand.

    def __str__(self) -> str:
        source = f" from {self.source}" if self.source else ""
        return (
            f'move "{self.card}"{source} to {self.place}'
            if self.place
            else f'take "{self.card}"{source}'
        )

    def play(self, go: Go) -> str:
        places, own = go.state.decks[_deck_of(go, self.card)].places, hand(go.seat)
        place = self.place or own
        visible = [
            p for p, held in places.items() if is_face_up(p) or p == own if self.card in held
        ]
        named = own if self.source == "hand" else self.source
        sources = [named] if named else [p for p in visible if p != place]
        if own in sources:
            sources = [own]
        if len(sources) > 1:
            raise Impossible(f'{self.card} is in {listed(sources)}. Add "from" and one of them.')
        if not sources or sources[0] == place:
            drawn = any(UNSEEN in places[p] for p in (own, IN_PLAY, DISCARDS))
            raise Impossible(f"{self.card} is nowhere that you can move it from.", contingent=drawn)
        [source] = sources
        name = _must_hold(go, self.card, source)
        return decks.move(go, "move" if self.place else "take", name, source, place, (self.card,))


class AtRandom(Order):
    how: str  # "take" or "discard"
    count: int
    deck: str
    victim: str | None

    def __str__(self) -> str:
        victim = f" from {self.victim}" if self.victim else ""
        return f"{self.how} {self.count} {self.deck} at random{victim}"

    def play(self, go: Go) -> str:
        source, place = (
            hand(self.victim or go.seat),
            hand(go.seat) if self.how == "take" else DISCARDS,
        )
        if source == place:
            raise Impossible("Those cards are yours already. Name another seat.")
        cards = decks.at_random(go, self.deck, source, self.count)
        return decks.move(go, f"{self.how} at random", self.deck, source, place, cards)


@event("take_back")
class TakingBack(Entered):
    """A seat asks to take back a card that it laid, or another allows it."""

    of: int

    def apply(self, state: State) -> None:
        Entered.apply(self, state)
        laid = state.laid[self.of]
        laid.allowed_by = [*(laid.allowed_by or ()), self.seat]
        if len(laid.allowed_by) == len(state.seats):
            del state.laid[self.of]


class TakeBack(Order):
    of: int
    asking: bool

    def __str__(self) -> str:
        return f"{'take back' if self.asking else 'allow'} {self.of}"

    def play(self, go: Go) -> str:
        laid = go.state.laid.get(self.of)
        if laid is None:
            raise Impossible(
                f"Entry {self.of} is not a card laid lately. A roll or a draw is never taken back."
            )
        if self.asking != (laid.seat == go.seat) or not (self.asking or laid.allowed_by):
            raise Impossible(
                f"First {laid.seat} asks with `take back`; then each other seat allows."
            )
        if go.seat in (laid.allowed_by or ()):
            raise Impossible("You have said so already.")
        # Whether a card is still in a hand is secret, so only face-up cards can go back.
        if (
            not is_face_up(laid.place)
            or laid.card not in go.state.decks[laid.deck].places[laid.place]
        ):
            raise Impossible(
                f"{laid.card} is not lying face up where entry {self.of} put it. Move it."
            )
        go.ctx.emit(TakingBack(*go.entry, self.of))
        if self.of not in go.state.laid:
            owner = Go(go.state, go.ctx, laid.seat)
            decks.move(owner, "take back", laid.deck, laid.place, laid.source, (laid.card,))
        return ""
