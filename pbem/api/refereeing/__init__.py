"""The part of the library that needs a referee's home."""
