"""The referee's work: create a game, seat players, take orders, run turns, report, export."""
