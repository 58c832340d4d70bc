"""A text written as its differences from another, so that what many texts share is sent once."""

import struct
from collections.abc import Iterator

from pbem.errors import Refused

_STEP = struct.Struct(">III")
"""How many new bytes follow; then the start and length of a run to copy from the common text."""
_SHORTEST_RUN = 32  # A shorter one costs more as a step than it does once compressed.
_STRIDE = 4
_NEAR = 512


def make(text: bytes, common: bytes) -> bytes:
    patch, done = bytearray(), 0
    for at, start, length in (*_runs(text, common), (len(text), 0, 0)):
        patch += _STEP.pack(at - done, start, length) + text[done:at]
        done = at + length
    return bytes(patch)


def apply(patch: bytes, common: bytes, largest: int) -> bytes:
    text, at = bytearray(), 0
    while at + _STEP.size <= len(patch):
        new, start, length = _STEP.unpack_from(patch, at)
        at += _STEP.size + new
        if start + length > len(common) or len(text) + new + length > largest:
            break
        text += patch[at - new : at] + common[start : start + length]
        if at == len(patch):
            return bytes(text)
    raise Refused("the report inside is damaged. Ask for it again.")


def _runs(text: bytes, common: bytes) -> Iterator[tuple[int, int, int]]:
    """Where each run that they share begins in the text and in the common one, and its length."""
    places = range(0, len(common) - _SHORTEST_RUN + 1, _STRIDE)
    known = {common[start : start + _SHORTEST_RUN]: start for start in reversed(places)}
    at = done = start = 0
    while at < len(text):
        sample = text[at : at + _SHORTEST_RUN]
        # Words recur all through a report, so the place after the last run is the likeliest.
        near = common.find(sample, start, start + _NEAR) if len(sample) == _SHORTEST_RUN else -1
        if (found := near if near >= 0 else known.get(sample)) is None:
            at += 1
            continue
        start = found
        while at > done and start and text[at - 1] == common[start - 1]:
            at, start = at - 1, start - 1
        length, most = 0, min(len(text) - at, len(common) - start)
        while length < most and text[at + length] == common[start + length]:
            length += 1
        yield at, start, length
        at = done = at + length
        start += length
