"""B1, and what a referee may write: options, a board, a position or a ruling."""
