"""Nothing final is done on a doubtful line, and no line is dropped in silence."""

import textwrap

import pytest

from tests.postroom.clerked import to
from tests.postroom.mailroom import mail_from

LONG = "press to africa: If you have not left the Atlantic by next turn I shall"


def words_of(press):
    return " ".join(line[2:] for line in press.text.split("\n") if line.startswith("| "))


@pytest.mark.parametrize(
    "typed",
    [
        f"{LONG}\nattack Cape of Good Hope from South Atlantic with carrier 1",
        f"{LONG}\nconcede",
        f"{LONG} be cross.\nsell 6 minerals",
        f"{LONG}\nBob",
        "press to africa: Leave, or I shall\nsell 6 minerals",
        "press to africa: Hello.\nIf you stay there, my plan is this\nsell 6 minerals",
        'press to africa: "Leave.\nsell 6 minerals',
        f"{LONG.replace(':', ' anonymously:')} win\nbob",
    ],
)
def test_press_whose_end_is_unclear_is_not_sent_and_its_tail_is_no_order(game, typed):
    [receipt] = game.reply(f"sell 2 oil\n{typed}")
    assert (receipt.to, receipt.subject[:15]) == ("usa@example.org", "[cape] PROBLEMS")
    assert typed.split("\n")[-1] in receipt.said.replace("| ", "")
    assert 'Put the words in "quotes"' in receipt.said
    assert (game.filed(), game.is_over) == ([["sell 2 oil"]], False)


def test_press_in_quotes_is_one_piece_at_any_width(game):
    for width in range(24, 100, 15):
        words = f'"Leave in {width} days, or I shall sell 6 minerals and then concede the game."'
        typed = textwrap.fill(f"press to africa: {words}", width)
        [press] = to("africa", game.reply(f"{typed}\nsell 2 oil"))
        assert words_of(press) == words
    assert game.filed() == [["sell 2 oil"]] * 6


def test_wrapped_press_that_can_be_nothing_else_is_joined(game):
    [press] = to("africa", game.reply(f"{LONG}\nbe very cross.\n\nsell 2 oil"))
    assert words_of(press).endswith("I shall be very cross.")


@pytest.mark.parametrize(
    "start", ["Hello there,", "If you ask me,", "# A thought:", "sell 1 grain #"]
)
def test_the_tail_of_wrapped_talk_is_no_order(game, start):
    talk = f"{start} one of these days, when the price is right, I may well"
    [receipt] = game.reply(f"sell 2 oil\n\n{talk}\nsell 6 minerals")
    assert "PROBLEMS" in receipt.subject
    assert "sell 6 minerals" not in game.filed()[0]


@pytest.mark.parametrize(
    "line",
    [
        "Oh, and I want to buy 1 grain.",
        "Carrier 1 to Mid Atlantic",
        "I concede",
        "press to afrika: hello",
        "press to africa hello",
    ],
)
def test_a_line_that_may_be_an_order_is_a_problem_and_holds_an_early_run(game, line):
    [receipt] = game.reply(f"sell 2 oil\n\n{line}")
    assert "PROBLEMS" in receipt.subject
    assert line in receipt.said
    assert "has dropped lines" in game.referee("status", "cape").said


def test_an_order_does_not_stand_without_its_wrapped_end(game):
    order = "attack Cape of Good Hope from South Atlantic with carrier 1"
    [receipt] = game.reply(f"sell 2 oil\n{order}\nunless he has gone")
    assert ("PROBLEMS" in receipt.subject, game.filed()) == (True, [["sell 2 oil"]])


def test_talk_is_shown_and_is_no_problem(game):
    [receipt] = game.reply("Hi Jo,\nsell 2 oil\nSee you on the 14th!\nBob\nTel. 555 0100")
    assert "OK" in receipt.subject
    assert "| See you on the 14th!" in receipt.text


def test_requests_past_the_limit_are_named(game):
    letters = game.reply("pass\n" + "".join(f"press to africa: Go {n}!\n" for n in range(21)))
    assert len(to("africa", letters)) == 20
    assert any("PROBLEMS" in one.subject and "Go 20!" in one.said for one in letters)


@pytest.mark.parametrize("tail", ["roll 2d6 for Kiev", "Good Hope"])
def test_at_a_table_nothing_is_played_from_a_mail_with_a_doubtful_line(table, tail):
    seal = "seal plan: the tanks go to hex 12, and if the weather holds they then"
    [notice] = table.reply(f"roll 1d6 for weather\n{seal}\n{tail}")
    assert ("NOT USED" in notice.subject, table.filed()) == (True, [])
    table.answer(notice, f'seal plan: "the tanks\n{tail}"')
    assert table.filed() == [[f'seal plan: "the tanks {tail}"']]


def test_at_a_table_press_and_a_roll_share_a_mail(table):
    letters = table.reply("press to soviet: Here goes!\nroll 1d6 for weather\nGood luck to you")
    assert table.filed() == [["roll 1d6 for weather"]]
    assert any("Press from axis" in letter.subject for letter in to("soviet", letters))


@pytest.mark.parametrize("alone", ["concede", "Concede.", "concede\n\nSent from my phone"])
def test_a_concession_by_itself_counts(game, alone):
    game.reply(alone)
    assert game.is_over


@pytest.mark.parametrize("motion", ["concede", "draw", "rollback to 0"])
def test_a_vote_among_other_words_waits_for_a_confirming_reply(game, motion):
    receipt, asked = game.reply(f"sell 2 oil\n{motion}")
    assert ("PROBLEMS" in receipt.subject, asked.subject) == (True, f"[cape] CONFIRM: {motion}")
    [again] = game.answer(asked, f"No! I never meant to\n{motion}")
    assert (again.subject, game.is_over) == (asked.subject, False)
    letters = game.answer(asked, f"{motion}\n\nBob, of Bob and Sons")
    assert game.is_over or f'Your vote, "{motion}", stands' in letters[-1].said
    assert game.is_over == (motion == "concede")


def test_a_letter_confirms_only_the_vote_that_it_asks_about(game):
    [asked] = game.reply("Hello\ndraw")
    [other] = game.answer(asked, "concede\nBob")
    assert (other.subject, game.is_over) == ("[cape] CONFIRM: concede", False)


def test_orders_in_an_attachment_are_not_passed_over_in_silence(game):
    mail = mail_from("usa@example.org", f"sell 2 oil\n\n> {game.code()}")
    mail.add_attachment("buy 1 grain", filename="more.txt")
    game.deliver(mail)
    [receipt] = game.tick()
    assert ("PROBLEMS" in receipt.subject, "more.txt" in receipt.said) == (True, True)


def test_an_order_typed_beside_a_signed_block_is_a_problem(room):
    block = room.sign("usa", "sell 1 oil")
    [receipt] = room.send("usa", f"Hello,\nsell 1 oil\n{block}\nbuy 1 grain\n")
    assert "PROBLEMS" in receipt.subject
    assert "buy 1 grain It is outside the signed block" in receipt.said
    assert (
        "OK" in room.send("usa", f"Hello,\nsell 1 oil\n{room.sign('usa', 'sell 1 oil')}")[0].subject
    )
