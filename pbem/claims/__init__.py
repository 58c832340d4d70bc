"""Holding what a referee tells a player to the log. The player's tool and the audit both ask."""
