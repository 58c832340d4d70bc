"""What the sender of a reply typed, and what their program added."""

from email.message import EmailMessage

import pytest

from pbem.mail.incoming import Incoming
from pbem.mail.replies import Doubt


def reply(plain=None, html=None, **how):
    mail = EmailMessage()
    mail["From"] = "usa@example.org"
    mail.set_content(plain or html, "plain" if plain else "html", **how)
    if plain and html:
        mail.add_alternative(html, "html")
    return Incoming(bytes(mail))


def doubts(mail):
    return {line.text: line.doubt for line in mail.lines if line.text}


HISTORIES = [
    "On Mon, Jan 4, 2027 at 9:12 AM The Judge of the Cape <\njudge@example.org> wrote:",
    "On Monday, January 4, 2027, 9:12 AM, Judge wrote:",
    "Am 04.01.2027 um 09:12 schrieb Richter:",
    "Le 4 janv. 2027 à 09:12, Juge a écrit\u00a0:",
    "El lun, 4 ene 2027 a las 9:12, Juez (<judge@example.org>) escribió:",
    "пн, 4 янв. 2027 г. в 09:12, <judge@example.org>:",
    "2027年1月4日(月) 9:12 <judge@example.org>:",
    "________________________________\nFrom: Judge\nSent: Monday\nTo: Me",
    "*De\u00a0:* Juge\n*Envoyé\u00a0:* lundi",
    "Lähettäjä: judge@example.org\nLähetetty: maanantai\nVastaanottaja: Me\nAihe: Report",
    "-------- Ursprüngliche Nachricht --------",
    "---------- Forwarded message ---------",
]


@pytest.mark.parametrize("history", HISTORIES)
def test_unmarked_earlier_mail_is_not_read(history):
    mail = reply(f"sell 2 oil\n{history}\n\nsell 6 minerals\n")
    assert mail.typed() == "sell 2 oil"
    assert "sell 6 minerals" not in doubts(mail)


@pytest.mark.parametrize(
    "words",
    [
        "From: the bridge",
        "My orders, as of 12:30 on 4 January 2027:",
        "press to all: write to usa@example.org by 12:30 on 4.1.2027 about this:",
        "=" * 72,
        "- buy 1 grain",
        "Data: none",
    ],
)
def test_a_players_own_words_do_not_end_their_orders(words):
    assert reply(f"sell 2 oil\n{words}\nbuy 1 oil").typed() == f"sell 2 oil\n{words}\nbuy 1 oil"


def test_orders_are_read_below_and_between_quotations():
    mail = reply(f"{HISTORIES[0]}\n\n> Your oil\n> is cheap\nsell 2 oil\n> Grain?\nbuy 1 grain")
    assert list(doubts(mail)) == ["sell 2 oil", "buy 1 grain"]


@pytest.mark.parametrize(
    "divider", ["--", "_" * 30, "Sent from my phone", "On second thoughts, as you wrote:"]
)
def test_what_is_below_a_divider_is_kept_in_doubt(divider):
    assert doubts(reply(f"sell 2 oil\n{divider}\nbuy 1 oil"))["buy 1 oil"] is Doubt.BELOW_A_DIVIDER


@pytest.mark.parametrize(
    ("html", "doubt"),
    [
        ("<del>buy 1 oil</del>", Doubt.STRUCK_OUT),
        ("buy <strike>1</strike> oil", Doubt.STRUCK_OUT),
        ("<div style='text-decoration: line-through'><p>x</p>buy 1 oil</div>", Doubt.STRUCK_OUT),
        ("<blockquote>buy 1 oil</blockquote>", Doubt.INDENTED),
        ("<blockquote style='border: none'>buy 1 oil</blockquote>", None),
        ("<blockquote class='webkit-indent-blockquote'>buy 1 oil</blockquote>", None),
        ("<ol><li>buy 1 oil</li></ol>", None),
        ("<s> </s>buy 1 oil", None),
    ],
)
def test_html_says_what_may_not_be_meant(html, doubt):
    found = doubts(reply(html=f"<div>sell 2 oil</div><div>{html}</div><div>wait</div>"))
    assert (found["sell 2 oil"], found["buy 1 oil"], found["wait"]) == (None, doubt, None)


@pytest.mark.parametrize(
    "unseen",
    [
        "<blockquote type='cite'>concede</blockquote>",
        "<blockquote style='border:none;border-left:solid #ccc 1pt'>concede</blockquote>",
        "<div class='ydp1yahoo_quoted'>concede</div>",
        "<div style='display: none'>concede</div>",
    ],
)
def test_quoted_or_hidden_html_is_not_read(unseen):
    assert list(doubts(reply(html=f"<div>sell 2 oil</div>{unseen}"))) == ["sell 2 oil"]


def test_real_html_replies_end_where_their_quotations_begin(vectors):
    pages = list((vectors / "emails/talon/html_replies").glob("*.html"))
    assert pages
    for page in pages:
        typed = reply(html=page.read_text()).typed()
        assert ("I am fine" in typed, "How are you" in typed) == (True, False), page.name


def test_only_plain_text_can_have_been_wrapped():
    words = "press to africa: If you have not left the Atlantic by next turn I shall\nattack"
    assert [line.full for line in reply(words).lines if line.text] == [True, False]
    assert not any(line.full for line in reply(words, words.replace("\n", "<br>")).lines)
    assert not any(line.full for line in reply(words, params={"format": "flowed"}).lines)


def test_letters_that_are_not_in_the_declared_set_are_in_doubt():
    raw = b"From: a@example.org\n\nsell 2 oil\npress to all: " + "Да".encode("cp1251")
    assert list(doubts(Incoming(raw)).values()) == [None, Doubt.GARBLED]


def test_a_forwarded_mail_is_not_its_senders_typing():
    mail, old = EmailMessage(), EmailMessage()
    mail["From"] = "usa@example.org"
    mail.set_content("See this")
    old.set_content("concede")
    mail.add_attachment(old)
    assert Incoming(bytes(mail)).typed() == "See this"
