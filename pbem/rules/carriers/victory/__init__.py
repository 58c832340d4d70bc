"""B9, B13, B14: conquest, the fall of a power, and the end of the game."""
