"""docs/library.md runs as written, and names all that the library offers."""

import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pbem import api
from tests.postroom.mailroom import Mailroom

PAGE = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
REFEREE, BOT, PRACTICE = re.findall(r"(?s)```python\n(.*?)```", PAGE)


def run(*examples):
    names = {}
    for example in examples:
        exec(example, names)
    return names


def test_a_game_is_refereed_from_python(capsys):
    assert run(REFEREE)["game"].turn == 2
    assert "sell 2 oil" in capsys.readouterr().out


def test_the_bot_plays_by_mail(tmp_path, monkeypatch):
    room, reply_to = Mailroom(tmp_path, monkeypatch), run(BOT)["reply_to"]
    player = api.Player(tmp_path / "home-usa", room.key_file("usa"))
    letters = room.found().seat_all().start().tick()
    replies = [reply_to(letter.raw, player) for letter in letters if letter.to.startswith("usa")]
    [orders] = filter(None, replies)
    room.deliver(orders)
    [receipt] = room.tick()
    assert receipt.subject == "[cape] OK: usa, turn 1, revision 1"
    assert "sell 4 oil" in receipt.text
    assert reply_to(receipt.raw, player) is None
    unsigned = {
        name: value for name, value in room.report_json("usa").items() if name != "signature"
    }
    assert reply_to(json.dumps(unsigned).encode(), player) is None


def test_the_bot_is_tried_against_the_rulesets_own():
    result = run(BOT, PRACTICE)["result"]
    assert result["ending"] == "detente"
    assert set(result["winners"]) <= result["scores"].keys()


@pytest.mark.parametrize("name", api.__all__)
def test_the_page_names_everything(name):
    thing = getattr(api, name)
    inside = vars(thing) if name in ("Referee", "Game", "Tournament", "Player") else ()
    for word in name, *(member for member in inside if not member.startswith("_")):
        assert re.search(rf"`{word}\b", PAGE), word
    assert inspect.isclass(thing) or thing.__doc__


def test_importing_the_library_loads_no_database():
    script = "import sys; from pbem.api import Player, audit; sys.exit('sqlalchemy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
