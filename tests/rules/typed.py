"""Lines as people type them. Each has its right reading, or words of the answer that it gets."""

from pbem.kit import Table
from pbem.rules import registry

MARCH = "march 2 armies from Brazil to Peru"
ATTACK = "attack Iran from Iraq with 3 armies"
CARRIERS = {
    # Marks, and manners
    "1. sell 3 oil": "sell 3 oil",
    "12) sell 3 oil": "sell 3 oil",
    "(2) sell 3 oil": "sell 3 oil",
    "3 - sell 3 oil": "sell 3 oil",
    "b) sell 3 oil": "sell 3 oil",
    "- sell 3 oil": "sell 3 oil",
    "– sell 3 oil": "sell 3 oil",
    "•\tsell 3 oil": "sell 3 oil",
    "* sell 3 oil": "sell 3 oil",
    "**sell 3 oil**": "sell 3 oil",
    "- `sell 3 oil`": "sell 3 oil",
    "Please sell 3 oil.": "sell 3 oil",
    "sell 3 oil, please": "sell 3 oil",
    "1. Please, sell 3 oil!": "sell 3 oil",
    "Wait!": "wait",
    "please wait": "wait",
    "- Wait for the deadline, please.": "wait",
    "Pass!": "pass",
    "No orders.": "pass",
    # Numbers
    "sell three oil": "sell 3 oil",
    "build Twelve armies in Alaska": "build 12 armies in Alaska",
    "build twenty-one armies in Alaska": "build 21 armies in Alaska",
    "build a dozen armies in Alaska": "build 12 armies in Alaska",
    "borrow two thousand": "borrow 2000",
    "borrow a thousand": "borrow 1000",
    "borrow 3 thousand": "borrow 3000",
    "borrow 2k": "borrow 2000",
    "borrow $2 billion": "borrow 2000",
    "prospect oil max 1.5K": "prospect oil max 1500",
    "prospect oil max fifteen hundred": "prospect oil max 1500",
    "sell 1 oil min two hundred and fifty": "sell 1 oil min 250",
    "trade five hundred and two oil to china for nothing": "trade 500, 2 oil to china for nothing",
    "reveal carriers one": "reveal carrier 1",
    "build 3x armies in Alaska": "build 3 armies in Alaska",
    "build 3 × army in Alaska": "build 3 armies in Alaska",
    "sell oil x3": "sell 3 oil",
    "sell oil 3": "sell 3 oil",
    "sell all of my oil": "sell all oil",
    "sell 3 units of oil": "sell 3 oil",
    "buy up to 4 grain": "buy 4 grain",
    # The number sign, and comments
    "reveal carrier #2": "reveal carrier 2",
    "reveal carrier#2": "reveal carrier 2",
    "reveal carrier # 2": "reveal carrier 2",
    "reveal carrier no. 2": "reveal carrier 2",
    "move carrier #2 to Java Sea # and hide": "move carrier 2 to Java Sea",
    "sell 3 oil #1 priority": "sell 3 oil",
    "sell 3 oil#cash; borrow 1000": "sell 3 oil",
    "attack Red Sea from Arabian Sea with carriers #1 and #2 target carrier #3": (
        "attack Red Sea from Arabian Sea with carrier 1, carrier 2 target carrier 3"
    ),
    "defend default: fight target carrier # not navies": "defend default: fight target carrier",
    'build carrier in Red Sea named "No #1; two" #flagship': (
        'build carrier in Red Sea named "No #1; two"'
    ),
    "build carrier in Red Sea named Ship #7": 'build carrier in Red Sea named "Ship #7"',
    "build carrier in Red Sea named Akron # a blimp": 'build carrier in Red Sea named "Akron"',
    "build one carrier in Red Sea named Two & Two": 'build carrier in Red Sea named "Two & Two"',
    "press to africa: if carrier #2 leaves": "press to africa: if carrier #2 leaves",
    "press to africa: peace; honest # a lie": "press to africa: peace; honest",
    'press to africa: "we are #1" #boast': 'press to africa: "we are #1"',
    "2. press to all: one, two & three": "press to all: one, two & three",
    # The market and the bank
    "sell 3 oil at 400 or better": "sell 3 oil min 400",
    "buy 3 oil at 400 or better": "buy 3 oil max 400",
    "sell all grain for at least $1,000": "sell all grain min 1000",
    "sell 3 oil @ 400+": "sell 3 oil min 400",
    "sell 3 oil at 400": "sell 3 oil min 400",
    "sell 3 oil for 400 each": "sell 3 oil min 400",
    "buy two grain at 300 or less": "buy 2 grain max 300",
    "buy 2 grain, no more than 300 each": "buy 2 grain max 300",
    "research nuke up to 2k": "research nuke max 2000",
    "repay all": "repay all",
    "repay everything": "repay all",
    "pay off all my loans": "repay all",
    "pay back 1k": "repay 1000",
    "take out a loan of 2000": "borrow 2000",
    "give 500 to china": "trade 500 to china for nothing",
    "give 2 oil to china for 1 grain": "trade 2 oil to china for 1 grain",
    "sell 3 oil for 900 to china": "trade 3 oil to china for 900",
    "trade 1 nuke & 3 oil w/ china for 1.5k": "trade 1 nuke, 3 oil to china for 1500",
    "buy carrier at Red Sea for 2k from usa": "buy carrier from usa for 2000 at Red Sea",
    "buy 3 armies in Alaska": "build 3 armies in Alaska",
    "build in Alaska 3 armies": "build 3 armies in Alaska",
    "In Alaska, build 3 armies": "build 3 armies in Alaska",
    # Moves
    "march 2 armies to Peru from Brazil": MARCH,
    "From Brazil, march 2 armies to Peru": MARCH,
    "move 2 armies from Brazil to Peru": MARCH,
    "send two troops from Brazil to Peru": MARCH,
    "march 2 armies Brazil -> Peru": MARCH,
    "move 2 armies from Brazil→Peru": MARCH,
    "move 2 armies: Brazil => Peru": MARCH,
    "move 2 armies Brazil > Peru": MARCH,
    "move army from Brazil to Peru": "march 1 army from Brazil to Peru",
    "march 2 armies Egypt -> Nigeria -> Zaire": "march 2 armies from Egypt to Zaire via Nigeria",
    "march 2 armies from Egypt through Nigeria to Zaire": (
        "march 2 armies from Egypt to Zaire via Nigeria"
    ),
    "move 2 armies from Alaska to Japan by air": "airlift 2 armies from Alaska to Japan",
    "move 2 air from Alaska to Japan": "fly 2 air from Alaska to Japan",
    "move 1 fleet to Java Sea from Red Sea w/ 2 armies": (
        "sail 1 navy from Red Sea to Java Sea with 2 armies"
    ),
    "sail carrier 1 to Java Sea": "move carrier 1 to Java Sea",
    "move carrier #1 -> Java Sea": "move carrier 1 to Java Sea",
    "load 2 armies onto carrier #1 from Egypt": "embark 2 armies from Egypt onto carrier 1",
    "land 2 armies in Iran from carrier 1": "land 2 armies from carrier 1 in Iran",
    # Attacks and conditions
    "attack Iran from Iraq w/ 3 armies": ATTACK,
    "attack Iran with 3 armies from Iraq": ATTACK,
    "attack Iraq -> Iran with three armies": ATTACK,
    "invade Iran from Iraq using 3x army": ATTACK,
    "attack Iran w/3 armies + 1 tank from Iraq, repeat 2x": f"{ATTACK}, 1 tank repeat 2",
    "attack Iran with 3 armies from Iraq reinforce 2 armies from Turkey": (
        f"{ATTACK} reinforce 2 armies from Turkey"
    ),
    "defend Iran: counter-attack w/ two armies": "defend Iran: fight counterattack with 2 armies",
    "If oil costs 400 or more, sell three oil": "sell 3 oil if oil costs at least 400",
    "sell 3 oil at 400 or better if I have less than 1k": (
        "sell 3 oil min 400 if I have at most 999 cash"
    ),
    "move 2 armies to Peru from Brazil only if Peru holds <= 1": f"{MARCH} if Peru holds at most 1",
    # Several orders
    "sell 3 oil; buy 2 grain": "sell 3 oil; buy 2 grain",
    "1. borrow 2k; and then build 2 nukes;": "borrow 2000; build 2 nukes",
    "borrow 1000; sell 1 oil if I hold Iran": "borrow 1000; sell 1 oil if I hold Iran",
    "reveal carrier #1; wait # for china": "reveal carrier 1; wait",
}
CARRIERS_DROPPED = {
    "sell 3 oil for 400": "400 could be the price of each, or of the lot",
    "buy 3 oil for 900": '"from POWER for 900"',
    "sell 3 oil at 400 or less": "Write: sell N RESOURCE [min PRICE]",
    "sell some oil": '"some" is no exact amount',
    "sell oil": "say how many",
    "move armies from Brazil to Peru": "say how many",
    "move 2 from Brazil to Peru": "say what moves",
    "move carrier 1 from Red Sea to Java Sea": 'Leave out "from"',
    "build three armies in Atlantis": 'no territory is called "Atlantis"',
    "march two armies to Pru from Brazil": "Did you mean Peru?",
    "sell 3 oil and buy 2 grain": 'two orders. Put a ";" between them',
    "sell 3 oil and 2 grain": 'begin the second with "sell"',
    "sell 3 oil; buy 2 gold": 'all of the line is dropped for "buy 2 gold"',
    "if I hold Iran, sell 3 oil; buy 2 grain": "the condition could be for one order",
    "sell 3 oil; press to all: hello": "Give it a line of its own",
    "build carrier in Red Sea named Lucky #7": 'put the words in "quotes"',
    "press to africa: trust me #1 lie of the game": 'put the words in "quotes"',
    "press to africa: see example.org/map#kiev": 'put the words in "quotes"',
    "press to africa: what is the # of your nukes?": 'put the words in "quotes"',
}

