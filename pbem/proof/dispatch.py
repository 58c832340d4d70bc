"""A dispatch: a document that the referee has signed and encrypted to one seat."""

import gzip
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pbem.errors import Refused
from pbem.proof import envelope
from pbem.proof.armour import armour, blocks
from pbem.proof.encoding import sha256
from pbem.proof.keys import PrivateKey, PublicKey
from pbem.proof.signed import Signed

LABEL = "PBEM REPORT"
PIECE_LABEL = "PBEM PIECE"
_LARGEST = 32 * 1024 * 1024
_AGE_OVERHEAD = 640
_PIECE_HEADER = 12  # Eight bytes of the whole's hash; the piece's place; how many there are.


def seal_all(letters: Sequence[tuple[str, PublicKey]], referee: PrivateKey) -> list[bytes]:
    """Encrypt each text to its reader, all at one length, so that none shows who has more news."""
    packed = [gzip.compress(Signed.make(text, referee).plain(), mtime=0) for text, _ in letters]
    size = envelope.padded_size(max(map(len, packed), default=0))
    encrypted = (
        envelope.encrypt(data.ljust(size, b"\0"), [reader])
        for data, (_, reader) in zip(packed, letters, strict=True)
    )
    # An age header's length is partly random, so the files are padded as well as their contents.
    room = size + size // 1024 + _AGE_OVERHEAD
    return [len(data).to_bytes(4) + data.ljust(room, b"\0") for data in encrypted]


def armoured(encrypted: bytes, limit: int | None = None) -> list[str]:
    """One block, or pieces if it would be longer than `limit` characters."""
    whole = armour(LABEL, encrypted)
    if limit is None or len(whole) <= limit:
        return [whole]
    room = (limit - len(armour(PIECE_LABEL, b""))) // 65 * 48 - _PIECE_HEADER
    chunks = [encrypted[at : at + room] for at in range(0, len(encrypted), room)]
    name, count = sha256(encrypted)[:8], len(chunks).to_bytes(2)
    return [armour(PIECE_LABEL, name + n.to_bytes(2) + count + c) for n, c in enumerate(chunks)]


def find(text: str) -> Iterator[bytes | Refused]:
    """Each dispatch in a mail or a saved thread, or why one cannot be used."""
    for block in blocks(LABEL, text):
        try:
            yield block.data()
        except Refused as refusal:
            yield refusal
    pieces: dict[tuple[bytes, int], dict[int, bytes]] = defaultdict(dict)
    for block in blocks(PIECE_LABEL, text):
        with suppress(Refused):  # A damaged piece is reported below, as missing.
            data = block.data()
            name, place, count = data[:8], int.from_bytes(data[8:10]), int.from_bytes(data[10:12])
            pieces[name, count].setdefault(place, data[_PIECE_HEADER:])
    for (name, count), found in pieces.items():
        whole = b"".join(found[place] for place in sorted(found))
        if sha256(whole)[:8] == name:
            yield whole
        else:
            yield Refused(f"a report is in {count} pieces, and not all are here. Save every post.")


def unseal(encrypted: bytes, key: PrivateKey) -> Signed:
    """Whose signature it bears, the caller must check."""
    unpacker = zlib.decompressobj(wbits=31)
    try:
        plain = unpacker.decompress(
            envelope.disclose(encrypted[4 : 4 + int.from_bytes(encrypted[:4])], key), _LARGEST
        )
    except zlib.error:
        raise Refused("the report inside is damaged. Ask for it again.") from None
    return Signed.parse(plain)
