"""F4, F6 to F9: attacks, answers, and the cards that are played among them."""
