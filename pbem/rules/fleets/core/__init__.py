"""What every rule works on: the cards, the options, the state and a turn in play."""
