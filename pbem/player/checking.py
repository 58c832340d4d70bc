"""Trying a file of orders before it is signed."""

from typing import Any

from pbem.errors import Refused
from pbem.kit.contract import AnyRuleset
from pbem.proof.encoding import from_json, parse_json
from pbem.proof.headers import AT_ONCE, IN_TURN, Sheet
from pbem.reports.documents import Report, Review, review
from pbem.rules import registry
from pbem.rules.runner import check_size, play_header
from pbem.text import quoted

_BEFORE_REPORTS_SAID = {"carriers": "2", "fleets": "1", "table": "1"}
"""The rules versions of the last release whose reports named none."""


def read_report(text: str) -> Report:
    if not text.lstrip().startswith("{"):
        raise Refused("this is not a report in JSON. Ask for `pbem report --format json`.")
    report = from_json(parse_json(text), Report)
    if report.seat is None:
        raise Refused("this is the public report. Orders are checked against your own.")
    if report.next is None:
        raise Refused("this is the last report: the game is over.")
    return report


def _rules_named(sheet: Sheet) -> str:
    return sheet.value("rules").lower() if "rules" in sheet else registry.DEFAULT


def knows_rules(sheet: Sheet) -> bool:
    return registry.has(_rules_named(sheet))


def needs_report(sheet: Sheet) -> bool:
    """Whether the game has names of its own, which only a report can tell."""
    return "names" in sheet and sheet.value("names").lower() == "own"


def _play(sheet: Sheet) -> str:
    """An older form does not say, but its ruleset can."""
    if "play" in sheet:
        return sheet.value("play").lower()
    return play_header(registry.ruleset(_rules_named(sheet))) if knows_rules(sheet) else ""


def takes_turns(sheet: Sheet) -> bool:
    return _play(sheet) in (AT_ONCE, IN_TURN)


def may_cut_words(sheet: Sheet) -> bool:
    """Whether the file is played before its echo can be read, by rules that end it at any `#`."""
    return _play(sheet) == AT_ONCE and ("version" in sheet or "play" not in sheet)


def rules_of(report: Report) -> AnyRuleset:
    """Those under which the report's open turn will be run."""
    rules, opened = registry.ruleset(report.rules), report.next and report.next.rules_version
    return rules.as_of(opened or _BEFORE_REPORTS_SAID.get(report.rules)) or rules


def check(sheet: Sheet, report: Report | None) -> Review:
    """Without a report, only whether the lines can be read."""
    if report is None:
        if needs_report(sheet):
            sheet.refuse(
                "names",
                "this game has a board of its own, so orders can be checked only with "
                "--report REPORT.json.",
            )
        try:
            rules = registry.ruleset(_rules_named(sheet))
        except Refused as refusal:
            sheet.refuse("rules", refusal.message)
        if "version" in sheet:
            rules = rules.as_of(sheet.value("version")) or rules
        check_size(rules, None, sheet.orders)
        return review(rules, None, sheet.orders)
    _check_header(sheet, report)
    rules = rules_of(report)
    view: Any = from_json(report.view, rules.view_type)
    try:
        check_size(rules, view, sheet.orders)
        return review(rules, view, sheet.orders)
    except (LookupError, ValueError, ArithmeticError):
        raise Refused("the report has been altered or damaged. Ask for it again.") from None


def _check_header(sheet: Sheet, report: Report) -> None:
    assert report.next is not None
    expected = {
        "game": report.game,
        "turn": str(report.next.turn),
        "seat": report.seat,
        "seen": report.next.seen,
    }
    for name, value in expected.items():
        if name in sheet and value not in (sheet.value(name), sheet.value(name).lower()):
            sheet.refuse(
                name,
                f'"{name}:" is {quoted(sheet.value(name), 70)}, but the report\'s form has '
                f"{quoted(value, 70)}. Use your latest report, and its form.",
            )
