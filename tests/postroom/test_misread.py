"""Mail and pages that are easy to misread. The inputs are in misread/."""

from pathlib import Path

import pytest

from tests.postroom.clerked import to
from tests.postroom.mailroom import REFEREE


def given(name, **marks):
    data = (Path(__file__).parent / "misread" / name).read_bytes()
    for mark, text in marks.items():
        data = data.replace(f"@{mark}@".encode(), text.encode())
    return data


def mail(room, name):
    room.deliver(given(name, CODE=room.code()))
    return room.tick()


@pytest.mark.parametrize(
    ("name", "orders"),
    [
        ("02-text-after-an-attachment.eml", ["sell 2 oil", "buy 1 grain"]),
        ("04-indented-orders.eml", ["sell 2 oil", "buy 1 grain"]),
        ("05-history-under-an-unmarked-attribution.eml", ["sell 2 oil"]),
        ("05-history-under-french-headers.eml", ["sell 2 oil"]),
        ("11-plain-part-run-together.eml", ["sell 2 oil", "buy 1 grain"]),
        ("12-bulleted-list.eml", ["sell 2 oil", "buy 1 grain"]),
        ("13-person-with-a-suppress-header.eml", ["sell 2 oil"]),
        ("16-japanese-windows-characters.eml", ["sell 2 oil"]),
    ],
)
def test_the_orders_that_were_meant_stand_and_no_others(game, name, orders):
    [receipt] = mail(game, name)
    assert (receipt.to, receipt.subject[:9]) == ("usa@example.org", "[cape] OK")
    assert ("①" in receipt.text) == ("japanese" in name)
    game.run("--force")
    assert [item["order"] for item in game.report_json("usa")["played"]["orders"]] == orders


@pytest.mark.parametrize(
    ("name", "line", "why"),
    [
        ("03-orders-below-a-divider.eml", "buy 1 grain", "below a divider"),
        ("06-struck-out-order.eml", "sell 6 minerals", "struck out"),
    ],
)
def test_a_doubtful_order_does_not_stand_and_the_receipt_says_why(game, name, line, why):
    [receipt] = mail(game, name)
    assert "PROBLEMS" in receipt.subject
    assert line in receipt.said
    assert why in receipt.said
    assert game.filed() == [["sell 2 oil"]]


def test_wrapped_press_stays_one_piece(game):
    [press] = to("africa", mail(game, "01-wrapped-press.eml"))
    assert "I shall attack Cape of Good Hope from South Atlantic with carrier 1" in (
        press.said.replace("| ", "")
    )
    assert game.filed() == [["sell 2 oil"]]


def test_a_wrapped_secret_stays_one_piece(table):
    mail(table, "01-wrapped-seal.eml")
    words = "the tanks go to hex 12 and the infantry follows to hex 14 and then digs in at hex 15"
    assert table.filed() == [[f"seal plan: {words}"]]


@pytest.mark.parametrize("name", ["10-block-in-a-closed-spoiler", "18-block-in-numbered-code"])
def test_a_block_is_filed_however_a_forum_shows_it(club, name):
    lines = club.sign("usa", "sell 1 oil").splitlines()
    items = "".join(f"<li>{line}</li>" for line in lines)
    page = given(f"{name}.html", BLOCK="<br>".join(lines), ITEMS=items)
    assert "Revision 1 stands" in club.submit(page).said


def test_the_referee_is_told_of_a_bounce_from_nobody(empty_room):
    empty_room.deliver(given("14-bounce.eml"))
    [letter] = empty_room.tick()
    assert (letter.to, letter.subject) == (REFEREE, "[pbem] A letter has bounced")
    assert "player@example.org does not exist" in letter.said


def test_a_block_is_found_in_outlooks_rich_text(club):
    said = club.submit(given("15-winmail-rich-text.eml"), status=1).said
    assert "damaged" in said
    assert "no signed orders" not in said


def test_a_tables_receipt_offers_no_spent_code(table):
    spent, orders = table.code(), table.write(given("19-table-receipt.txt"))
    receipt = table.referee("clerk", "cape", orders, "--seat", "axis").said
    assert "roll 2d6 for Kiev" in receipt
    assert spent not in receipt
    assert "To change your orders" not in receipt


def test_last_turns_block_is_not_taken_for_this_turns_orders(room):
    block = room.sign("usa", "sell 1 grain")
    room.submit(block)
    room.run("--force")
    room.tick()
    room.deliver(again := given("21-last-turn-again.eml", BLOCK=block))
    [answer] = room.tick()
    assert answer.subject.startswith("[cape] NOT USED")
    for said in answer.said, room.submit(again).said:
        assert "Turn 1 has been run" in said
        assert "Turn 2 is open, and has no orders from usa" in said
    room.order("usa")
    assert "Turn 2 is open, and the orders of usa for it stand" in room.submit(block).said
