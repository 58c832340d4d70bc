"""B9, C4 to C6, C13: units and carriers on the move, and what they find on arriving."""
