"""One crowded corner of the board, and every order at random."""

import re

from pbem.tables import Table
from tests.bots import RULES

SEATS = ("africa", "china", "usa")
LAND = ("Nigeria", "Zaire", "South Africa", "Mozambique", "Egypt")
SEAS = ("Gulf of Guinea", "Cape of Good Hope", "South Atlantic", "Straits of Malacca")
WORDS = {
    "L": LAND,
    "S": SEAS,
    "Z": LAND + SEAS,
    "P": (*SEATS, "pirates"),
    "N": ("1", "1", "2", "3"),
    "Q": ("1", "2", "5", "all"),
    "G": ("armies", "armies", "tanks", "helicopters", "air"),
    "F": ("navies", "submarines"),
    "R": ("admiral", "general"),
    "O": ("", "occupy 2", "occupy 9 repeat 3", "reinforce all armies from Zaire", "target carrier"),
}
ORDERS = """
attack {Z} from {L} with all armies, {Q} {G} {O}
attack {L} from {L} with {Q} armies by air {O}
attack {Z} from {S} with {Q} {F}, {Q} {G}, carrier {N} {O}
attack {Z} from {S} with all navies, all armies, all air, carriers 1, 2 support {L} {O}
move carrier {N} to {S} before attack
move carrier {N} to {S}
defend default: fight join aircraft support {L}, {L} counterattack occupy 3 retaliate 1
defend {Z}: unpaid reinforce {Q} {F} from {S}, {Q} {G} from {L} counterattack from {Z}
defend {Z}: surrender join
defend carrier {N}: surrender join
march {Q} {G} from {L} to {L}
fly {Q} air from {L} to {L}
sail {Q} {F} from {S} to {S} unless {Z} holds at most {N}
embark {Q} {G} from {L} onto carrier {N}
embark {Q} armies from {L} onto {S}
land {Q} {G} from carrier {N} in {L}
build {N} {G} in {L}
build {N} {F} in {S}
build carrier in {S}
sell carrier {N} to pirates in {S}
buy carrier from pirates in {S} at {S}
sell carrier {N} to africa for 1
buy carrier from {P} for 1 at {S}
nuke {Z} if {P} attacked me
neutron {Z}
blast {P} with 1 nuke
clash with {P}
lend all lstars to {P}
grant passage to {P}
biowar {Z}
chemwar {Z}
envirowar {Z}
sabotage carrier {N} of {P}
assassinate {R} of {P} on carrier {N}
appoint {R} on carrier {N}
post {R} from carrier {N} to {L}
refit carrier {N}
seize companies with carrier {N}
reveal carrier {N}
sell {Q} oil min 300
buy {Q} oil max 700
""".strip().splitlines()


def brawl(chance):
    places = chance.sample(LAND, 4)
    powers = {}
    for side, land, sea in zip(WORDS["P"], places, chance.sample(SEAS, 4), strict=True):
        powers[side] = {"armies": {land: 3}, "navies": {sea: 2}, "carriers": {"1": {"sea": sea}}}
        if side in SEATS:
            cargo = {"air": 2, "helicopter": 1, chance.choice(["army", "tank"]): 1}
            powers[side]["armies"][sea] = 7
            powers[side]["carriers"]["2"] = {
                "sea": chance.choice(SEAS),
                "hidden": True,
                "cargo": cargo,
            }
            powers[side] |= {kind: {land: 1} for kind in ("tanks", "helicopters", "air")}
            powers[side] |= dict.fromkeys(("grain", "oil", "minerals"), 12)
            powers[side] |= dict.fromkeys(("nukes", "neutrons", "lstars", "naval_level"), 2)
            powers[side] |= {"first_nuke_turn": 2, "first_navy_turn": 2, "submarines": {sea: 1}}
            powers[side] |= {"cash": chance.choice([150, 20_000]), "companies": []}
    options = {
        "expansions": "all",
        "market": chance.choice(["lots", "pooled"]),
        "pace": chance.choice(["turn", "turn", "stage"]),
        "secret_carriers": chance.random() < 0.7,
        "detente_turn": 8,
        "figures": {"stages_a_turn": 5},
    }
    return RULES.options(Table(options)), Table({"powers": powers})


def wild_orders(chance):
    forms = chance.choices(ORDERS, k=30)
    return [re.sub(r"\{(.)\}", lambda slot: chance.choice(WORDS[slot[1]]), form) for form in forms]
