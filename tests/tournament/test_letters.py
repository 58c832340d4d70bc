"""What a director tells a player is held to the tournament's terms, and to its log."""

import json
import shutil

import pytest

from pbem.api import Player, Refused
from tests.player import lying
from tests.tournament.event import CARRIERS

pytestmark = pytest.mark.slow


def read(event, text, status=0):
    return event.player("ajax", "read", event.write(text), "--key", "ajax.key", status=status)


def audit(event, *more, status=0):
    own = ("audit", event.published(), "--key", "ajax.key", *more)
    return event.player("ajax", "tournament", *own, status=status).said


def letter(event, ship="ajax"):
    return event.direct("invite", "--player", ship).out


def test_an_honest_tournament_raises_no_alarm(event):
    welcome = letter(event.gather(2, CARRIERS))
    event.start_round()
    game, seat = event.seat_of("ajax")
    texts = [welcome, letter(event), event.says("ajax", "protest Too cold").out]
    texts += [event.move("ajax").out, event.referee("report", game, "--seat", seat).out]
    for text in texts:
        ran = read(event, text)
        assert (ran.out.strip(), "WARNING" in ran.err) == (text.strip(), False)
    event.request("ajax", "withdraw")
    said = audit(event)
    assert "This key is that of ajax." in said
    assert f"Your key holds {seat}." in said
    assert 'You signed "withdraw", which this log does not hold.' in said


def test_an_entry_that_went_to_another_key_fails_that_players_audit(event):
    event.create()
    event.entry("ajax")
    event.hand_in(event.entry("belfast"))
    puppet = ("--player", "ajax", "--key", event.key_file("puppet"))
    entry = event.player("puppet", "tournament", "enter", event.invitation, *puppet)
    read(event, event.hand_in(entry.out).out)
    assert "no player in this tournament has this key" in audit(event, status=1)


def test_a_request_that_is_acknowledged_and_never_logged_fails_it(event):
    answer = lying.inside(event.gather().start_round().says("ajax", "protest One").out)
    read(event, lying.as_text(answer | {"answers": "0" * 64}, event.referee_key))
    assert "the log does not hold it" in audit(event, status=1)


def test_a_letter_for_another_players_seat_fails_it(event):
    event.gather().start_round()
    false = lying.inside(letter(event)) | {"seat": event.seat_of("belfast")[1]}
    assert "who has which seat" in read(event, lying.as_json(false, event.referee_key)).err
    assert '"player" is not what the log has' in audit(event, status=1)


def test_a_false_report_of_one_of_its_games_fails_it(event):
    game, seat = event.gather(2, CARRIERS).start_round().seat_of("ajax")
    report = event.referee("report", game, "--seat", seat, "--format", "json").json
    report["view"]["prices"]["oil"] += 1
    false = event.write(json.dumps(lying.unsigned(report)))
    assert "its position is not" in audit(event, "--against", false, status=1)


def test_no_change_to_a_letter_passes_a_reading(event, tmp_path):
    texts = {"player", "entries_open"}, letter(event.gather())
    draw = {"player", "seat", "seating", "join_by", "ends", "example_result"}
    for unchecked, text in texts, (draw, letter(event.start_round())):
        assert set(Player(tmp_path / "home-ajax").read(text)[0].unchecked) - {"terms"} == unchecked
        for path, false in lying.alterations(lying.inside(text), 4):
            home = shutil.copytree(tmp_path / "home-ajax", tmp_path / "copy", dirs_exist_ok=True)
            try:
                [reading] = Player(home).read(lying.as_json(false, event.referee_key))
            except Refused:
                continue
            assert lying.is_named(path, reading.unchecked), path
