"""The quick encoder may stand in for rfc8785 only because it gives the same bytes and refusals."""

from datetime import date

import pytest
import rfc8785
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pbem.errors import Refused
from pbem.proof.encoding import canonical

TEXT = st.text() | st.text('\uffff\ue000\U00010000\U0010ffff\ud800:,[-019"\\\x7f\x1f', max_size=20)
NEAR_THE_LIMIT = st.integers(2**53 - 2, 2**53 + 1) | st.integers(-(2**53) - 1, 2 - 2**53)
SCALARS = st.none() | st.booleans() | st.integers() | NEAR_THE_LIMIT | TEXT
NOT_JSON = st.floats() | st.sampled_from([b"", date(2027, 1, 1), frozenset(), {1: 1}])
VALUES = st.recursive(
    SCALARS | NOT_JSON,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(TEXT, inner),
    max_leaves=6,
)


@pytest.mark.slow
@settings(max_examples=500)
@given(VALUES)
@example({"\uffff": 1, "\U00010000": 2})
@example([2**53])
@example([0, -(2**53)])
@example({"a": 2**53 - 1, "b": 10**30})
@example(-(2**53))
def test_any_value_is_written_or_refused_as_rfc8785_does(value):
    try:
        expected = rfc8785.dumps(value)
    except ValueError:
        with pytest.raises(Refused):
            canonical(value)
    else:
        assert canonical(value) == expected


def test_every_character_is_written_alike():
    text = "".join(chr(code) for code in range(0x10000) if not 0xD800 <= code < 0xE000)
    for value in text, dict.fromkeys(text[::-37], 0):
        assert canonical(value) == rfc8785.dumps(value)
