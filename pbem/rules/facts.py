"""These names live in `pbem.kit.events`."""

from pbem.kit.events import throws_in

__all__ = ["throws_in"]
