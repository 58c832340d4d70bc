"""Where a game stands, for its referee."""

from pbem.judge.office import Office
from pbem.judge.turns import is_ready
from pbem.proof.keys import PublicKey
from pbem.proof.ledger import Phase
from pbem.reports.documents import GameStatus, SeatStatus


def status(office: Office, name: str) -> GameStatus:
    with office.campaign(name) as campaign:
        ledger, schedule = campaign.ledger, campaign.schedule
        playing = ledger.phase in (Phase.OPEN, Phase.LOCKED)
        deadline = ledger.deadline if playing else None
        state = campaign.state_after(ledger.last_run) if playing else None
        seats = []
        for seat in ledger.game.seats:
            holder, filed = ledger.holders.get(seat), ledger.standing.get(seat)
            seats.append(
                SeatStatus(
                    seat=seat,
                    key=PublicKey.parse(holder.key).fingerprint if holder else None,
                    address=campaign.log.address(seat),
                    due=seat in ledger.due,
                    revision=filed.revision if filed and playing else None,
                )
            )
        return GameStatus(
            game=ledger.id,
            name=campaign.name,
            rules=ledger.game.rules,
            phase=ledger.phase,
            turn=ledger.turn,
            caption=campaign.rules.status(state).caption if playing else "",
            deadline=deadline,
            local_deadline=schedule.local(deadline) if schedule and deadline else None,
            ready=is_ready(campaign, office.now()) if playing else False,
            seats=tuple(seats),
            result=ledger.result,
            entries=ledger.size,
        )
