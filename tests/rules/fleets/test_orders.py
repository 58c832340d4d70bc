"""Reading orders, and what a player is told of them."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.errors import Refused
from pbem.kit.contract import NoOrder, Unreadable
from pbem.rules.runner import read_orders
from tests.rules.fleets.games import RULES, start

PAGE = Path(__file__).parents[3] / "docs" / "fleets.md"
FORCES = {
    "blue": {
        "rows": {"1": ["Knox", "Paul F. Foster"], "2": ["Príncipe de Asturias"]},
        "hand": ["Additional Ship", "Additional Ship", "Missile B", "Missile D", "Minefield"],
    },
    "red": {"rows": {"1": ["Kiev"]}, "submarines": ["K-22"], "damage": {"Kiev": [6]}},
}
VIEW = RULES.view(start({"forces": FORCES}), "blue")


def test_the_manual_is_the_rulebook_of_the_usual_game():
    assert PAGE.read_text(encoding="utf-8") == RULES.rulebook({})


def test_each_order_in_the_rulebook_is_read_back_as_written():
    table = RULES.rulebook({}).split("## Orders")[1]
    examples = re.findall(r"`([^`]+)`", table[table.index("|") : table.index("## Options")])
    assert len(examples) > 20
    assert [str(RULES.parse(example, None)) for example in examples] == examples


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('Fire 5" guns from knox at KIEV.', "play 5in Guns from Knox at Kiev"),
        ("fire 5 inch guns at the Kiev from Paul", "play 5in Guns from Paul F. Foster at Kiev"),
        ("missile b at ki", "play Missile B at Kiev"),
        (
            "launch B from Kn on Kiev with surprise",
            "play Missile B from Knox at Kiev with Surprise Attack",
        ),
        ("air strike from principe at Kiev", "strike from Príncipe de Asturias at Kiev"),
        ("play asw against k22", "play ASW at K-22"),
        ("play land based air strike at Kiev", "play Land-Based Air Strike at Kiev"),
        ("lay mines at R", "play Minefield at red"),
        ("retreat Knox", "play Retreat on Knox"),
        ("play damage control Knox", "play Damage Control on Knox"),
        ("Intelligence red", "play Intelligence at red"),
        ("Air Cover", "play Air Cover"),
        ("play additional from deck 4 in row 1", "play Additional Ship from pile 4 to row 1"),
        ("move Knox to 2", "shift Knox to row 2"),
        ("dive", "dive all"),
        ("discard ecm, ECM, and torpedo", "discard ECM, ECM, Torpedo"),
        ("stop attacks 1 and 2", "stop 1, 2"),
        ("defend never", "defend default: never"),
        ("defend Knox against air from 3", "defend Knox against aircraft: from 3 damage"),
    ],
)
def test_an_order_is_read_as_people_type_it(typed, meant):
    assert str(RULES.parse(typed, VIEW)) == meant


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("play Misile B at Kiev", "Did you mean Missile B?"),
        ("play Missile at Kiev", "could be Missile A, Missile B"),
        ("play Missile B at Kiew", "Did you mean Kiev?"),
        ("play Missile B", "Write: play Missile B [from SHIP] at SHIP"),
        ("play ASW from Knox at K-22", "fired from no ship"),
        ("play Surprise Attack", "goes with an attack"),
        ("play Torpedo at Kiev with Surprise Attack", "would be wasted"),
        ("play Missile B at Kiev with Refueling", "only with an air strike"),
        ("strike at Kiev with ECM", "a line of its own"),
        ("strike at Kiev with Surprise and Surprise", "takes one Surprise Attack"),
        ("play Flight Deck Fire", "plays itself"),
        ("play Additional Ship from pile 5", "no pile 5"),
        ("play Minefield at Kiev", "Choose from blue and red"),
        ("discrad ECM", "Did you mean discard?"),
    ],
)
def test_a_line_that_cannot_be_read_says_what_to_do(typed, words):
    with pytest.raises(Unreadable, match=re.escape(words)):
        RULES.parse(typed, VIEW)


@pytest.mark.parametrize("chat", ["Thanks for running this", "B", "A fine mess, this", ":", "..."])
def test_a_greeting_is_no_order(chat):
    with pytest.raises(NoOrder):
        RULES.parse(chat, VIEW)


VOCABULARY = [
    *re.findall(r"(?<![<\w])\w+|[,:]", " ".join(f.pattern for f in RULES.phrasebook(None).forms)),
    *(*VIEW.box.cards, "Knox", "Kiev", "K", "red", "the", "0", "2", "1,000", '"', "\x1b", "é"),
]


@pytest.mark.slow
@settings(max_examples=500)
@given(st.lists(st.sampled_from(VOCABULARY), max_size=6), st.sampled_from(["", "play", "defend"]))
def test_any_line_is_refused_or_has_an_echo_that_reads_the_same(words, verb):
    try:
        order = RULES.parse(" ".join([verb, *words]), VIEW)
    except Unreadable:
        return
    assert RULES.parse(str(order), VIEW) == order


def test_an_owners_name_may_hold_the_words_of_an_order():
    ships = [
        "name,type,hits,points,gun,missiles,air",
        "Back to Back,CV,9,9,,,2",
        "At Sea,FF,3,2,,,",
    ]
    forces = {"blue": {"rows": {"1": ["Back to Back"]}}, "red": {"rows": {"1": ["At Sea"]}}}
    view = RULES.view(start({"forces": forces}, ships=ships, cards=["kind,damage", "ECM,"]), "blue")
    for order in "strike from Back to Back at At Sea", "shift Back to Back back":
        assert str(RULES.parse(order, view)) == order


def test_with_no_report_only_a_plain_typo_in_a_name_is_a_fault():
    """`pbem sign` has no report, and must not cry wolf in a game with its own cards."""
    owners = "shift Ark Royal back", "play Exocet at Kiev", "fire 4.5in Guns at Kiev"
    for order in (*owners, "strike at Ki"):
        assert "not checked" in str(RULES.parse(order, None))
    with pytest.raises(Unreadable, match=r"Did you mean Nimitz\? If your game has its own cards"):
        RULES.parse("strike at Nimits", None)


def lines(*orders):
    return read_orders(RULES, VIEW, enumerate(orders, 1))[0]


def test_a_rehearsal_never_names_a_ship_that_is_not_yet_turned_up():
    twice = ["play Additional Ship"] * 2
    [scene] = RULES.check(VIEW, lines(*twice, "play Missile D from Fife at Kiev")).scenes
    first, second, fire = scene.outcomes
    assert first.words.startswith("Adelaide joins")
    assert second.words.startswith("A ship not yet turned up joins")
    assert (fire.fate, fire.contingent) == ("skipped", True)
    [scene] = RULES.check(VIEW, lines("play Missile D at Kiev")).scenes
    assert (scene.outcomes[0].fate, scene.outcomes[0].contingent) == ("skipped", False)


def test_the_odds_add_up_every_attack_on_a_ship():
    [forecast] = RULES.foresee(VIEW, lines("play Missile B at Kiev", "strike at Kiev"), [])
    assert [(c.outcome, c.exactly) for c in forecast.chances] == [
        ("3 damage", "1/4"),
        ("sunk", "3/4"),
    ]


def test_the_phrasebook_offers_a_seat_its_own_cards_and_its_rivals_ships():
    book = RULES.phrasebook(VIEW)
    assert book.names["weapon"] == ("Missile B", "Missile D")
    assert book.names["target"] == ("K-22", "Kiev")
    slots = {slot for form in book.forms for slot in re.findall(r"<(\w+)>", form.pattern)}
    assert slots == {*book.names, "number"} == {*RULES.phrasebook(None).names, "number"}


@pytest.mark.parametrize(
    ("blue", "words"),
    [
        ({"rows": {"1": ["Kiev"]}}, "Kiev is in two places"),
        ({"rows": {"2": ["Knox"]}}, "no row may hold more"),
        ({"rows": {"1": ["Dallas"]}}, "Dallas belongs in submarines"),
        ({"rows": {"1": ["Knox"]}, "damage": {"Knox": [2, 2]}}, "to under 4 in all"),
        ({"hand": ["16in Guns"] * 2}, "more of 16in Guns than the 1"),
        ({"hand": ["Signals Failure"], "discarding": ["Signals Failure"]}, "cannot be discarded"),
        ({"points": 5}, "make it 0"),
        ({"standing_orders": ["defend Knox: sometimes"]}, 'not "sometimes"'),
    ],
)
def test_a_position_that_could_not_arise_is_refused(blue, words):
    with pytest.raises(Refused, match=words):
        start({"forces": FORCES | {"blue": blue}})
