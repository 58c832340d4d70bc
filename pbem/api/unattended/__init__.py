"""What the postroom asks of the library during a pass. It is private, and changes with it."""
