"""Holding the desk to what `pbem audit` says of an export when it may not replay the game."""

import re

import pytest

from pbem.audit import auditor
from pbem.audit.replay import Replay
from pbem.proof.encoding import to_json

AUDIT = auditor.audit
OWN_WORDS = "unknown here", "does not have the ruleset"
"""Each tool says in its own way what it cannot follow."""


class NoReplay(Replay):
    def __init__(self, ledger, rules, book):
        super().__init__(ledger, None, book)


def gist(text):
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def without_replay(export, against=None):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(auditor, "Replay", NoReplay)
        return AUDIT(export, against)


def overhear_audits(monkeypatch, compare):
    """From here on, `compare` is given each export that is audited, and what it is held to."""

    def both(export, against=None, *more, **named):
        compare(export, against or {})
        return AUDIT(export, against, *more, **named)

    monkeypatch.setattr(auditor, "audit", both)


def same_place(failure, outcome):
    assert outcome["is"] == "failed", outcome
    found = outcome["failure"]
    place = found.get("entry"), found.get("since"), found.get("undecided", False)
    assert place == (failure.entry, failure.since, failure.undecided), (failure, found)


def agree(expected, outcome, paths=()):
    if failure := expected.failure:
        same_place(failure, outcome)
        reason = re.split(r"\. [A-Z]|(?<=malformed)", failure.reason)[0]
        for path in paths:
            reason = reason.replace(path, path.rpartition("/")[2])
        assert gist(reason) in gist(outcome["failure"]["reason"])
        return
    assert outcome["is"] == "passed", outcome
    verdict = outcome["verdict"]
    assert verdict["holders"] == to_json(expected.holders)
    theirs = [words for words in expected.notices if not any(own in words for own in OWN_WORDS)]
    unfollowed = len(expected.notices) - len(theirs)
    assert list(map(gist, verdict["notices"][unfollowed:])) == list(map(gist, theirs))
    checks = {check["name"].lower(): check for check in verdict["checks"]}
    for check in expected.checks:
        assert checks[check.name]["proved"] == check.complete
        if check.complete:
            assert gist(check.words.split(" It extends")[0]) in gist(checks[check.name]["words"])
