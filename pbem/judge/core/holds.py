"""A held game runs no turn unattended, since a deadline might catch players through no fault."""

from pbem.store.models import GameRow
from pbem.store.states import Hold

FIRM = (Hold.RESTORED, Hold.CLOCK_FAR_ON, Hold.OVERRAN)
"""Only the referee ends these. `MAIL_ASIDE` ends with its cause, and any other when all orders
are in."""
_WORDS = {
    Hold.NONE: "",
    Hold.RESTORED: (
        "this home was restored from a backup, which may be older than the last turn run"
    ),
    Hold.MOVED_IN: "it has just moved here, and orders may still be going to its old home",
    Hold.CLOCK_FAR_ON: "the clock is weeks past the deadline, and may be wrong",
    Hold.OVERRAN: "its turn took too long to run unattended",
    Hold.OUTAGE: "the judge was down, or its clock jumped, around the deadline",
    Hold.REPORT_UNSENT: "the last report has not gone out to {}",
    Hold.MAIL_ASIDE: "mail {} is set aside, and may hold orders (see `pbem mail inbox`)",
}


def why_held(row: GameRow) -> str:
    """Words to follow "since". Empty if it is not held."""
    return _WORDS[row.held].format(row.held_for)
