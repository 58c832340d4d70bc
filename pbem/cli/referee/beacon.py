"""The options with which a turn or a draw gets the beacon's round."""

from collections.abc import Sequence
from pathlib import Path

from pbem import api
from pbem.cli.console import note, show_document
from pbem.text import plural


def beacon_for(
    relays: Sequence[str] | None = None, saved: Path | None = None, *, wait: bool = False
) -> "api.Beacon":
    def give_out(notice: "api.Document", seconds: float) -> None:
        show_document(notice)
        note("Get this notice to the players now: post it, or send it with `pbem tick`.")
        if wait:
            note(f"Waiting {plural(round(seconds), 'second')} for the beacon.")

    return api.Beacon(relays or (), saved, wait, give_out)
