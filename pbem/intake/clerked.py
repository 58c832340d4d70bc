"""A clerked seat's mail: plain words with the turn's code, which the judge signs and then takes."""

from typing import NamedTuple

from pbem.errors import Unavailable
from pbem.intake.outcomes import Outcome
from pbem.intake.taking import Intake
from pbem.judge.core import post
from pbem.judge.core.impatient import SetAside
from pbem.judge.core.office import Office
from pbem.judge.core.post import Origin
from pbem.judge.seats import clerking
from pbem.proof.encoding import sha256
from pbem.proof.requests import Request
from pbem.proof.signed import Signed

_MOST_REQUESTS = 5


class ClerkedSeat(NamedTuple):
    game: str
    seat: str


def has_a_code(text: str) -> bool:
    return bool(clerking.codes_in(text))


def seat_with_a_code(office: Office, text: str) -> ClerkedSeat | None:
    codes, waiting = clerking.codes_in(text), None
    for name in office.names():
        try:
            with office.campaign(name) as campaign:
                for seat in campaign.ledger.holders:
                    if clerking.code(campaign, seat, campaign.ledger.turn) in codes:
                        return ClerkedSeat(name, seat)
        except SetAside as aside:
            waiting = aside
        except Unavailable:
            raise
        except Exception:  # One broken game must not hold up the others.
            continue
    if waiting:  # The code may be that game's.
        raise waiting
    return None


def take(intake: Intake, origin: Origin, clerked: ClerkedSeat, typed: str) -> list[Outcome]:
    game, seat = clerked
    signed: list[Signed] = []
    with intake.office.campaign(game) as campaign:
        campaign.must_be_open()
        sifted = clerking.sift(campaign, seat, typed)
        if sifted.readable:
            source = f"mail {origin.name[:16]}"
            signed.append(clerking.signed_orders(campaign, seat, sifted.orders, source))
        for words in sifted.requests[:_MOST_REQUESTS]:
            request = Request(campaign.ledger.id, campaign.ledger.turn, seat, words)
            nonce = sha256(f"{origin.name}{words}".encode()).hex()[:16]
            signed.append(request.sign(campaign.key, nonce))
    return [intake.take(message, sifted.ignored) for message in signed]


def pass_on(office: Office, origin: Origin, clerked: ClerkedSeat, typed: str) -> None:
    with office.campaign(clerked.game) as campaign:
        campaign.must_be_open()
        if (sifted := clerking.sift(campaign, clerked.seat, typed)).readable:
            post.tell_referee(
                campaign,
                f"Mail with the code of {clerked.seat}",
                "It looks automatic, so its orders were not taken. `pbem clerk` can.",
                *sifted.orders[:100],
                once=origin.name,
            )
