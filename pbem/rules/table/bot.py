"""Someone fidgeting at the table, who in time gives every kind of order."""

from random import Random

from pbem.rules.table.state import DECK, DISCARDS, View, hand


def bot_orders(view: View, seat: str, chance: Random) -> list[str]:
    other = chance.choice([s for s in view.seats if s != seat] or [seat])
    own = {secret.name: secret for secret in view.secrets.values() if secret.seat == seat}
    choices = [
        f"roll {chance.choice(('2d6', '1d20+2', '4d6 keep highest 3', '5d10 hits 7+'))} for luck",
        "roll 1d6 secretly for a search",
        "pick from north, south, east for the wind",
        "shuffle one, two, three for the order of play",
        "note Your move.",
        "open plan" if "plan" in own else f"seal plan: hex {chance.randrange(100)}",
        *["choose bid: " + chance.choice(("high", "low"))] * ("bid" not in own),
    ]
    for name, deck in view.decks.items():
        places = deck.places
        choices += [f"draw 2 from {name}", f"peek 2 at {name}"] * 2 if places[DECK][1:] else []
        choices += [f"reshuffle {name}"] * (len(places[DISCARDS]) > len(places[DECK]) // 4)
        choices += [f'take "{card}" from discards' for card in places[DISCARDS][-1:]]
        for card in places[hand(seat)][:1]:
            choices += [f'{how} "{card}"' for how in ("play", "discard", "show")]
            choices += [f'{how} "{card}" to {other}' for how in ("pass", "show")]
        if places[hand(other)]:
            choices += [f"{how} 1 {name} at random from {other}" for how in ("take", "discard")]
    for number, laid in sorted(view.laid.items())[-2:]:
        if seat not in (laid.allowed_by or ()) and (laid.seat == seat or laid.allowed_by):
            choices += [f"{'take back' if laid.seat == seat else 'allow'} {number}"] * 3
    return chance.sample(choices, chance.randint(1, 2))
