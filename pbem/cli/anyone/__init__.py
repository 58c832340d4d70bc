"""Commands that need no seat and no home."""
