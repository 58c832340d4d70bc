"""B2: the turn and its stages, played in earnest or rehearsed."""