SHOT = "play 5in Guns from Spruance at Udaloy"
FLEETS = {
    "1. play Missile B at Kiev": "play Missile B at Kiev",
    "• Missile B -> Kiev": "play Missile B at Kiev",
    "please fire a Torpedo @ Kiev!": "play Torpedo at Kiev",
    "attack Kiev with Missile B": "play Missile B at Kiev",
    "play Missile B w/ Surprise Attack at Kiev": "play Missile B at Kiev with Surprise Attack",
    "play Bomber Strike vs Kiev w/ Air-to-Air Refueling & Surprise Attack": (
        "play Bomber Strike at Kiev with Air-to-Air Refueling and Surprise Attack"
    ),
    "Spruance fires 5in Guns at Udaloy": SHOT,
    "play five-inch guns from Spruance -> Udaloy": SHOT,
    'play 5" guns from Spruance at Udaloy # he is weak': SHOT,
    "attack Udaloy with 5in Guns from Spruance": SHOT,
    "strike Slava": "strike at Slava",
    "strike Nimitz -> Slava": "strike from Nimitz at Slava",
    "Nimitz strikes Slava": "strike from Nimitz at Slava",
    "shift Knox to row two": "shift Knox to row 2",
    "shift Knox to row #2": "shift Knox to row 2",
    "move Knox → row 1": "shift Knox to row 1",
    "move Knox to the front row": "shift Knox to row 1",
    "shift Knox forwards": "shift Knox forward",
    "submerge Dallas": "dive Dallas",
    "repair Nimitz": "play Damage Control on Nimitz",
    "play Additional Ship to row 1 from pile #3": "play Additional Ship from pile 3 to row 1",
    "discard two Torpedoes": "discard Torpedo, Torpedo",
    "discard 2x Missile A & ECM": "discard Missile A, Missile A, ECM",
    "discard ECM, 3in Guns x2": "discard ECM, 3in Guns, 3in Guns",
    "stop #1, #3": "stop 1, 3",
    "stop attacks one and two": "stop 1, 2",
    "stop 1 #2 is harmless": "stop 1",
    "defend default: from three damage": "defend default: from 3 damage",
    "play ECM; discard ASW; Wait!": "play ECM; discard ASW; wait",
}
FLEETS_DROPPED = {
    "play 2x Missile B at Kiev": "each card is a play of its own",
    "play two Torpedoes at Kiev": "each card is a play of its own",
    "play 3x guns at Kiev": "each card is a play of its own",
    "stop all": "Give their numbers",
    "attack Kiew with Missile B": "Did you mean Kiev?",
}

