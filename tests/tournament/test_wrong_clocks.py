"""No command under a wrong clock moves a tournament's time for good."""

from datetime import timedelta

import pytest

from pbem.proof.encoding import to_timestamp
from tests.tournament.event import LONG, SWISS

ADVICE = 'pbem tournament rule "spring" clock'


def test_a_clock_a_year_fast_changes_nothing(event):
    event.gather(2, LONG).start_round()
    before, protest = event.entries(), event.request("ajax", "protest Too slow")
    event.wait(days=365)
    for refused in (
        event.direct("update", status=1),
        event.direct("round", status=1),
        event.rule("award 1 to ajax", status=1),
        event.hand_in(protest, status=1),
    ):
        assert ADVICE in refused.said
    event.wait(days=-365).direct("update")
    assert event.entries() == before
    assert event.referee("status", "spring-1.1", "--json").json["phase"] == "open"
    event.hand_in(protest)
    assert event.entries()[-1]["at"] == to_timestamp(event.now)


def test_a_tournament_that_lay_idle_goes_on_at_its_directors_word(event):
    event.gather(2).wait(days=365).rule("clock")
    event.direct("round")
    assert event.ledger.rounds[0].ends == event.now + timedelta(days=28)


def test_a_date_that_a_fast_clock_has_logged_can_be_put_right_in_public(event):
    event.gather(2).wait(days=30).rule("award 1 to ajax")
    assert ADVICE in event.wait(days=-30).direct("update").said
    event.rule("clock")
    event.direct("round")
    assert event.ledger.rounds[0].ends == event.now + timedelta(days=28)
    assert "! Ruling 4: the log is dated afresh" in event.audit().said


@pytest.mark.parametrize(("minutes", "warned"), [(60, False), (61, True)])
def test_a_slow_clock_shortens_no_round_and_is_named_beyond_an_hour(event, minutes, warned):
    ends = event.now + timedelta(days=28)
    assert (ADVICE in event.gather(2).wait(minutes=-minutes).direct("round").said) == warned
    assert event.ledger.rounds[0].ends == ends


def test_no_draw_is_left_waiting_for_a_round_of_the_beacon_that_a_false_date_gives(event):
    event.gather(2, plan=SWISS + "beacon = true").wait(days=-30)
    assert ADVICE in event.direct("round", status=1).said
    assert event.ledger.call is None
