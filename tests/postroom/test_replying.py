"""A reply to any of the judge's letters does what its writer expects, and keeps every secret."""

import re
from html import escape

import pytest

from tests.postroom.clerked import quote, to
from tests.postroom.mailroom import FRIDAY_NIGHT, REFEREE, mail_from

CODE = re.compile(r"PBEM-[A-Z2-7]{12,16}")


def press(room, seat, line, recipient):
    [letter, *_] = to(recipient, room.send(seat, room.ask(seat, line)))
    return letter


def answer(room, letter, words):
    return room.send(letter.to, words + quote(letter))


@pytest.mark.parametrize("typed", ["Thanks!", "sell 2 oyl", "report 7"])
def test_a_reply_to_a_not_used_notice_takes_orders(game, typed):
    [notice] = to("usa", game.reply(typed))
    assert "NOT USED" in notice.subject
    assert "OK" in game.answer(notice, "sell 2 oil")[0].subject


def test_a_player_who_sends_no_code_or_an_old_one_is_sent_this_turns(game):
    old = game.code()
    game.run("--force")
    game.tick()
    for quoted in "", f"> {old}":
        [notice] = to("usa", game.send("usa", f"sell 1 oil\n{quoted}"))
        assert "NOT USED" in notice.subject
        assert "OK: usa, turn 2" in game.answer(notice, "sell 2 oil")[0].subject
    assert game.filed() == [["sell 2 oil"]] * 2


def test_a_reply_to_a_reminder_takes_orders(game):
    [reminder] = to("usa", game.tick(FRIDAY_NIGHT, hours=-20))
    assert "OK" in game.answer(reminder, "sell 2 oil")[0].subject


@pytest.mark.parametrize("forged", [False, True])
def test_a_code_goes_to_no_address_but_the_seats(game, forged):
    old = game.code()
    game.run("--force")
    game.tick()
    sender = "usa" if forged else "thief"
    for body in "sell 1 oil", f"sell 1 oil\n> {old}", f"Hello\nconcede\n> {game.code()}":
        for letter in game.send(sender, body, Return_Path="thief@example.org"):
            assert letter.to == "usa@example.org" or not CODE.search(letter.text), letter.text


def test_a_planted_code_does_not_win_the_receipt_for_anothers_orders(game):
    planted = f"sell 2 oil\n> {game.code('africa')}\n> {game.code()}"
    assert [letter.to for letter in game.send("usa", planted)] == ["usa@example.org"]
    [refusal] = game.send("work", planted)
    assert "codes of several seats" in refusal.said
    assert not to("africa", game.send("usa", f"sell 2 oil\n> {game.code('africa')}"))


def test_a_clerked_seat_answers_press_and_the_letter_cannot_order(game):
    [letter] = to("africa", game.reply("press to africa: Peace?"))
    assert game.code("africa") not in letter.text
    letters = game.answer(letter, "Never!")
    assert [one.to for one in letters] == ["usa@example.org", "africa@example.org"]
    assert ("Press from africa to usa" in letters[0].subject, game.filed()) == (True, [])
    assert "| Never!" in letters[0].text


def test_orders_in_reply_to_press_go_to_no_opponent(game):
    [letter] = to("africa", game.reply("press to africa: Peace?"))
    [notice] = game.answer(letter, "Hello\nbuy 1 grain")
    assert (notice.to, "reads as an order" in notice.said) == ("africa@example.org", True)
    assert "OK" in game.answer(notice, "buy 1 grain")[0].subject


def test_a_keyed_seats_answer_is_marked_unsigned_and_goes_to_the_author_alone(three):
    sent, copy = answer(three, press(three, "usa", "press to all: Peace?", "china"), "Yes")
    assert (sent.to, copy.to) == ("usa@example.org", "china@example.org")
    three.run("--force")
    words = "Yes\n(Sent by reply, and not signed.)"
    assert three.report_json("usa")["press"][1] == {
        "sender": "china",
        "to": ["usa"],
        "words": words,
    }
    assert len(three.report_json("africa")["press"]) == 1


def test_only_the_seat_that_got_the_press_can_answer_it(three):
    letter = press(three, "usa", "press to all: Peace?", "china")
    subject = f"Re: {letter.subject}"
    for sender, quoted in ("africa", quote(letter)), ("china", CODE.sub("", quote(letter))):
        [refusal] = three.send(sender, f"War!{quoted}", subject=subject)
        assert (refusal.to, "gone to nobody" in refusal.said) == (f"{sender}@example.org", True)
    assert three.send("china", f"Away{quote(letter)}", Auto_Submitted="auto-replied") == []


def test_anonymous_press_stays_anonymous_through_a_whole_exchange(three):
    first = press(three, "usa", "press to china anonymously: Beware", "china")
    second = press(three, "usa", "press to china anonymously: Truly", "china")
    assert CODE.findall(first.text) != CODE.findall(second.text)
    asked, copy = answer(three, first, "Who are you?")
    assert (asked.to, "You stay anonymous" in asked.said) == ("usa@example.org", True)
    told, own_copy = answer(three, asked, "A friend\n\nSam of the usa")
    assert (told.to, told.subject) == ("china@example.org", "[cape] Press from someone to china")
    assert "not sent" in own_copy.said
    _, last_copy = answer(three, told, "Thanks")
    for letter in first, copy, told, last_copy:
        assert not re.search(r"\busa\b|Sam of", letter.subject + letter.text)
    probe = three.write("Who are you?\n(Sent by reply, and not signed.)\n")
    *_, done = three.send("china", three.ask("china", "press to usa", "--text", probe))
    assert "already" not in done.said
    three.run("--force")
    assert {item["sender"] for item in three.report_json("china")["press"]} == {"someone"}


def test_a_refused_block_in_reply_to_press_is_not_press(three):
    letter = press(three, "usa", "press to china: Peace?", "china")
    [refusal] = answer(three, letter, three.sign("china", key="thief"))
    assert (refusal.to, "does not hold the seat" in refusal.said) == ("china@example.org", True)


def test_a_reply_to_an_announcement_goes_to_the_referee(three):
    three.referee("announce", "cape", "Play nicely.")
    [letter] = to("usa", three.tick())
    assert (
        three.send("usa", f"Why?{quote(letter)}", subject=f"Re: {letter.subject}")[0].to == REFEREE
    )


@pytest.mark.parametrize(
    "quoting",
    [
        "<blockquote class='gmail_quote'>{}</blockquote>",
        "<hr><div><b>From:</b> Judge<br><b>Sent:</b> Monday<br><b>To:</b> Me</div>{}",
        "{}",
    ],
    ids=["marked", "outlook", "bare"],
)
@pytest.mark.parametrize("kind", ["text", "html"])
def test_nothing_in_a_quoted_report_is_taken_for_an_order(game, quoting, kind):
    game.reply("sell 6 minerals")
    game.run("--force")
    game.tick()
    report = game.report("usa", "--format", kind).out
    shown = report.partition("</head>")[2] if kind == "html" else f"<pre>{escape(report)}</pre>"
    mail = mail_from("usa@example.org", "")
    mail.set_content(f"<div>sell 2 oil</div>{quoting.format(shown)}", "html")
    game.deliver(mail)
    [receipt] = game.tick()
    assert (receipt.subject[:9], game.filed()[-1]) == ("[cape] OK", ["sell 2 oil"])
