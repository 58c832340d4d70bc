import struct
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbem.errors import Refused
from pbem.proof import dispatch, patches
from pbem.proof.keys import PrivateKey

REFEREE, NORTH, SOUTH = (PrivateKey(bytes([n]) * 32) for n in (1, 2, 3))
PUBLIC = Random(1).randbytes(30_000).hex() + "\n"
passages = st.lists(
    st.sampled_from([PUBLIC[n * 20 :][:50].encode() for n in range(9)]) | st.binary()
)


@given(passages.map(b"".join), passages.map(b"".join))
def test_a_patch_gives_back_its_text(text, common):
    assert patches.apply(patches.make(text, common), common, len(text)) == text


@pytest.mark.parametrize(
    "patch",
    [
        b"",
        b"short",
        struct.pack(">III", 9, 0, 0) + b"less",
        struct.pack(">III", 0, 8, 3),
        struct.pack(">III", 0, 0, 10) * 11,
    ],
)
def test_a_patch_that_is_cut_or_reaches_too_far_is_refused(patch):
    with pytest.raises(Refused, match="damaged"):
        patches.apply(patch, b"ten bytes.", 100)


def sealed(news):
    letters = [(news + PUBLIC, NORTH.public), (PUBLIC, SOUTH.public)]
    return dispatch.seal_patches(letters, REFEREE, PUBLIC)


def found(parts):
    return list(dispatch.find("".join(b for part in parts for b in dispatch.armoured(part, 5000))))


def test_a_patched_dispatch_is_read_with_its_own_common_text():
    other, *_ = dispatch.seal_patches([], REFEREE, "Another turn\n")
    common, *parts = sealed("Secret. ")
    north, south = found([other, common, *parts])
    assert dispatch.unseal(north, NORTH).text == "Secret. " + PUBLIC
    assert dispatch.unseal(south, SOUTH).key == REFEREE.public
    with pytest.raises(Refused, match="not all are here"):
        dispatch.unseal(found([other, *parts])[0], NORTH)


def test_the_length_of_a_patch_does_not_tell_a_busy_turn_from_a_quiet_one():
    quiet, busy = sealed(""), sealed(Random(2).randbytes(6000).hex())
    assert quiet[0] == busy[0]
    assert len({len(part) for part in quiet[1:] + busy[1:]}) == 1
    assert len(busy[1]) < 9000
