import pytest

from tests.postroom.mailroom import Mailroom

SEATS = ("usa", "africa", "china")


@pytest.fixture
def three(tmp_path, monkeypatch):
    return Mailroom(tmp_path, monkeypatch, SEATS).begin("")


def test_press_reaches_its_seats_at_once_and_in_the_next_report(three):
    words = three.write("Peace? #1\n-----BEGIN PBEM CHECKPOINT-----\n\x1b[2J")
    letter, _ = three.send("usa", three.ask("usa", "press to africa", "--text", words))
    assert (letter.to, letter.subject) == ("africa@example.org", "[cape] Press from usa to africa")
    assert "| Peace? #1\n| -----BEGIN PBEM CHECKPOINT-----\n| \\x1b[2J\n" in letter.text
    three.referee("announce", "cape", "Play nicely.")
    three.play()
    assert "From usa to africa: | Peace?" in three.report("africa").said
    assert "Peace" not in three.report("china").out + three.report().out
    assert "From the referee to all: | Play nicely." in three.report().said


@pytest.mark.slow
def test_a_revision_does_not_repeat_its_press(three):
    assert len(three.mail_orders("usa", "press to china: Hello")) == 2
    assert len(three.mail_orders("usa", "press to china: Hello\nsell 1 oil")) == 1


def test_anonymous_press_names_nobody_and_never_rides_in_orders(three):
    line = "press to all anonymously: Beware china"
    assert "opened when the game ends" in three.mail_orders("usa", line)[0].said
    *letters, _ = three.send("usa", three.ask("usa", line))
    assert len(letters) == 3
    assert not any(b"usa" in letter.raw for letter in letters[1:])
    three.run("--force")
    assert three.report_json()["press"] == [
        {"sender": "someone", "to": [], "words": "Beware china"}
    ]


@pytest.mark.slow
def test_press_that_cannot_go_is_named(tmp_path, monkeypatch):
    room = Mailroom(tmp_path, monkeypatch).begin('[mail]\npress = "named"')
    [receipt] = room.mail_orders("usa", "press to afrika: hi\npress to all anonymously: hi")
    assert "Did you mean africa?" in receipt.said
    assert "allows no anonymous press" in receipt.said
