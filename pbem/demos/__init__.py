"""Whole games and tournaments played by scripts and bots, to show a newcomer."""
