"""Holding the desk to what `pbem audit` says of an export when it may not replay the game.

A test marked `also_at_the_desk` runs twice. The second time, each export that it audits goes to
the desk too.
"""

import re
from pathlib import Path

import pytest

from pbem.audit import auditor
from pbem.audit.replay import Replay
from pbem.proof.encoding import to_json
from tests.desk.headless import words_in

AUDIT = auditor.audit
OWN_WORDS = "unknown here", "does not have the ruleset"
"""Each tool says in its own way what it cannot follow."""

AT_DESK = pytest.param("at_desk", marks=pytest.mark.slow)
also_at_the_desk = pytest.mark.usefixtures("second_opinion")
only_at_the_desk = pytest.mark.parametrize("second_opinion", [AT_DESK], indirect=True)
audits_nothing = pytest.mark.parametrize("second_opinion", ["alone"], indirect=True)


class NoReplay(Replay):
    def __init__(self, ledger, rules, book):
        super().__init__(ledger, None, book)


def gist(text):
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def without_replay(export, against=None):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(auditor, "Replay", NoReplay)
        return AUDIT(export, against)


@pytest.fixture(params=["alone", AT_DESK])
def second_opinion(request, monkeypatch):
    """The words of the desk's verdicts so far."""
    if request.param == "alone":
        yield []
        return
    desk, verdicts = request.getfixturevalue("headless"), []

    def both(export, against=None, *more, **named):
        expected, paths = without_replay(export, against), list(against or ())
        [outcome] = desk.check(export.folder, *map(Path, paths))
        verdicts.append(words_in(outcome))
        if expected.rules == "fleets":
            agree_on_fleets(expected, outcome)
        elif outcome["is"] == "unchecked":  # It asks for a file that it may not have been given.
            assert expected.failure
            assert not (export.folder / "openings.jsonl").exists()
        else:
            agree(expected, outcome, paths)
        return AUDIT(export, against, *more, **named)

    monkeypatch.setattr(auditor, "audit", both)
    yield verdicts
    assert verdicts


def agree_on_fleets(expected, outcome):
    """The desk's watcher of fleets has words of its own."""
    if expected.failure:
        same_place(expected.failure, outcome)
    else:
        proved = [check for check in outcome["verdict"]["checks"] if check["proved"]]
        assert "Every play was legal" in words_in(proved)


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
    ours = (verdict["gravest"] + verdict["notices"])[unfollowed:]
    assert list(map(gist, ours)) == list(map(gist, theirs))
    checks = {check["name"].lower(): check for check in verdict["checks"]}
    for check in expected.checks:
        assert checks[check.name]["proved"] == check.complete
        if check.complete:
            assert gist(check.words.split(" It extends")[0]) in gist(checks[check.name]["words"])
