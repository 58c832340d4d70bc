"""A turn with every secret in it, for a game that is over. It shows only what the export opens."""

from dataclasses import dataclass

from msgspec.structs import replace

from pbem.errors import Refused
from pbem.judge.core.campaign import Campaign
from pbem.judge.views import reporting
from pbem.proof.encoding import from_json
from pbem.proof.entries import Event, Roll, Seal
from pbem.proof.phases import Phase
from pbem.reports.documents import Report
from pbem.rules.results import REFEREE_LABEL, RefereeSecrets, interleave


@dataclass(frozen=True)
class Revealed:
    report: Report
    """The public report, with every event."""
    seats: dict[str, Report]
    veiled: tuple[Roll, ...] = ()


def revealed(campaign: Campaign, turn: int) -> Revealed:
    if campaign.ledger.phase is not Phase.OVER:
        raise Refused(f"{campaign.name} is not over, so its secrets are still sealed.")
    public, seats = replace(reporting.gather(campaign, None, turn), next=None), {}
    for seat in campaign.ledger.game.seats:
        # A seat's private press, time zone, codes and contact are in no export, and stay its own.
        own = reporting.gather(campaign, seat, turn)
        seats[seat] = replace(own, next=None, press=public.press, openings=())
    if not public.played:
        return Revealed(public, seats)
    entries = [entry.data for entry in campaign.entries_of(turn)]
    [seal] = (data for data in entries if isinstance(data, Seal) and data.label == REFEREE_LABEL)
    secrets = from_json(campaign.log.opening(seal.seal).value, RefereeSecrets)
    events = interleave([data for data in entries if isinstance(data, Event)], secrets.events)
    told = tuple({**event.flat(), "secret": secret} for event, secret in events)
    everything = replace(public, played=replace(public.played, events=told))
    return Revealed(everything, seats, tuple(secrets.rolls))
