"""A play-by-email judge with signed orders and dice that anyone can verify.

The public surface is the `pbem` command, the formats in docs/formats.md and `__version__`.
Every module below this one is private.
"""

__all__ = ["__version__"]
__version__ = "0.2.0"
