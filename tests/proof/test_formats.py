import hashlib
import hmac
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbem.errors import Refused
from pbem.proof import chain, dice, envelope, tree
from pbem.proof.armour import armour, blocks, last_block
from pbem.proof.encoding import to_base64
from pbem.proof.entries import Entry
from pbem.proof.headers import Sheet, without_comment
from pbem.proof.keys import PrivateKey, PublicKey
from pbem.proof.seals import Opening
from pbem.proof.signed import Signed
from tests.proof.trees import grown

KEY = PrivateKey(bytes(range(32)))
DATA = bytes(range(256))


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: "".join(f"> > {line}\r\n" for line in text.splitlines()),
        lambda text: "Here you go: " + text.replace("\n", " ") + " Regards",
        lambda text: text.replace("-----", "—–"),
        lambda text: text.replace("-----", "-"),
        lambda text: "\n> ".join(textwrap.wrap(text, 7)),
        lambda text: "\u200b".join(text).replace(" ", "\u00a0"),
    ],
)
def test_armour_survives_mail_and_forums(mangle):
    [block] = blocks("PBEM MESSAGE", mangle(armour("PBEM MESSAGE", DATA)))
    assert block.data() == DATA


def test_a_cut_off_block_says_so_and_spares_the_next():
    whole = armour("PBEM MESSAGE", DATA)
    cut, second = blocks("PBEM MESSAGE", whole[:100] + "\n" + whole)
    with pytest.raises(Refused, match="cut off"):
        cut.data()
    assert second.data() == DATA


@pytest.mark.parametrize("point", [b"\1" + bytes(31), bytes(32), b"\xec" + b"\xff" * 30 + b"\x7f"])
def test_small_order_keys_are_refused(point):
    line = "ssh-ed25519 " + to_base64(KEY.public.blob[:-32] + point)
    with pytest.raises(Refused, match="small order"):
        PublicKey.parse(line)


def test_a_public_key_reads_alike_as_a_line_or_short():
    typed = KEY.public.line.replace("-", "–").replace(" ", "\u00a0") + " me@laptop"
    assert PublicKey.parse(typed) == PublicKey.parse(KEY.public.short) == KEY.public


@pytest.mark.parametrize(("length", "padded"), [(1, 2048), (2048, 2048), (2049, 4096)])
def test_an_envelope_pads_to_a_power_of_two(length, padded):
    block = last_block(envelope.LABEL, envelope.enclose(b"x" * length, [KEY.public]))
    assert envelope.disclose(block.data(), KEY) == b"x" * length + b"\n" * (padded - length)
    with pytest.raises(Refused, match="not addressed to this key"):
        envelope.disclose(block.data(), PrivateKey(bytes(32)))
    with pytest.raises(Refused, match="damaged"):
        envelope.disclose(block.data()[:-1], KEY)


@pytest.mark.parametrize(
    "text", ["game: x\n\nsell\n", "game: x\r\n\r\nsell\r\n", "game: x\n\nsell"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_verified_is_what_was_signed(text, line_end, encoding):
    plain = Signed.make(text, KEY).plain().decode().replace("\r\n", "\n").replace("\n", line_end)
    assert Signed.parse(plain.encode(encoding)).text == text


def test_changed_text_does_not_verify():
    with pytest.raises(Refused, match="does not match"):
        Signed.parse(Signed.make("sell 4 oil\n", KEY).plain().replace(b"4 oil", b"5 oil"))


def test_a_seal_is_the_hash_of_a_salt_and_canonical_json():
    opening = Opening.of({"b": 1, "a": "é"})
    digest = hashlib.sha256(bytes.fromhex(opening.salt) + '{"a":"é","b":1}'.encode())
    assert opening.seal == digest.hexdigest()
    assert opening.salt != Opening.of(opening.value).salt


def test_a_seat_chain_follows_from_its_key():
    lines = f"pbem-chain-v1\n{'ab' * 32}\nusa\n{KEY.public.raw.hex()}\n".encode()
    last = chain.seat_chain(KEY, "ab" * 32, "usa", KEY.public)
    assert last == chain.link(last, 10_000) == hmac.new(KEY.seed, lines, "sha256").hexdigest()
    assert chain.link(last, 9_999) == hashlib.sha256(bytes.fromhex(last)).hexdigest()


def test_a_number_that_would_favour_low_faces_is_tried_again():
    sides = 2**63 + 1  # About half of all numbers are too large.
    tries = [list(dice.attempts("00" * 32, 1, die, sides)) for die in range(20)]
    assert any(len(numbers) > 1 for numbers in tries)
    for numbers, face in zip(tries, dice.faces("00" * 32, 1, sides, 20), strict=True):
        assert [number < sides for _, number in numbers] == [False] * (len(numbers) - 1) + [True]
        assert face == numbers[-1][1] + 1


@given(st.integers(1, 70), st.data())
def test_tree_proofs_hold_only_for_the_true_leaf_and_history(size, data):
    leaves = [bytes([n]) for n in range(size)]
    frontier, nodes = grown(leaves)
    index = data.draw(st.integers(0, size - 1))
    path, root = tree.inclusion_path(nodes, index, size), frontier.root()
    assert tree.includes(root, size, index, tree.leaf_hash(leaves[index]), path)
    assert not tree.includes(root, size, index, tree.leaf_hash(b"other"), path)
    path, old = tree.consistency_path(nodes, index + 1, size), index + 1
    assert tree.extends(root, size, grown(leaves[:old])[0].root(), old, path)
    assert not tree.extends(root, size, grown([*leaves[:index], b"other"])[0].root(), old, path)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"data":{"result":{}}, "n":1,"turn":1,"type":"end"}', "RFC 8785"),
        (b'{"data":{"result":{}},"n":1,"n":1,"turn":1,"type":"end"}', "RFC 8785"),
        (b'{"data":{"result":{"a":1.5}},"n":1,"turn":1,"type":"end"}', "not a whole number"),
        (b'{"data":{},"n":1,"turn":1,"type":"end"}', "result"),
        (b'{"data":{},"n":true,"turn":1,"type":"end"}', "malformed"),
        (b'{"data":{},"n":1,"turn":1,"type":"bribe"}', "bribe"),
        (b"[" * 100_000, "JSON"),
    ],
)
def test_an_entry_has_one_reading(line, cause):
    with pytest.raises(Refused, match=cause):
        Entry.parse(line)


def test_a_sheet_keeps_line_numbers_and_leaves_an_orders_comment_to_the_rules():
    sheet = Sheet.parse('# mine\nGame: x # id\nmood: grim\n\nnamed "#1" # note\n\n# more\nsell\n')
    assert sheet.value("game") == "x"
    assert sheet.orders == ((5, 'named "#1" # note'), (8, "sell"))
    assert without_comment(sheet.orders[0][1]) == 'named "#1"'


def test_a_header_needs_no_blank_line_before_the_orders():
    sheet = Sheet.parse("turn: 3\ndefend default: fight\n")
    assert sheet.orders == ((2, "defend default: fight"),)
    assert (
        sheet.with_headers({"turn": 4, "share": 1})
        == "turn: 4\nshare: 1\n\ndefend default: fight\n"
    )


def test_two_thousand_orders_are_the_limit():
    assert len(Sheet.parse("sell\n" * 2000).orders) == 2000
    with pytest.raises(Refused, match="2,000 lines"):
        Sheet.parse("sell\n" * 2001)
