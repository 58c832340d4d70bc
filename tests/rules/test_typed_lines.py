import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.kit import NoOrder
from pbem.rules import registry
from pbem.rules.runner import judge_lines, read_line, read_orders
from tests.rules.typed import DROPPED, READ, first_view

VIEWS = {name: first_view(name) for name in READ}


def cases(tables):
    return [(name, *case) for name, table in tables.items() for case in table.items()]


def reading(name, line, version=None):
    """The orders as they are understood, and the reasons for what is dropped."""
    rules = registry.ruleset(name)
    rules = rules.as_of(version or rules.version)
    orders, dropped = read_orders(rules, VIEWS[name], [(1, line)])
    asked = list(judge_lines(rules, [(1, line)]))
    understood = [*(str(read.order) for read in orders), *(a.text for a in asked if not a.doubt)]
    return "; ".join(understood), [
        *(o.words for o in dropped),
        *(a.doubt for a in asked if a.doubt),
    ]


@pytest.mark.parametrize(("name", "typed", "meant"), cases(READ))
def test_a_line_with_one_meaning_is_read_and_so_is_its_echo(name, typed, meant):
    assert reading(name, typed) == (meant, [])
    assert reading(name, meant) == (meant, [])


@pytest.mark.parametrize(("name", "typed", "cause"), cases(DROPPED))
def test_nothing_is_done_on_a_doubtful_line_and_the_cause_is_named(name, typed, cause):
    understood, [why] = reading(name, typed)
    assert understood == ""
    assert cause in why


@pytest.mark.parametrize("name", READ)
@pytest.mark.parametrize(
    "talk",
    ["Two things:", "-- ", "----", "1.", "Thanks; see you", "Good luck, all", "* * *"],
)
def test_talk_is_still_no_order(name, talk):
    with pytest.raises(NoOrder):
        read_line(registry.ruleset(name), VIEWS[name], talk)


def test_a_polite_aside_is_not_entered_in_the_journal():
    assert reading("table", "Please note that I am away")[0] == ""


@pytest.mark.parametrize(
    ("name", "version", "typed", "then"),
    [
        ("carriers", "2", "1. sell 3 oil", ""),
        ("carriers", "2", "repay all", ""),
        ("carriers", "2", "repay all if I hold Iran", ""),
        ("carriers", "2", "Wait!", ""),
        ("carriers", "1", "sell three oil", ""),
        ("carriers", "2", "defend Iran: target carrier #2", "defend Iran: fight target carrier"),
        ("fleets", "1", "stop 1, #3", "stop 1"),
        ("table", "1", "seal reserve: tanks in hex #12", "seal reserve: tanks in hex"),
        ("table", "1", "roll 5d6 for flak hits 5+", "roll 5d6 for flak hits 5+"),
    ],
)
def test_an_earlier_version_reads_a_line_as_it_did(name, version, typed, then):
    assert reading(name, typed, version)[0] == then


def test_press_is_in_no_log_so_every_version_reads_it_alike():
    press = "press to africa: if carrier #2 leaves"
    assert reading("carriers", f"{press} # it will", "1") == (press, [])


PIECES = sorted({word for table in READ.values() for line in table for word in line.split()})


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from(cases(READ)),
    st.integers(0, 9),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=3),
)
def test_a_plain_comment_changes_nothing_and_shows_nowhere(case, at, noise):
    name, words = case[0], case[1].split()
    line = " ".join(" ".join(words[:at] + noise + words[at + 1 :]).split())
    understood, _ = reading(name, f"{line} # my secret")
    assert "my secret" not in understood
    if line and "#" not in line:
        assert understood == reading(name, line)[0]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("carriers", f"reveal carrier {'1 and ' * 70}x #1"),
        ("fleets", f"stop {'1, ' * 150}x #1"),
        ("carriers", "sell 1 oil; " * 1000),
        ("table", f"note {'hex #1 ' * 1000}"),
    ],
    ids=["carriers", "attacks", "orders", "words"],
)
def test_a_line_that_runs_on_and_on_is_dropped(name, line):
    understood, why = reading(name, line)
    assert (understood, len(why)) == ("", 1)