ORDER = 'shuffle "Ann", "Bob", "Cy" for turn order'
TABLE = {
    "1. roll 2d6 for Kiev": "roll 2d6 for Kiev",
    "Please roll two d6 for turn two & three": "roll 2d6 for turn two & three",
    "roll a d20 for luck": "roll 1d20 for luck",
    "roll three six-sided dice for luck": "roll 3d6 for luck",
    "throw 2d6 plus one for luck": "roll 2d6+1 for luck",
    "roll for turn two: 2d6": "roll 2d6 for turn two",
    "roll 1d6 for an attack at 3-1 on hex D4": "roll 1d6 for an attack at 3-1 on hex D4",
    'roll 5d6 for "flak hits 5+"': 'roll 5d6 for "flak hits 5+"',
    "roll 2d6 for Kiev; roll 1d6 for Minsk": "roll 2d6 for Kiev; roll 1d6 for Minsk",
    "roll 2d6 for Kiev; first round": 'roll 2d6 for "Kiev; first round"',
    "roll 2d6 for Kiev # I need a 9": "roll 2d6 for Kiev",
    "roll 2d6 for hex #12": 'roll 2d6 for "hex #12"',
    "shuffle Ann, Bob, and Cy for turn order": ORDER,
    'shuffle Ann, Bob and "Cy" for turn order': ORDER,
    "pick from heads or tails for the toss": 'pick 1 from "heads", "tails" for the toss',
    'pick from Peru, "Trinidad and Tobago" for a port': (
        'pick 1 from "Peru", "Trinidad and Tobago" for a port'
    ),
    "pick two of one, two, three for a draft": 'pick 2 from "one", "two", "three" for a draft',
    "seal reserve: tanks in hex #12": 'seal reserve: "tanks in hex #12"',
    "seal plan: feint; take the bridge": "seal plan: feint; take the bridge",
    'seal plan: "north; draw 2"; draw 1': 'seal plan: "north; draw 2"; draw 1 from events',
    "- note two armies -> Minsk, please": "note two armies -> Minsk, please",
    "draw two cards, please": "draw 2 from events",
    "draw 3x": "draw 3 from events",
    "draw 2 #hoping for Mud": "draw 2 from events",
    "look at the top three cards": "peek 3 at events",
    "draw 2; play Mud": 'draw 2 from events; play "Mud"',
    "play Event #3": 'play "Event #3"',
    "give Two Fronts -> soviet": 'pass "Two Fronts" to soviet',
    "move Mud to removed from discards": 'move "Mud" from discards to removed',
    "take two cards from soviet at random": "take 2 events at random from soviet",
    "take back #12": "take back 12",
}
TABLE_DROPPED = {
    "shuffle Ann, Bob and Cy for turn order": '"Bob and Cy" could be one item or two',
    "pick from a, b or c for x": '"b or c" could be one item or two',
    "pick from 1, 2, ..., 9 for x": "leave some items out",
    "pick from a, b for the spy, secretly": "everyone sees what is picked",
    "roll 5d6 for flak hits 5+": '"hits 5+" could be a rule for the dice',
    "roll 2d6 for Kiev +1": '"+1" could be a rule for the dice',
    "roll 4d6 for strength, keep highest 3": '"keep highest" could be a rule',
    "roll 1d6 for morale x3": '"x3" could be a rule',
    "roll 1d6 for a search secretly please": '"secretly" could be a rule',
    "roll 2d6 for Kiev and 1d6 for Minsk": '"1d6" could be a second roll',
    "roll 2d6 for Kiev; 1d6 for Minsk": '"1d6" could be a second roll',
    "roll 2d6 for Kiev; take the town": 'all of the line is dropped for "take the town"',
    "roll for an attack on hex D4": "write: roll 3d6+1",
    "roll two dice for Kiev": "how many sides",
    "roll 3x 2d6 for Kiev": "one roll of all the dice, or several",
    "roll 2d6 for Kiev #2 is my real target": 'put the words in "quotes"',
    "seal reserve: corps #12": 'put the words in "quotes"',
    "seal reserve: hex # 12": 'put the words in "quotes"',
    'seal reserve: "tanks in': "quotes are never closed",
    "seal plan: feint; note the bridge is mined": "could be a second order",
    "note to Minsk; roll 2d6 for the attack": "could be a second order",
    "play Mud #2": 'no card is called "Mud #2"',
}

READ = {"carriers": CARRIERS, "fleets": FLEETS, "table": TABLE}
DROPPED = {"carriers": CARRIERS_DROPPED, "fleets": FLEETS_DROPPED, "table": TABLE_DROPPED}
OPTIONS = {
    "carriers": {"expansions": "all"},
    "fleets": {},
    "table": {"decks": {"events": {"cards": ["Event #3", "Mud", "Mud", "Snow", "Two Fronts"]}}},
}
SEATS = {"carriers": ("usa", "africa"), "fleets": ("blue", "red"), "table": ("axis", "soviet")}


def first_view(name):
    rules = registry.ruleset(name)
    state = rules.setup(rules.options(Table(OPTIONS[name])), SEATS[name], None)
    return rules.view(state, SEATS[name][0])
