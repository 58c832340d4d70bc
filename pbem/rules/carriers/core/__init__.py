"""What every rule works on: the board, the units, the options, the state and a turn in play."""
