"""Noticing that this home is an old copy, before it signs a second history."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice

from pbem.errors import Refused, Unavailable
from pbem.judge.core import post
from pbem.judge.core.campaign import Campaign
from pbem.judge.core.office import Office
from pbem.proof import checkpoint
from pbem.proof.armour import blocks
from pbem.proof.checkpoint import Checkpoint
from pbem.text import decode

_MOST_CHECKPOINTS = 2000
Shown = dict[str, set[Checkpoint]]
"""Checkpoints, by the id of the log that each claims to be of."""


def checkpoints_in(text: str) -> Shown:
    found: Shown = {}
    for block in islice(blocks(checkpoint.LABEL, text), _MOST_CHECKPOINTS):
        with suppress(Refused):
            shown = Checkpoint.parse(decode(block.data()))
            found.setdefault(shown.game, set()).add(shown)
    return found


def inspect(
    office: Office, shown: Shown, despite: type[Unavailable] | None = None
) -> list[Refused]:
    """Stop each game that is shown a checkpoint that we signed and its log lacks."""
    return for_each_log(shown, office.has, partial(_inspect_one, office), despite)


def for_each_log(
    shown: Shown,
    is_ours: Callable[[str], bool],
    inspect_one: Callable[[str, set[Checkpoint]], list[Refused]],
    despite: type[Unavailable] | None,
) -> list[Refused]:
    """A log that is broken, or that raises `despite`, is passed over."""
    stops = []
    for log in filter(is_ours, shown):
        try:
            stops += inspect_one(log, shown[log])
        except Unavailable as trouble:
            if not (despite and isinstance(trouble, despite)):
                raise
        except Exception:  # It can sign nothing, and must not keep the mail from other games.
            continue
    return stops


def _inspect_one(office: Office, game: str, checkpoints: set[Checkpoint]) -> list[Refused]:
    with office.campaign(game) as campaign:
        lost = [shown for shown in checkpoints if _is_lost(campaign, shown)]
        if not lost or campaign.log.row.stopped:
            return []
        campaign.log.row.stopped = max(lost, key=lambda shown: shown.size).note
        stop = campaign.why_stopped()
        post.tell_referee(campaign, "STOPPED: this home is out of date", stop.message)
    return [stop]


def _is_lost(campaign: Campaign, shown: Checkpoint) -> bool:
    ours = shown.origin == checkpoint.origin_of(campaign.ledger.id)
    if not (ours and shown.signed_by(campaign.ledger.referee)):
        return False
    return shown.size > campaign.ledger.size or campaign.log.root(shown.size) != shown.root
