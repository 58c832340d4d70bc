"""Gathering a report: the public log, one view, and that seat's own seals. Nothing else."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from pbem.errors import Refused
from pbem.judge.core import snapshots
from pbem.judge.core.campaign import Campaign
from pbem.judge.core.office import Office
from pbem.judge.seats import clerking, press
from pbem.proof.encoding import from_json, to_json
from pbem.proof.entries import Entry, Event, Extension, Lock, Orders, Roll, Seal, Seed, Turn
from pbem.proof.excerpts import Excerpt, behind_the_dice
from pbem.proof.notices import notice
from pbem.proof.phases import Phase
from pbem.proof.seals import Opening
from pbem.reports.documents import NextTurn, Played, Report
from pbem.rules.results import SeatSecrets, interleave, seat_label
from pbem.rules.runner import play_header

T = TypeVar("T")


def report(office: Office, name: str, seat: str | None, turn: int | None = None) -> Report:
    """Report `turn` (default: the last turn run), for a seat or, with None, for the public."""
    with office.campaign(name) as campaign:
        seat = None if seat is None else campaign.known_seat(seat)
        campaign.must_have_started()
        last = campaign.ledger.last_run
        if turn is not None and turn > last:
            raise Refused(f"turn {turn} has not been run. The latest report is number {last}.")
        return gather(campaign, seat, last if turn is None else turn)


def gather(campaign: Campaign, seat: str | None, turn: int) -> Report:
    ledger, rules = campaign.ledger, campaign.rules
    state = campaign.state_in(turn + 1)  # With later rulings, as orders are checked against it.
    view, status = rules.view(state, seat), rules.status(state)
    entries = campaign.entries_of(turn)
    over = ledger.phase is Phase.OVER and turn == ledger.turn
    size = ledger.size if over else entries[-1].n + 2
    openings = campaign.log.openings_for(seat, entries[0].n, size) if seat else {}
    holders = snapshots.ledger_after(campaign.log, turn).holders
    return Report(
        game=ledger.id,
        name=campaign.name,
        rules=rules.name,
        referee=ledger.game.referee,
        turn=turn,
        seat=seat,
        played=_played(campaign, entries, seat, openings),
        view=to_json(view),
        briefing=rules.briefing(view),
        result=ledger.result if over else None,
        next=None if over else _next_turn(campaign, turn + 1, seat, status.caption),
        checkpoint=campaign.checkpoint(size).note,
        openings=tuple(openings.values()),
        notices=_notices(e for e in entries if not isinstance(e.data, Extension)),
        clerked=tuple(held for held, holder in holders.items() if holder.clerked),
        bots=tuple(held for held, holder in holders.items() if holder.bot),
        missed_turns={held: holder.missed for held, holder in holders.items() if holder.missed},
        press=press.of_turn(campaign, turn, seat),
        excerpt=_excerpt(campaign, entries, openings, size),
        phrasebook=to_json(campaign.rules_in(turn + 1).phrasebook(view))
        if seat and not over
        else None,
    )


def _excerpt(
    campaign: Campaign, entries: Sequence[Entry], own: Collection[int], size: int
) -> Excerpt:
    """The public entries from which a player can prove any of the turn's rolls, or an own seal."""
    log = campaign.log
    shown = behind_the_dice([*log.entries(of_type="seat"), *entries], entries[0].turn)
    shown += [entry for entry in entries if isinstance(entry.data, Roll) or entry.n in own]
    return Excerpt.cut(log.entry(0).line, shown, size, log.range_hash)


def _all(entries: Sequence[Entry], shape: type[T]) -> list[T]:
    return [entry.data for entry in entries if isinstance(entry.data, shape)]


def played(campaign: Campaign, seat: str | None, turn: int) -> Played | None:
    """That part of a report alone."""
    entries = campaign.entries_of(turn)
    openings = campaign.log.openings_for(seat, entries[0].n, entries[-1].n + 1) if seat else {}
    return _played(campaign, entries, seat, openings)


def _played(
    campaign: Campaign, entries: Sequence[Entry], seat: str | None, openings: dict[int, Opening]
) -> Played | None:
    if not _all(entries, Seed):
        return None
    [opened], [lock], [seed] = _all(entries, Turn), _all(entries, Lock), _all(entries, Seed)
    secrets, revision = SeatSecrets([], []), None
    for entry in entries:
        if isinstance(entry.data, Seal) and seat and entry.data.label == seat_label(seat):
            secrets = from_json(openings[entry.n].value, SeatSecrets)
        elif isinstance(entry.data, Orders) and seat and entry.n == lock.orders.get(seat):
            revision = entry.data.revision
    events = interleave(_all(entries, Event), secrets.events)
    return Played(
        caption=campaign.rules.status(campaign.state_after(entries[0].turn - 1)).caption,
        missed=tuple(due for due in opened.due if due not in lock.orders),
        forced=lock.forced,
        revision=revision,
        orders=tuple(sorted(secrets.orders, key=lambda outcome: outcome.line)),
        events=tuple({**event.flat(), "secret": secret} for event, secret in events),
        seed=seed.seed,
        shares=tuple(sorted(seed.shares)),
        beacon_round=lock.beacon_round,
        rolls=tuple(_all(entries, Roll)),
    )


def _notices(entries: Iterable[Entry]) -> tuple[str, ...]:
    return tuple(filter(None, map(notice, entries)))


def _next_turn(campaign: Campaign, turn: int, seat: str | None, caption: str) -> NextTurn:
    entries, schedule = campaign.entries_of(turn), campaign.schedule
    [opened], extensions = _all(entries, Turn), _all(entries, Extension)
    deadline = extensions[-1].deadline if extensions else opened.deadline
    zone = campaign.paperwork.contact(seat).details.zone if seat else ""
    rules = campaign.rules_in(turn)
    return NextTurn(
        turn=turn,
        caption=caption,
        due=opened.due,
        deadline=deadline,
        local_deadline=schedule.local(deadline, zone) if schedule and deadline else None,
        seen=campaign.seen(entries[0].n + 1),
        referee=campaign.ledger.referee.short,
        notices=_notices(entries),
        code=clerking.code(campaign, seat, turn) if seat else None,
        play=play_header(rules),
        rules_version=rules.version,
        earlier_rules=rules.version != campaign.rules.version,
    )
