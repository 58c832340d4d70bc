import codecs

import pytest

from pbem.errors import Refused
from pbem.text import decode, did_you_mean, fold, plural, printable, quoted

TEXT = "vote détente\n\nbuild carrier named “Akron” – now\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r\r\n").encode(),
        TEXT.replace("\n", "\r").encode() + b"\x1a",
    ],
)
def test_every_way_of_saving_text_reads_alike(data):
    assert decode(data) == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{\\rtf1\\ansi", "rich text"),
        (b"PK\x03\x04..", "word processor"),
        (b"ab\0cde", "not a text"),
    ],
)
def test_a_document_that_is_not_text_is_named_for_what_it_is(data, cause):
    with pytest.raises(Refused, match=cause):
        decode(data)


def test_folding_drops_case_accents_and_typography():
    assert fold("DÉTENTE\u00a0Indo–China\u200b") == "detente indo-china"


def test_control_characters_cannot_reach_a_terminal():
    assert printable("a\x1b[2J\u202eb\nc") == "a\\x1b[2J\\u202eb\nc"
    assert quoted("x\n" + "y" * 99, 3) == '"x\\ny..."'


def test_a_misspelt_start_of_a_name_gets_a_suggestion():
    assert (
        did_you_mean("Carribean", ["Caribbean Sea", "Black Sea"]) == " Did you mean Caribbean Sea?"
    )
    assert did_you_mean("zzz", ["Caribbean Sea"]) == ""


def test_plurals():
    assert [plural(1, "army"), plural(2, "navy"), plural(2, "key")] == [
        "1 army",
        "2 navies",
        "2 keys",
    ]
