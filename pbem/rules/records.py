"""These names live in `pbem.kit.records`."""

from pbem.kit.records import Record

__all__ = ["Record"]
