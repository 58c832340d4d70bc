"""Whatever is wrong with the game "a", which every pass comes to first, "cape" plays on."""

import pytest

from pbem.judge.core.impatient import ImpatientOffice
from pbem.judge.views import reporting
from pbem.postroom import time_limit
from pbem.rules import registry
from tests.databases import POSTGRES, database  # noqa: F401
from tests.postroom.mailroom import FRIDAY_NIGHT, REFEREE, mail_from


@pytest.fixture
def pair(room):
    """The room, with a second game, and a block of orders for it."""
    text = (room.folder / "game.toml").read_text().replace("cape", "a").replace("5000", "4321")
    keys = "".join(f'{seat} = "{room.key(seat).public.line}"\n' for seat in room.seats)
    room.referee("new", room.write(f'{text}[keys]\n{keys}[addresses]\nusa = "a@example.org"\n'))
    room.referee("start", "a")
    room.block = room.sign_text("usa", room.referee("form", "a", "--seat", "usa").out)
    return room


def sql(room, statement):
    with room.office.database.transaction() as session:
        session.connection().exec_driver_sql(statement)


def turn_of_a(room):
    return room.referee("status", "a", "--json").json["turn"]


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(
    "damage",
    [
        "INSERT INTO entries VALUES (2, 4, 1, 'nonsense')",
        "UPDATE snapshots SET state = '[]' WHERE game = 2",
        "INSERT INTO nodes SELECT game, 4, width, hash FROM nodes WHERE game = 2 AND start = 3",
        "UPDATE games SET own_key = 'no hex' WHERE name = 'a'",
    ],
)
def test_damaged_rows(pair, damage):
    report = pair.tick()[0].text
    sql(pair, damage)
    pair.deliver(mail_from("a@example.org", pair.block + report))
    pair.deliver(mail_from("usa@example.org", pair.sign("usa")))
    subjects = [(letter.to, letter.subject) for letter in pair.tick(FRIDAY_NIGHT, status=1)]
    assert ("usa@example.org", "[cape] Report 1 for usa") in subjects
    pair.referee("mail", "inbox", "--drop")  # If its orders were set aside, its turn has waited.
    subjects += [(letter.to, letter.subject) for letter in pair.tick(status=1)]
    assert (REFEREE, "[pbem] a cannot go on") in subjects
    assert pair.report_json()["played"]["missed"] == ["africa"]


def test_a_letter_that_cannot_be_written(pair, monkeypatch):
    gather = reporting.gather
    monkeypatch.setattr(reporting, "gather", lambda c, *rest: {"cape": gather}[c.name](c, *rest))
    pair.order("usa")
    pair.order("africa")
    pair.run()
    assert "[cape] Report 1 for usa" in [letter.subject for letter in pair.tick(status=1)]
    assert "pbem has a fault: KeyError" in pair.referee("mail", "outbox").out


@pytest.mark.slow
@pytest.mark.skipif(not time_limit.has_alarm(), reason="a second process has no patched rules")
def test_rules_that_loop_for_ever(pair, monkeypatch):
    rules = registry.ruleset("carriers")
    resolve = type(rules).resolve

    def looping(self, state, *rest):
        while state.powers["usa"].cash == 4321:
            pass
        resolve(self, state, *rest)

    pair.tick()
    with monkeypatch.context() as patch:
        patch.setattr(type(rules), "resolve", looping)
        patch.setattr(time_limit, "LONGEST_JOB", 2)
        assert "more than 2 seconds" in pair.tick(FRIDAY_NIGHT, status=1)[0].said
        assert pair.turn == 2
        assert pair.tick() == []  # It is not tried again and again.
    assert "took too long" in pair.referee("status", "a").said
    pair.referee("resume", "a")
    pair.tick()
    assert turn_of_a(pair) == 2


@pytest.mark.parametrize("database", [POSTGRES], indirect=True)  # SQLite has one lock for all.
def test_a_game_that_stays_locked_keeps_its_mail_and_its_deadline(pair, monkeypatch):
    monkeypatch.setattr(ImpatientOffice, "patience", 0.2)
    pair.tick()
    pair.deliver(mail_from("usa@example.org", pair.block + pair.sign("usa")))
    with pair.office.campaign("a"):
        pair.tick(FRIDAY_NIGHT, status=1)
    assert "mail 1 is kept, since a waits for the next pass" in pair.news
    assert (turn_of_a(pair), pair.report_json()["played"]["missed"]) == (1, ["africa"])
    pair.tick()
    played = pair.referee("report", "a", "--public", "--format", "json").json["played"]
    assert played["missed"] == ["africa"]
