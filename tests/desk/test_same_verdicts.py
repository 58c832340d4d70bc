"""The tests of dishonest referees, run again. Every export that they audit also goes to the desk,
which must say what `pbem audit` says when it may not replay the game."""

from pathlib import Path

import pytest

from tests.audit.test_dishonest_referee import *  # noqa: F403
from tests.desk.second_opinion import agree, overhear_audits, without_replay
from tests.judge.test_beacon import (  # noqa: F401
    locked,
    played,
    rounds,
    test_a_beacon_game_passes_its_audit_and_its_rolls_can_be_proved,
    test_a_referee_cannot_pick_or_drop_the_round,
)
from tests.judge.test_rulings import (  # noqa: F401
    test_a_referee_cannot_end_a_game_in_the_players_name,
    test_a_rollback_goes_only_to_a_turn_that_stands,
    test_a_rollback_needs_every_seats_consent_and_opens_the_next_unused_turn,
    test_a_ruling_ends_a_game,
    test_a_seat_can_go_to_the_clerk,
    test_tracks_stay_auditable_when_a_ruling_moves_adds_or_removes_a_carrier,
    test_votes_end_a_game_and_open_its_secrets,
)
from tests.rules.table.test_table import (  # noqa: F401
    table,
    test_a_false_journal_entry_is_caught_with_no_secrets_opened,
)

# These audit nothing.
del test_a_player_cannot_deny_opened_orders  # noqa: F821
del test_nobody_holds_all_that_the_next_dice_need_until_the_orders_are_in  # noqa: F821


@pytest.fixture(autouse=True)
def _second_opinion(headless, monkeypatch):
    audited = []

    def compare(export, against):
        expected = without_replay(export, against)
        [outcome] = headless.check(export.folder, *map(Path, against))
        if (
            outcome["is"] == "unchecked"
        ):  # The desk asks for a file that it may not have been given.
            assert expected.failure
            assert not (export.folder / "openings.jsonl").exists()
        else:
            agree(expected, outcome, list(against))
        audited.append(export)

    overhear_audits(monkeypatch, compare)
    yield
    assert audited
