"""A tournament that is restored from an old backup must not sign a second history."""

import pytest

from pbem.proof.checkpoint import Checkpoint
from pbem.proof.evidence import checkpoint_block
from pbem.tournament.director import rounds
from pbem.tournament.director.book import Director
from tests.databases import database  # noqa: F401
from tests.postroom.mailroom import REFEREE, mail_from


def restore(event):
    event.home = event.folder / "restored"
    return event.referee("restore", "backup.zip")


@pytest.fixture
def restored(event):
    """From a backup made before round 1."""
    event.gather(2).tick()
    event.referee("backup", "-o", "backup.zip")
    event.direct("round")
    event.lost_letter = event.direct("invite", "--player", "ajax").out
    restore(event)
    return event


def test_a_later_letter_stops_it_for_good(restored):
    request = restored.request("ajax", "withdraw")
    size = restored.ledger.size
    assert "spring is stopped" in restored.hand_in(restored.lost_letter, status=1).err
    assert "spring is stopped" in restored.hand_in(request, status=1).err
    for command in "round", "update":
        assert "old copy" in restored.direct(command, status=1).err
    assert "old copy" in restored.rule("award 1 to ajax", status=1).err
    assert "spring is stopped" in restored.direct("status").said
    assert (restored.ledger.size, restored.office.names()) == (size, [])


def test_a_quoted_letter_stops_it_before_the_mail_is_acted_on(restored):
    size = restored.ledger.size
    quoted = "".join(f"> {line}\n" for line in restored.lost_letter.splitlines())
    request = restored.request("ajax", "withdraw")
    restored.deliver(mail_from("ajax@example.org", f"{request}\n\n{quoted}"))
    letters = restored.tick(status=1)
    assert [letter.subject for letter in letters if letter.to == REFEREE] == [
        "[spring] STOPPED: this home is out of date"
    ]
    assert restored.ledger.size == size


@pytest.mark.slow
def test_a_log_that_has_already_forked_is_stopped_too(restored):
    restored.direct("round")
    restored.says("ajax", "protest This is not the game that I was sent")
    assert "spring is stopped" in restored.hand_in(restored.lost_letter, status=1).err


@pytest.mark.slow
def test_its_own_letters_and_forged_checkpoints_stop_nothing(restored):
    forged = Checkpoint.sign(restored.ledger.id, 99, bytes(32), restored.key("ajax"))
    restored.direct("round")
    for text in checkpoint_block(forged.note), restored.invitation.read_text():
        assert "stopped" not in restored.hand_in(text, status=1).err
    restored.says("ajax", "withdraw")


@pytest.mark.slow
def test_the_unattended_judge_makes_no_game_until_the_director_says(event):
    event.gather(2).tick()
    rounds.call(Director(event.office, "spring"))  # As if the backup were made just then.
    event.referee("backup", "-o", "backup.zip")
    assert "pbem tournament update" in restore(event).said
    event.tick()
    assert event.office.names() == []
    assert "Restored from a backup" in event.direct("status").said
    event.direct("update")
    assert "Restored" not in event.direct("status").said
    for ship in "ajax", "belfast":
        event.send(ship, event.joining(ship))
    assert "spring-1.1 has started" in event.news
