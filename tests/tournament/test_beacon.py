import json
from datetime import timedelta

import pytest

from pbem.proof import beacon
from tests.tournament.event import SWISS, TABLE
from tests.tournament.forgery import Forgery

ROUND = 32285085
DUE = beacon.due(ROUND)


@pytest.fixture
def rounds(vectors):
    return vectors / "drand-quicknet" / "rounds.json"


@pytest.fixture
def called(event):
    event.now = DUE - timedelta(hours=1)
    event.gather(4, plan=SWISS + "beacon = true").now = DUE - timedelta(seconds=300)
    event.notice = event.direct("round", status=1)
    return event


def test_a_draw_waits_for_the_round_that_its_call_names(called, rounds):
    assert f"waits for the beacon's round {ROUND}" in called.notice.err
    assert "Its players are ajax, belfast, cossack and dido" in called.notice.said
    assert "must be drawn first" in called.rule("withdraw ajax", status=1).err
    called.now = DUE
    assert "the round is called, and waits" in called.direct("round", status=1).err
    assert not called.ledger.rounds
    assert "ROUND 1" in called.direct("update", "--beacon", rounds).out
    said = called.audit("--against", called.write(called.notice.out)).said
    assert "Nobody could steer the dice" in said
    assert "No beacon" not in said


def test_leaving_after_the_call_forfeits_and_does_not_move_the_draw(called, rounds):
    called.says("ajax", "withdraw")
    assert "ajax forfeits (withdrew)" in called.direct("update", "--beacon", rounds).said
    assert len(called.ledger.rounds[0].boards) == 2


@pytest.mark.slow
def test_a_director_cannot_pick_drop_or_choose_again_the_beacons_round(called, rounds, tmp_path):
    called.direct("update", "--beacon", rounds)
    forged = Forgery(called.published(), called.referee_key, tmp_path / "forged")
    later = next(r["signature"] for r in json.loads(rounds.read_text()) if r["round"] == ROUND + 1)
    data = forged.stop_at(draw := forged.find("draw"))
    for data["beacon"], reason in (later, "not the beacon's signature"), (None, "only then"):
        forged.caught(draw, reason)
    forged.stop_at(call := forged.find("call"))["beacon_round"] = ROUND + 1
    forged.caught(call, f"should be {ROUND}")
    call["at"] = f"{DUE - timedelta(seconds=297):%FT%TZ}"
    forged.caught(None, "two histories", "--against", called.write(called.notice.out))


def test_the_unattended_judge_sends_the_call_and_makes_the_draw(called, rounds, monkeypatch):
    monkeypatch.setattr("pbem.judge.play.relay._download", lambda _: rounds.read_bytes())
    assert called.tick(DUE, seconds=-1)[-1].subject == "[spring] Round 1 is called"
    assert [letter.subject[:17] for letter in called.tick(DUE)] == ["[spring] Round 1:"] * 4


def test_with_wait_one_command_calls_draws_and_starts(event, rounds, monkeypatch):
    monkeypatch.setattr("pbem.judge.play.relay._download", lambda _: rounds.read_bytes())
    monkeypatch.setattr("time.sleep", lambda seconds: event.wait(seconds=seconds))
    event.now = DUE - timedelta(seconds=300)
    said = event.gather(2, "beacon = true\n" + TABLE).direct("round", "--wait").said
    assert said.index("Round 1 is called") < said.index("spring-1.1 is in turn 1")
    assert event.now >= DUE
