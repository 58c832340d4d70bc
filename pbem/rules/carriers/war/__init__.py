"""B6 to B8, C7 to C12: battles, and strategic war."""
