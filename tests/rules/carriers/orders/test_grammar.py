import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.kit.contract import Unreadable
from pbem.rules.carriers.core.options import EVERYTHING
from pbem.rules.carriers.orders.verbs import usages
from tests.bots import RULES
from tests.rules.carriers.typed import READ_AS


@pytest.mark.parametrize(("typed", "understood"), READ_AS.items())
def test_orders_are_read_as_people_type_them(typed, understood):
    order = RULES.parse(typed, None)
    assert str(order) == understood
    assert RULES.parse(understood, None) == order


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (
            "move carrier 1 to Carribean",
            'no sea is called "Carribean". Did you mean Caribbean Sea?',
        ),
        ("move carrier 1 to South", "could be South Atlantic, South China Sea or South Pacific"),
        (
            "move carrier 1 to India",
            "India is not a sea. Next to it: Arabian Sea and Bay of Bengal",
        ),
        ("move 2 from Iran to Iraq", "Write: march"),
        ("atack Iran from Iraq with 1 army", "Did you mean attack?"),
        ("attack Iran with 1 army", 'expected "from", not "with". Write: attack ZONE from'),
        ("attack Iran from Iraq with 1 army ocupy 1", "Did you mean occupy?"),
        ("attack Iran from Iraq with 1 army repeat 2 repeat 3", "given twice"),
        ("attack Red Sea from Red Sea with 2 carriers", "named by its number"),
        ("sell 4 oil max 300", 'not "max"'),
        ("sell 1.5 oil", 'not "1.5"'),
        ("sell -4 oil", 'not "-4"'),
        ("sell 0 oil", "out of range"),
        ("borrow " + "9" * 400, "out of range"),
        ("sell 4", "the line ends where grain, oil or minerals belongs"),
        ("march 2 navies from Iran to Iraq", "expected army"),
        ("defend Iran: flee", 'expected "fight"'),
        ('build carrier in Red Sea named "\x1b[2J"', "printable"),
        ('build carrier in Red Sea named "' + "a" * 121 + '"', "at most 120"),
        ("sell 1 oil if it rains", "a condition, which is one of: the attack took ZONE"),
        ("sell 1 oil if oil costs at least 3 or I hold Iran", "write the order twice"),
        ("sell 1 oil if", "the line ends where a condition belongs"),
        ("bid move if I hold Iran", "before any condition"),
        ("attack Iran from Red Sea with 1 navy by air", "armies alone"),
        ("trade 2 oil to china for 1 oil", "both sides"),
        ("embark 1 tank from Iran onto Arabian Sea", "navies carry only armies"),
        ("march 1 air from Iran to Iraq", "Write: fly"),
        ("sell carrier 1 to pirates", '"in SEA"'),
        ("build carrier in Red Sea named Akron if I hold Iran", "double quotes"),
        ("defend default: fight if usa attacked me", "Remove the condition"),
        ("sell 1 oil if Red Sea holds at least 4 armies", "only ships are counted"),
        ("nuke Mid Atlantic", "dark sea"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(typed, message):
    with pytest.raises(Unreadable) as fault:
        RULES.parse(typed, None)
    assert message in str(fault.value)


WORDS = sorted({word for text in [*READ_AS, *usages(EVERYTHING)] for word in text.split()})


@settings(max_examples=400)
@given(
    st.sampled_from(sorted(READ_AS.values())),
    st.integers(0, 12),
    st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=3),
)
def test_any_line_is_dropped_or_echoed_as_the_same_order(line, at, noise):
    words = line.split()
    with contextlib.suppress(Unreadable):
        order = RULES.parse(" ".join(words[:at] + noise + words[at + 1 :]), None)
        try:
            assert RULES.parse(str(order), None) == order
        except Unreadable as fault:
            pytest.fail(f"{order} cannot be read back: {fault}")
