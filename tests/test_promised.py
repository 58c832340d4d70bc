"""A program written against any release keeps working. tools/promised/ makes the lists."""

from pathlib import Path

import pytest

from tools.promised import broken, commands, documents, library

RELEASES = sorted((Path(__file__).parent / "fixtures" / "promised").glob("*.txt"))
KINDS = {
    "command": commands.commands,
    "template": commands.templates,
    "json": documents.documents,
    "python": library.kit,
    "ruleset": library.rulesets,
}


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_that_a_release_promised_has_gone(kind):
    kept = set(KINDS[kind]())
    assert RELEASES
    for release in RELEASES:
        promised = {line for line in release.read_text().splitlines() if line.split()[0] == kind}
        assert promised
        lost = broken(promised, kept)
        assert not lost, "\n".join([f"Since {release.stem}:", *lost])


@pytest.mark.parametrize(
    ("now", "lost"),
    [
        ({"run", "run --turn", "run --new", "new", "new requires --key"}, []),
        ({"run"}, ["run --turn is gone"]),
        ({"run", "run --turn", "run requires --key"}, ["run newly requires --key"]),
    ],
)
def test_a_release_may_add_and_relax_but_not_remove_or_demand(now, lost):
    assert broken({"run", "run --turn", "run requires --turn"}, now) == lost
