"""Joins that come by mail: the referee's approval, lots for contested seats, and standbys."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.errors import Refused, WrongUse
from pbem.judge.core import post
from pbem.judge.core.campaign import Campaign
from pbem.judge.seats import joins
from pbem.proof import chain, lots
from pbem.proof.encoding import sha256
from pbem.proof.entries import Draw
from pbem.proof.filings import Join
from pbem.proof.phases import Phase
from pbem.proof.signed import Signed
from pbem.reports.documents import Applicant, Notice, Welcome
from pbem.store.models import ApplicationRow
from pbem.store.paperwork import Contact
from pbem.text import listed, quoted

WAITING, APPROVED, SEATED, STANDBY, REJECTED = (
    "waiting",
    "approved",
    "seated",
    "standby",
    "rejected",
)
UNSEATED = (WAITING, APPROVED, STANDBY)
LOTS = "pbem-lots-v1"
_MOST_WAITING = 200


@dataclass(frozen=True)
class Application:
    row: ApplicationRow
    signed: Signed
    join: Join
    contact: Contact

    @property
    def id(self) -> str:
        return sha256(self.signed.key.raw).hex()[:8]

    def summary(self) -> Applicant:
        name, address = self.contact.details.name, self.contact.address
        return Applicant(self.id, name, address, tuple(self.join.wishes), self.row.status)


def _application(campaign: Campaign, row: ApplicationRow) -> Application:
    signed = Signed.parse(row.plain.encode())
    join = joins.join_in(campaign, signed)
    return Application(row, signed, join, joins.contact_in(join, signed))


def applications(campaign: Campaign, *statuses: str) -> list[Application]:
    rows = campaign.paperwork.rows(ApplicationRow)
    return [_application(campaign, row) for row in rows if row.status in statuses]


def apply(campaign: Campaign, signed: Signed) -> Welcome:
    """Keep a join for the referee to approve. A newer one from the same key takes its place."""
    join, paperwork = joins.join_in(campaign, signed), campaign.paperwork
    if joins.own_seat(campaign, signed, join):
        return joins.admit(campaign, signed)
    if campaign.ledger.phase is Phase.OVER:
        raise Refused(f"{campaign.name} is over.")
    if len(paperwork.rows(ApplicationRow, status=WAITING)) >= _MOST_WAITING:
        raise Refused(f"{campaign.name} has too many joins waiting. Write to its referee.")
    kept = Signed(signed.text, signed.signature, "\n".join(signed.trailer.split("\n")[:2]))
    row = next(iter(paperwork.rows(ApplicationRow, key=signed.key.line)), None)
    row = row or paperwork.add(ApplicationRow, key=signed.key.line, plain="", status=WAITING)
    # The log shows the signed text of each join in a draw, without the address that followed it.
    repeat = row.plain.startswith(kept.text) and len(row.plain) >= len(kept.plain().decode())
    if not repeat:
        row.plain, row.status = kept.plain().decode(), WAITING
        who = _application(campaign, row).summary()
        post.tell_referee(
            campaign,
            "A join waits for you",
            f"{quoted(who.name or 'Someone')} <{who.address}> asks for {listed(who.wishes, 'or')}.",
            f"Answer with `pbem approve NAME {who.id}` or `pbem reject NAME {who.id}`.",
            once=f"join/{who.id}",
        )
    return joins.welcome(campaign, signed, next(iter(join.wishes)), row.status, repeat=repeat)


def find(campaign: Campaign, name: str, *statuses: str) -> Application:
    """By id, address or name."""
    known = applications(campaign, *statuses)
    found = [a for a in known if name in (a.id, a.contact.address, a.contact.details.name)]
    if len(found) != 1:
        ids = listed(application.id for application in known) or "none"
        raise WrongUse(f"{quoted(name)} names no one applicant. The ids to choose from: {ids}.")
    return found[0]


def decide(campaign: Campaign, names: Sequence[str], verdict: str) -> list[str]:
    """Approve or reject applicants ("all" is all who wait), and seat whoever can now be seated."""
    undecided = UNSEATED if verdict == REJECTED else (WAITING,)
    everyone = list(names) == ["all"]
    chosen = (
        applications(campaign, WAITING)
        if everyone
        else [find(campaign, n, *undecided) for n in names]
    )
    if not chosen:
        raise Refused(f"no join is waiting for {campaign.name}.")
    for application in chosen:
        application.row.status = verdict
    news = [_inform(campaign, a, "") for a in chosen if verdict == REJECTED]
    return news + _seat_the_approved(campaign)


def _seat_the_approved(campaign: Campaign) -> list[str]:
    free, approved = campaign.ledger.free_seats, applications(campaign, APPROVED)

    def first_choices(group: Sequence[Application]) -> list[str]:
        choices = (next((s for s in a.join.wishes if s in free), None) for a in group)
        return [seat for seat in choices if seat]

    wanted = first_choices(approved)
    # Otherwise the order of the referee's approvals would settle the contest.
    if contested := sorted(set(wanted) & set(first_choices(applications(campaign, WAITING)))):
        return [f"Others want {listed(contested)} too. Seating waits until you answer them."]
    wishes, news = [list(a.join.wishes) for a in approved], []
    seats = lots.allot(range(len(approved)), wishes, free)
    if len(set(wanted)) < len(wanted) and (held := campaign.ledger.lots_chain):
        link = chain.link(chain.derived(campaign.log.last_link, LOTS), held.latest_turn + 1)
        order = lots.draw_order(campaign.ledger.id, link, [a.signed.text for a in approved])
        seats = lots.allot(order, wishes, free)
        [entry] = campaign.append(
            Draw(link, tuple(a.signed.record() for a in approved), dict(seats))
        )
        news.append(f"Lots were drawn (entry {entry.n}); any audit checks them.")
    won = {place: seat for seat, place in seats.items()}
    for place, application in enumerate(approved):
        application.row.status = SEATED if place in won else STANDBY
        if place in won:
            joins.seat_player(campaign, won[place], application.signed)
    return news + [_inform(campaign, a, won.get(place, "")) for place, a in enumerate(approved)]


def _inform(campaign: Campaign, application: Application, seat: str) -> str:
    status = application.row.status
    words = f"seated as {seat}" if seat else status
    if address := application.contact.address:
        welcome = joins.welcome(campaign, application.signed, seat, status)
        post.to_address(campaign, address, f"Your join: {words}", post.Letter.of(welcome))
    return f"{application.id} {quoted(application.contact.details.name)}: {words}."


def roster(campaign: Campaign) -> Notice:
    """Who plays each seat, for those who have chosen to be listed."""
    lines = []
    for seat in campaign.ledger.game.seats:
        contact = campaign.paperwork.contact(seat)
        who = " ".join(f"{contact.details.name} {contact.address}".split())
        lines.append(f"{seat}: {who if contact.details.roster and who else 'not listed'}")
    return Notice(campaign.name, "Roster", quoted="\n".join(lines))


def send_roster(campaign: Campaign) -> None:
    seats = campaign.ledger.game.seats
    if any(campaign.paperwork.contact(seat).details.roster for seat in seats):
        for seat in seats:
            post.to_seat(campaign, seat, "Roster", post.Letter.of(roster(campaign)))
