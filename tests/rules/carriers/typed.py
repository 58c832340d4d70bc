"""Lines in the rulebook's words, loosely spelt, and how each is read."""

CAPE = "attack Cape of Good Hope from South Atlantic with "
READ_AS = {
    "  BORROW   $2,000 ": "borrow 2000",
    "borrow 2 000": "borrow 2000",
    "borrow 2.000M": "borrow 2000",
    "repay\u00a01\u202f000 million": "repay 1000",
    "Vote Détente.": "vote detente",
    "bid 5": "bid move",
    "sell 2 min min 1,000": "sell 2 minerals min 1000",
    "Buy 1 Grains maximum $400": "buy 1 grain max 400",
    "prospect for mineral": "prospect minerals",
    "build 1 armies in alas": "build 1 army in Alaska",
    "build a navy in gulf of st lawrence": "build 1 navy in Gulf of St. Lawrence",
    "build 2 L–stars": "build 2 lstars",
    "research l star max 2000": "research lstar max 2000",
    "build carrier in the carib named “O’Hare – #1”": (
        'build carrier in Caribbean Sea named "O’Hare – #1"'
    ),
    'build an aircraft carrier named "A" in Red': 'build carrier in Red Sea named "A"',
    "build carrier in Red Sea named Big E": 'build carrier in Red Sea named "Big E"',
    "build 3 carriers in Red Sea": "build 3 carriers in Red Sea",
    "march 2 army from India to Indochina via burma": (
        "march 2 armies from India to Indo-China via Burma"
    ),
    "airlift all armies from W USA to Japan": "airlift all armies from Western USA to Japan",
    "sail 1 navies from Río de la Plata to S Atl": (
        "sail 1 navy from Rio de la Plata to South Atlantic"
    ),
    "move carrier 1 to Java before attack via Indian, Bay of Beng": (
        "move carrier 1 to Java Sea via Indian Ocean, Bay of Bengal before attack"
    ),
    "embark 1 army from Zaire on to carrier 2": "embark 1 army from Zaire onto carrier 2",
    "land 2 armies from cape at zaire": "land 2 armies from Cape of Good Hope in Zaire",
    CAPE + "carriers 2 and 1, 2 navies, 2 air": CAPE + "2 navies, 2 air, carrier 1, carrier 2",
    CAPE + "carrier 1 repeat 2 times, against United States support 2 from Zaire, South Af": (
        CAPE + "carrier 1 against usa support 2 from Zaire, South Africa repeat 2"
    ),
    "sell carrier 2 to China for $2,000": "sell carrier 2 to china for 2000",
    "buy a carrier from usa for 0 at South China": "buy carrier from usa for 0 at South China Sea",
    "If oil is over 300, then sell all oil": "sell all oil if oil costs at least 301",
    "nuke iran and iraq, unless I hold Iran and United States attacked me": (
        "nuke Iran, Iraq unless I hold Iran and usa attacked me"
    ),
    "borrow 1000 if i have under $500": "borrow 1000 if I have at most 499 cash",
    "if Iran has at most 2 enemy armies: sell 1 oil": "sell 1 oil if Iran holds at most 2 enemies",
    'build carrier in Red Sea named "As If" if I took Egypt': (
        'build carrier in Red Sea named "As If" if the attack took Egypt'
    ),
    CAPE + "2 air units, 1 sub until I lose 2 units, reinforce with 1 navy from Red Sea": (
        CAPE + "2 air, 1 submarine reinforce 1 navy from Red Sea until I have lost at least 2"
    ),
    "buy an L-star and 2 mineral from china for $1,200": (
        "trade 1200 to china for 1 lstar, 2 minerals"
    ),
    "defend Iran: counterattack with 2 armies, carrier 1 occupy 1 retaliate 1": (
        "defend Iran: fight counterattack with 2 armies, carrier 1 occupy 1 retaliate with 1 nuke"
    ),
    "buy a carrier from the pirates at Red Sea in Java for 6,000": (
        "buy carrier from pirates in Java Sea for 6000 at Red Sea"
    ),
    CAPE + "all navies support all from Zaire occupy all": (
        CAPE + "all navies support Zaire occupy all"
    ),
    "sail 1 navy from Red Sea to Java Sea with all armies": (
        "sail 1 navy from Red Sea to Java Sea with all armies"
    ),
    "defend Iran: counterattack with 2 armies from Iraq occupy all retaliate with all nukes": (
        "defend Iran: fight counterattack from Iraq with 2 armies occupy all "
        "retaliate with all nukes"
    ),
    "defend carrier 1 surrender": "defend carrier 1: surrender",
    "defend Cape: join target carriers aircraft": (
        "defend Cape of Good Hope: fight target carrier join aircraft"
    ),
}
