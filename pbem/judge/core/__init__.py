"""A home and a game in it, as the other rooms hold them: key, log, policies and outbox."""
