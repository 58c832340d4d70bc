"""Who plays: founding a game, joins, standbys, the clerk, bots, and press between seats."""
