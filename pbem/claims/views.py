"""Holding a report's view to what can be known while other seats' secrets are still sealed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from msgspec import structs

from pbem.claims.claim import Claim, Contradiction, alike
from pbem.claims.openings import by_label
from pbem.claims.turns import all_of
from pbem.errors import Refused
from pbem.kit.contract import AnyRuleset
from pbem.proof.encoding import from_json, to_json
from pbem.proof.entries import Entry, Event, Ruling, Seed, Turn
from pbem.reports.documents import Report
from pbem.rules import registry
from pbem.rules.results import first_state
from pbem.rules.runner import play_header
from pbem.text import quoted

VIEW = "view"
_WORKED_OUT = ("briefing", "phrasebook", "next.play", "next.rules_version")
_MISFITS = (Refused, LookupError, ValueError, TypeError, ArithmeticError, AssertionError)
"""A ruleset takes its own views on trust, and this one came from the referee."""


@contextmanager
def fitting(what: str) -> Iterator[None]:
    try:
        yield
    except Contradiction:
        raise
    except _MISFITS as error:
        raise Refused(f"its position does not fit {what} ({quoted(error)}).") from None


def typed(report: Report, entries: Sequence[Entry]) -> tuple[AnyRuleset, Any] | None:
    """The rules and the view; or None, if another release may mean other things by it."""
    if not registry.has(report.rules):
        return None
    rules = registry.ruleset(report.rules)
    versions = [e.data.rules_version for e in entries if isinstance(e.data, Turn | Seed)]
    if not all(rules.as_of(version) for version in versions if version is not None):
        return None
    try:
        view = from_json(report.view, rules.view_type)
    except Refused:
        return None
    return (rules, view) if alike(view, report.view) else None


def edition(name: str, opened: Entry) -> AnyRuleset:
    """The rules that a turn was opened under; or failing those, today's."""
    rules = registry.ruleset(name)
    version = opened.data.rules_version if isinstance(opened.data, Turn) else None
    return rules.as_of(version) or rules


def examine(claim: Claim, report: Report, turn: Sequence[Entry]) -> Claim:
    """Work out again what follows from the view, and hold it to entry 0 and the seat's seals."""
    known = typed(report, claim.entries)
    if known is None:
        return replace(claim, unchecked=(*claim.unchecked, VIEW, *_WORKED_OUT))
    rules, view = known
    with fitting("the rules"):
        coming = edition(report.rules, claim.entries[-1])
        terms = {"play": play_header(coming), "rules_version": coming.version}
        ours = structs.replace(
            report,
            briefing=rules.briefing(view),
            phrasebook=to_json(coming.phrasebook(view)) if report.seat and report.next else None,
            next=report.next and structs.replace(report.next, **terms),
        )
        claim = replace(claim, document=ours, unchecked=(*claim.unchecked, VIEW))
        check_seals(report, turn, rules, view)
        game = claim.ledger.game if claim.ledger else None
        if report.turn or not game or game.position or _after_a_ruling(report, turn):
            return claim
        if not alike(view, rules.view(first_state(rules, game, None), report.seat)):
            raise Contradiction("its position is not the one that the game begins with.")
    return settled(claim, "Its position is the one that the game begins with.")


def check_seals(report: Report, turn: Sequence[Entry], rules: AnyRuleset, view: Any) -> None:
    """Each seal that the view speaks of must be opened, under that very label, and agree."""
    if report.played and not _after_a_ruling(report, turn):
        sealed = by_label(turn, report.openings)
        with fitting("the rules"):
            for label, value in rules.seals_in(view).items():
                if not alike(sealed.get(label), value):
                    raise Contradiction(f"its position is not what the seal {label} holds.")


def _after_a_ruling(report: Report, turn: Sequence[Entry]) -> bool:
    """A view shows rulings of the turn to come, of which a report has only its own word."""
    return bool(all_of(turn, Ruling) or (report.next and report.next.notices))


def follow(claim: Claim, before: Claim) -> Claim:
    """Where the rules allow it, hold a view to the one before it and the events between."""
    report, last = claim.document, before.document
    if not (isinstance(report, Report) and isinstance(last, Report) and report.played):
        return claim
    turn = [entry for entry in claim.entries if entry.turn == report.turn]
    now, then = typed(report, claim.entries), typed(last, before.entries)
    if (
        not (now and then and now[0].views_follow_events)
        or (last.turn, last.seat) != (report.turn - 1, report.seat)
        or before.entries[-1] != turn[0]
        or _after_a_ruling(report, turn)
    ):
        return claim
    rules, view = then
    with fitting(f"report {last.turn}"):
        for event in report.played.events:
            fields = {name: value for name, value in event.items() if name != "secret"}
            rules.apply(view, rules.fact(Event.from_flat(fields)))
        if not alike(rules.view(view, report.seat), report.view):
            raise Contradiction(
                f"its position is not where report {last.turn} and this turn's events lead.",
                others=[before.source],
            )
    return settled(claim, f"Its position is where report {last.turn} and these events lead.")


def settled(claim: Claim, words: str) -> Claim:
    unchecked = tuple(name for name in claim.unchecked if name != VIEW)
    return replace(
        claim, checked=tuple(dict.fromkeys([*claim.checked, words])), unchecked=unchecked
    )
