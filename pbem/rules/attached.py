"""These names live in `pbem.kit.attached`."""

from pbem.kit.attached import Attached, Opener, attach

__all__ = ["Attached", "Opener", "attach"]
