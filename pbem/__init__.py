"""A play-by-email judge with signed orders and dice that anyone can verify.

The public surface is the `pbem` command, the formats in docs/formats.md, `__version__`,
`pbem.api` and `pbem.kit`. Every other module is private.
"""

__all__ = ["__version__"]
__version__ = "0.4.0"
