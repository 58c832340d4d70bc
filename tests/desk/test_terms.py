"""The desk holds a log to the terms of entry 0, and places a change, just as `pbem audit` does."""

import json
import shutil
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from pbem.audit.export import Export
from pbem.proof.schedule import WEEKDAYS, Schedule
from tests.audit.cheats import CHEATS, GAMES
from tests.desk.second_opinion import agree, same_place, without_replay


@pytest.mark.parametrize("cheat", CHEATS, ids=lambda cheat: cheat.name)
def test_each_cheat_fails_or_heads_the_verdict(headless, cheat, games, tmp_path):
    export = cheat.forge(games, tmp_path / "forged")
    [outcome] = headless.check(export)
    agree(without_replay(Export(export)), outcome)
    assert outcome["is"] == ("failed" if cheat.fails else "passed")


@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize("play", GAMES, ids=lambda play: play.__name__)
def test_honest_games_pass_with_the_same_notices(headless, games, play, strict):
    export = games.room(play, strict).exported
    [outcome] = headless.check(export)
    agree(without_replay(Export(export)), outcome)
    assert outcome["verdict"]["gravest"] == []


@pytest.mark.parametrize("which", ["public", "final"])
def test_a_changed_entry_lies_in_the_range_given(headless, campaign, tmp_path, which):
    log = shutil.copytree(getattr(campaign, which), tmp_path / "export") / "log.jsonl"
    lines = log.read_text().splitlines()
    for n in [0, *Random(14).sample(range(1, len(lines)), 12)]:
        entry = json.loads(lines[n])
        entry["data"]["added"] = 1
        changed = json.dumps(entry, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        log.write_text("\n".join([*lines[:n], changed, *lines[n + 1 :]]))
        [outcome] = headless.check(log.parent)
        failure = without_replay(Export(log.parent)).failure
        same_place(failure, outcome)
        assert (failure.entry if failure.since is None else failure.since) <= n <= failure.entry


@pytest.mark.parametrize(
    ("zone", "time", "day"),
    [
        ("Europe/Berlin", "02:30", datetime(2027, 3, 28, tzinfo=UTC)),
        ("Europe/Berlin", "02:30", datetime(2027, 10, 31, tzinfo=UTC)),
        ("America/Santiago", "00:00", datetime(2027, 9, 5, tzinfo=UTC)),
        ("Asia/Kathmandu", "23:15", datetime(2027, 1, 3, tzinfo=UTC)),
        ("UTC", "00:00", datetime(2027, 1, 3, tzinfo=UTC)),
    ],
)
def test_deadlines_fall_at_the_same_times_when_the_clocks_change(headless, zone, time, day):
    schedule = Schedule(zone, time, WEEKDAYS[-2:], 24, 0, "accept")
    moments = [day + timedelta(minutes=30 * n) for n in range(-96, 96)]
    due = [moment.timestamp() * 1000 for moment in moments if schedule.falls_on(moment)]
    times = [moment.timestamp() * 1000 for moment in moments]
    assert headless.call("deadlinesAmong", vars(schedule), times) == due != []
