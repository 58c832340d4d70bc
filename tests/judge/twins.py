"""Plays one of two games that differ only in the secrets of usa."""

import re
from random import Random

import pytest

from pbem.proof import dice
from pbem.proof.encoding import sha256
from pbem.reports.render import Printer
from pbem.rules.carriers.core.board import world
from tests.bots import Judged, crowded_game

SEATS = ("africa", "china", "usa")
TURNS = 4
OPAQUE = re.compile(r"(?m)[A-Za-z0-9+/=]{40,}|^[A-Za-z0-9+/=]+$|\d{4}-\d\d-\d\dT[\d:]+Z")


@pytest.fixture(autouse=True)
def same_dice_for_both(monkeypatch):
    monkeypatch.setattr(dice, "turn_seed", lambda game, turn, *_: sha256(bytes([turn])).hex())
    # Searches all miss, since a find is rightly no secret.
    monkeypatch.setattr(dice, "veiled_seed", lambda *_: "ff" * 32)
    true_faces = dice.faces
    monkeypatch.setattr(
        dice, "faces", lambda seed, *roll: (1,) if seed == "ff" * 32 else true_faces(seed, *roll)
    )


def secret_orders(chance):
    """The same bids and one vain search, with everything else left to chance."""
    sea, other = chance.sample(sorted(world().seas), 2)
    orders = [
        f"move carrier 1 to {sea}",
        f"move carrier 1 to {other} before attack",
        f"defend {sea}: fight aircraft",
        "buy 1 oil max 0",
        "not an order at all",
        "vote detente",
    ]
    search = chance.choice(["Rio de la Plata", "Baia Santos"])
    fixed = ["bid attack", "bid move", "bid buy"]
    hunt = f"attack {search} from Rio de la Plata with carrier 2 against china"
    return [*fixed, hunt, *chance.sample(orders, 3)]


def seen_by_others(folder, seed, secret_seed):
    options, _, position = crowded_game(seed, 30, SEATS)
    options = {k: v for k, v in options.items() if k != "declassify_after"}
    options["secret_carriers"] = True
    secret = Random(secret_seed)
    position["powers"]["usa"] |= {
        "cash": 9000,
        "carriers": {
            "1": {"sea": secret.choice(sorted(world().seas)), "hidden": True},
            "2": {"sea": "Rio de la Plata", "hidden": True},
        },
    }
    game, chance, documents = Judged(folder, options, SEATS, position), Random(seed), []
    for _ in range(TURNS):
        game.send("usa", secret_orders(secret))
        for seat in "africa", "china":
            orders = [order for order in game.bot(seat, chance) if "Baia" not in order]
            documents.append(game.send(seat, [o for o in orders if "Plata" not in o]))
        game.run()
    documents += [
        game.report(seat, t) for seat in ("africa", "china", None) for t in range(TURNS + 1)
    ]
    with game.office.campaign("bots") as campaign:
        log = b"\n".join(campaign.log.lines()).decode()
    texts = [log, *(render(d) for d in documents for render in (Printer().text, Printer().json))]
    own = game.report("usa")
    return [OPAQUE.sub(lambda found: "*" * len(found[0]), text) for text in texts], own
