"""The one way in for signed messages, whichever front end they come by and whatever they are for.

A message is parsed once (`messages`), handed on by one `match` (`taking`), and what became of it
comes back as a value (`outcomes`), whose answer one module posts (`replies`).
"""
