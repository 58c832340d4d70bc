"""Locking a turn, running it, and opening the next."""

from datetime import datetime
from typing import Any

from pbem.errors import Refused
from pbem.judge import snapshots
from pbem.judge.campaign import Campaign
from pbem.judge.office import Office
from pbem.proof import chain, dice
from pbem.proof.encoding import to_timestamp
from pbem.proof.entries import Data, End, Lock, Seal, Seed, Turn
from pbem.proof.filings import OrderHeader
from pbem.proof.headers import Sheet
from pbem.proof.ledger import Phase
from pbem.proof.seals import Opening
from pbem.rules.results import results
from pbem.rules.runner import Proceedings, Sealing, Unsealing, committed_dice, play_turn
from pbem.store.log import Kept
from pbem.text import listed


def run(office: Office, name: str, turn: int, *, force: bool = False) -> bool:
    """Lock and resolve a turn. Returns False if it had already been run.

    The lock is committed before any die is derived, so a crash can never lead to other dice.
    """
    with office.campaign(name) as campaign:
        campaign.must_have_started()
        if turn <= campaign.ledger.last_run:
            return False
        _lock(campaign, turn, force, office.now())
    with office.campaign(name) as campaign:
        if turn <= campaign.ledger.last_run:  # Another pbem got there between the two steps.
            return False
        _resolve(campaign, office.now())
    return True


def is_ready(campaign: Campaign, now: datetime) -> bool:
    ledger, schedule = campaign.ledger, campaign.schedule
    return ledger.all_in or bool(schedule and schedule.has_passed(ledger.deadline, now))


def _lock(campaign: Campaign, turn: int, force: bool, now: datetime) -> None:
    ledger = campaign.ledger
    if ledger.phase is Phase.OVER:
        raise Refused(f"{campaign.name} ended with turn {ledger.turn}, so it has no turn {turn}.")
    if turn != ledger.turn:
        raise Refused(f"turn {turn} is not open. The open turn is {ledger.turn}.")
    if ledger.phase is Phase.LOCKED:
        return
    ready = is_ready(campaign, now)
    if not (ready or force):
        waiting = f"from {listed(ledger.awaited)}" if ledger.awaited else "at all"
        raise Refused(
            f"turn {turn} is not ready: no orders have come {waiting}. "
            "Wait, or run it without them with --force, which the log will show."
        )
    standing = {seat: filed.n for seat, filed in ledger.standing.items()}
    campaign.append(Lock(standing, to_timestamp(now), forced=not ready, beacon_round=None))


def _resolve(campaign: Campaign, now: datetime) -> None:
    ledger, log, rules = campaign.ledger, campaign.log, campaign.rules
    sheets = {
        seat: Sheet.parse(log.opening(filed.seal).value["text"])
        for seat, filed in ledger.standing.items()
    }
    shares = {
        seat: share
        for seat, sheet in sheets.items()
        if ledger.counting_chain(seat) and (share := OrderHeader.read(sheet).share)
    }
    link = chain.link(log.last_link, ledger.turn)
    seed = dice.turn_seed(ledger.id, ledger.turn, link, shares)
    campaign.append(Seed(link, shares, None, seed, rules.version))
    state = campaign.state_after(ledger.last_run)
    orders = {seat: sheet.orders for seat, sheet in sheets.items()}
    turn_dice = committed_dice(seed, log.opening(ledger.game.veil).value)
    _log_results(campaign, play_turn(rules, state, ledger.turn, orders, turn_dice))
    open_next_turn(campaign, state, now)


def _log_results(campaign: Campaign, proceedings: Proceedings) -> None:
    items: list[Data] = []
    kept: list[Kept] = []
    fresh: dict[str, Opening] = {}  # This turn's seals, by label, until they are opened.
    reopened: set[str] = set()
    for result in results(proceedings, campaign.ledger.game.seats):
        match result:
            case Sealing(label, value, to):
                fresh[label] = opening = Opening.of(value)
                kept.append(Kept(campaign.ledger.size + len(items), opening, to))
                items.append(Seal(label, opening.seal))
            case Unsealing(label):
                if label not in reopened:
                    items += campaign.log.closed(label)
                    reopened.add(label)
                if label in fresh:
                    items.append(fresh.pop(label))
            case _:
                items.append(result)
    campaign.append(*items)
    campaign.log.keep(kept)


def open_next_turn(campaign: Campaign, state: Any, now: datetime) -> None:
    """Or end the game, if the rules say that it is over."""
    status, schedule = campaign.rules.status(state), campaign.schedule
    if status.result is not None:
        campaign.append(End(status.result))
    else:
        deadline = to_timestamp(schedule.next_deadline(now)) if schedule else None
        campaign.append(Turn(status.due, deadline, campaign.rules.version))
    snapshots.save(campaign.log, campaign.rules, campaign.ledger, state)
