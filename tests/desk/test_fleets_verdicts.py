"""The crooked judges of fleets, and some honest ones, as the desk finds them."""

import re
import shutil

import pytest
from msgspec.structs import replace

from pbem.rules.fleets import turn
from pbem.rules.fleets.forces import piles
from tests.club import SAMPLES
from tests.desk.headless import words_in
from tests.desk.second_opinion import overhear_audits, same_place, without_replay
from tests.rules.fleets.games import FleetsClub
from tests.rules.fleets.test_audit import (  # noqa: F401
    AT_SEA,
    SHORT,
    test_a_rule_bent_in_public_is_caught_at_once,
    test_a_stacked_action_card_is_caught_at_the_end,
    test_a_stacked_ship_is_caught_at_once,
    test_a_standing_order_ignored_is_caught_at_the_end,
    test_a_stored_game_still_passes_in_full,
    verdict,
)
from tests.rules.fleets.test_reports import (  # noqa: F401
    test_a_ruling_and_a_rollback_leave_the_hands_alone_and_the_audit_whole,
)

OWNERS = 'options.ships = "ships.csv"\noptions.cards = "cards.csv"\n'


@pytest.fixture(autouse=True)
def said(headless, monkeypatch):
    """The desk's verdicts. Each must fail where `pbem audit` does when it may not replay."""
    verdicts = []

    def compare(export, against):
        [outcome] = headless.check(export.folder)
        verdicts.append(words_in(outcome))
        if failure := without_replay(export, against).failure:
            same_place(failure, outcome)
        else:
            proved = [check for check in outcome["verdict"]["checks"] if check["proved"]]
            assert "Every play was legal" in words_in(proved)

    overhear_audits(monkeypatch, compare)
    yield verdicts
    assert verdicts


@pytest.mark.parametrize("cards", ["", OWNERS], ids=["usual", "an owner's"])
def test_a_stacked_top_card(tmp_path, monkeypatch, said, cards):
    honest = piles.pick

    def stacking(play, number, purpose):
        ship, throw = honest(play, number, purpose)
        rest = play.state.piles[number].rest
        return (rest[rest.index(ship) - 1] if "top card" in purpose else ship), throw

    for name in "ships.csv", "cards.csv":
        shutil.copy(SAMPLES / "fleets" / name, tmp_path)
    with monkeypatch.context() as crooked:
        crooked.setattr(piles, "pick", stacking)
        club = FleetsClub(tmp_path, cards).bots_play(1)
    verdict(club.export(), 1)
    assert re.search(r"where the rules give the event top_turned \(ship \w", said[0])


@pytest.mark.parametrize("lie", [{"winners": ("red",)}, {"scores": {"blue": 40, "red": 40}}])
def test_a_false_result(tmp_path, monkeypatch, said, lie):
    honest, club = turn.result, FleetsClub(tmp_path, SHORT + AT_SEA)
    club.order("blue", "")
    club.run()
    club.order("red", "")
    with monkeypatch.context() as crooked:
        crooked.setattr(turn, "result", lambda state: replace(honest(state), **lie))
        club.run()
    verdict(club.export(), 1)
    assert "where the rules give the event game_ended" in said[0]
