"""Hands for twin games: one that can answer an attack, one that cannot, and the attacker's."""

ARMED = ["ECM", "ECM", "Evasive Action", "Air Cover", "Additional Ship", "Tactics", "Missile B"]
UNARMED = ["Torpedo", "Torpedo", "ASW", "3in Guns", "Retreat", "Minefield", "Missile B"]
ATTACKER = ["Missile B", "5in Guns", "ASW", "ECM"]
