"""What a game's log and a tournament's have in common: append, checkpoint, old copies, export."""
