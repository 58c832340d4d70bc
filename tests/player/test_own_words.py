"""Words that cannot be taken back are never read in an encoding that is only likely."""

import pytest

from pbem.api.own_words import orders_in
from pbem.errors import Refused

PRESS = "press to africa: Привет, как дела? Мы атакуем завтра.\n"


@pytest.mark.parametrize("words", [PRESS, "press to africa: Да\n"])
def test_press_in_windows_1251_is_not_signed(club, words):
    key, form = club.key_file("usa"), club.form("usa")
    orders = club.write((form + words).encode("cp1251"))
    refused = club.player("usa", "sign", orders, "--key", key, status=1)
    assert (refused.out, "Save it as plain text in UTF-8" in refused.err) == ("", True)
    assert words.strip() in club.submit(club.sign_text("usa", form + words)).said


def test_a_text_in_windows_1251_is_not_sent_as_press(club):
    ask = ("ask", club.write(club.form("usa")), "press to africa", "--key", club.key_file("usa"))
    text = club.write("Я\n".encode("cp1251"))
    assert "UTF-8" in club.player("usa", *ask, "--text", text, status=1).err


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("press to all: Я", "cp1251"),
        ("roll 2d6 for Киев", "koi8-r"),
        ("press to all: dzięki", "cp1250"),
        ('build carrier in Red Sea named "Ύδρα"', "cp1253"),
        ("note こんにちは", "shift_jis"),
    ],
)
@pytest.mark.parametrize("hints", [0, 70])
def test_own_words_are_read_from_unicode_alone(words, encoding, hints):
    text = "game: x\n\n" + "# sell N RESOURCE at the price of the day\n" * hints + words + "\n"
    with pytest.raises(Refused, match="UTF-8"), orders_in(text.encode(encoding)):
        pass
    for given in text, text.encode(), text.encode("utf-16"):
        with orders_in(given) as read:
            assert read == text


@pytest.mark.parametrize("text", ["ÅÄÖÅÄÖ", "#\n", "½ × ±"])
def test_a_callers_own_string_is_not_guessed_at(text):
    with orders_in(text) as read:
        assert read == text
