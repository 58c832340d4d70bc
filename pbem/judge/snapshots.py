"""Snapshots of a game after each turn, and rebuilding them from the log and its openings."""

from itertools import groupby
from typing import Any

import msgspec

from pbem import __version__
from pbem.proof.entries import End, Event, Rollback, Ruling, Seal, Turn
from pbem.proof.ledger import Ledger
from pbem.rules import registry
from pbem.rules.contract import AnyRuleset
from pbem.rules.results import REFEREE_LABEL, first_state, reapply
from pbem.store.log import DerivedTablesLost, GameLog
from pbem.store.models import SnapshotRow


def _writer(rules: AnyRuleset) -> str:
    """Another release may shape its state differently, so its snapshots are rebuilt, not read."""
    return f"pbem {__version__}, {rules.name} {rules.version}"


def save(log: GameLog, rules: AnyRuleset, ledger: Ledger, state: Any) -> None:
    encoded = (msgspec.json.encode(part).decode() for part in (ledger, state))
    log.save_snapshot(ledger.last_run, _writer(rules), *encoded)


def _after(log: GameLog, turn: int) -> SnapshotRow:
    row = log.snapshot(turn)
    if row is None:
        raise DerivedTablesLost(log.name)
    return row


def load_state(log: GameLog, rules: AnyRuleset, turn: int) -> Any:
    return msgspec.json.decode(_after(log, turn).state, type=rules.state_type)


def ledger_after(log: GameLog, turn: int) -> Ledger:
    return msgspec.json.decode(_after(log, turn).ledger, type=Ledger)


def starting_state(log: GameLog, rules: AnyRuleset, ledger: Ledger) -> Any:
    seal = ledger.game.position
    return first_state(rules, ledger.game, log.opening(seal).value if seal else None)


def current_ledger(log: GameLog) -> Ledger:
    """The latest snapshot brought up to date; or, if it will not serve, everything rebuilt."""
    row = log.snapshot()
    try:
        ledger = msgspec.json.decode(row.ledger, type=Ledger) if row else None
    except msgspec.DecodeError:
        ledger = None
    if not row or not ledger or row.written_by != _writer(registry.ruleset(ledger.game.rules)):
        return rebuild(log)
    for entry in log.entries(start=ledger.size):
        if isinstance(entry.data, Turn | End):
            return rebuild(log)
        ledger.take(entry)
    return ledger


def rebuild(log: GameLog) -> Ledger:
    """Apply the logged outcomes afresh. No rule is asked, so a corrected one changes nothing."""
    log.drop_derived()
    ledger = Ledger.begin(log.entry(0))
    rules = registry.ruleset(ledger.game.rules)
    state = starting_state(log, rules, ledger)
    for _, group in groupby(list(log.entries()), key=lambda entry: entry.turn):
        entries = list(group)
        log.derive(entries)
        events = [entry.data for entry in entries if isinstance(entry.data, Event)]
        for entry in entries[entries[0].n == 0 :]:
            ledger.take(entry)
            if isinstance(entry.data, Seal) and entry.data.label == REFEREE_LABEL:
                reapply(rules, state, events, log.opening(entry.data.seal).value)
            elif isinstance(entry.data, Ruling):
                state = rules.amend(state, entry.data.changes)
            elif isinstance(entry.data, Rollback):
                state = load_state(log, rules, entry.data.to)
            elif isinstance(entry.data, Turn | End):
                save(log, rules, ledger, state)
    return ledger
