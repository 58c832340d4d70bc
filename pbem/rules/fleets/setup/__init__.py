"""What a referee may write: a position, or a ruling."""
