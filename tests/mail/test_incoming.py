"""A stranger's mail: its limits, its character sets, and what its headers may hold."""

import struct
from email.message import EmailMessage

import pytest
from compressed_rtf import compress

from pbem.errors import Refused
from pbem.mail.incoming import Author, Incoming
from pbem.mail.messages import find_messages
from pbem.mail.mime import as_declared, parse_mail
from pbem.mail.parts import all_text
from pbem.proof.armour import armour

BLOCK = armour("PBEM MESSAGE", b"secret" * 50)
FROM = b"From: a@example.org\n"
MEGABYTE = 1_000_000


def found_in(raw):
    return [message.data for message in find_messages(raw)]


@pytest.mark.parametrize(
    "header",
    [
        b'Content-Type: text/plain; a="' + b";" * MEGABYTE,
        b'Content-Disposition: inline; a="' + b"\n ;;;;;;;;" * 30_000,
        b"Content-Type: text/plain" + b"; a*=punycode''b" * 60_000,
        b"Subject: " + b"=?punycode?q?a?= " * 60_000,
        b"Return-Path: " + b"(" * MEGABYTE,
        b"Return-Path: " + b"a:" * MEGABYTE,
        b"References: " + b"<" * MEGABYTE,
        b"Received: ;" + b"1 " * MEGABYTE,
    ],
    ids=lambda header: header[:30].decode(),
)
def test_only_the_start_of_a_monstrous_header_is_read(header):
    raw = FROM + header + b"\n\n" + BLOCK.encode()
    for name, value in parse_mail(raw).items():
        assert len(value) <= 10_000
        assert not name.startswith("Content-") or value.count(";") <= 50
    assert found_in(raw) == [b"secret" * 50]
    mail = Incoming(raw)
    assert (mail.sender, mail.author, mail.received) == ("a@example.org", Author.PERSON, None)


@pytest.mark.parametrize(
    "raw",
    [
        FROM + b"a: b\r" * 500_000,
        b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\r\rx\r" * 20_000,
        b"".join(
            b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(30)
        ),
        b"From a Mon Mar  1\n\nx\n" * 10_001,
    ],
    ids=["lines", "parts", "depth", "mails"],
)
def test_a_flood_is_refused_however_it_is_made(raw):
    with pytest.raises(Refused, match="Send the block by itself"):
        find_messages(raw)


@pytest.mark.parametrize(
    "charset", ["punycode", "idna", "unicode_escape", "raw-unicode-escape", "rot13", "zlib", "\0"]
)
def test_a_codec_that_is_no_character_set_is_not_run(charset):
    assert as_declared(rb"xn--bcher-kva \x41\u0041", charset) == r"xn--bcher-kva \x41\u0041"


@pytest.mark.parametrize(
    ("charset", "data", "text"),
    [
        ("iso-2022-jp", b'\x1b$B-!|b$"\x1b(I1\x1b(B a', "①髙あｱ a"),
        ("iso-2022-jp", "熙は明日、攻撃する。".encode("iso2022_jp"), "熙は明日、攻撃する。"),
        ("Shift_JIS", "①あ".encode("cp932"), "①あ"),
        ("gb2312", "镕".encode("gbk"), "镕"),
        ("ks_c_5601-1987", "똠".encode("cp949"), "똠"),
        ("iso-8859-1", "“é”".encode("cp1252"), "“é”"),
        ("windows-1251", "Да".encode("cp1251"), "Да"),
        ("windows-874", "ไทย".encode("cp874"), "ไทย"),
        ("us-ascii", "é".encode(), "é"),
        ("utf-7", b"+2AA-", "?"),
    ],
)
def test_a_character_set_is_read_as_mail_programs_write_it(charset, data, text):
    assert as_declared(data, charset) == text


@pytest.mark.parametrize("line_end", ["=0D=0A", "=0A", "=E2=80=A8", "=C2=85", "=00=1B"])
def test_no_line_end_comes_out_of_a_header(line_end):
    word = f"=?utf-8?q?a{line_end}Bcc=3A_b?="
    mail = Incoming(
        f"From: {word}@example.org\nSubject: {word}\nMessage-ID: <{word}@x>\n"
        f"References: <{word}@x>\n\nHello".encode()
    )
    assert (mail.sender, mail.thread) == ("", ())
    assert mail.subject in ("a Bcc: b", "aBcc: b")


def test_addresses_and_subjects_are_read_as_people_have_them():
    mail = Incoming("From: Jo <jo@bücher.example.>\nSubject: Grüße à\n\n".encode())
    assert (mail.sender, mail.subject) == ("jo@bücher.example", "Grüße à")


@pytest.mark.parametrize(
    "sender",
    [b"MAILER-DAEMON <>", b"MAILER-DAEMON", b'"Mailer-Daemon" <a@x>', b"Mail <postmaster@x>"],
)
def test_a_bounce_is_known_by_its_sender(sender):
    assert Incoming(b"From: " + sender + b"\n\nNo such user").author is Author.BOUNCE


def test_a_bounce_is_known_by_its_words_unless_a_person_sends_them():
    words = (
        b"\nHi. This is the qmail-send program at example.org.\nI'm afraid I wasn't able to "
        b"deliver your message.\n\n<usa@example.org>:\nSorry, no mailbox here by that name.\n"
    )
    bounce = Incoming(FROM + b"Return-Path: <>\n" + words)
    assert (bounce.author, bounce.undelivered) == (Author.BOUNCE, ("usa@example.org",))
    assert Incoming(FROM + words).author is Author.PERSON


def attaching(content, name):
    mail = EmailMessage()
    mail["From"] = "a@example.org"
    mail.set_content("")
    mail.add_attachment(content, "application", "octet-stream", filename=name)
    return bytes(mail)


def winmail_of(rich_text):
    packed = compress(rich_text)
    body = (
        struct.pack("<IHHII", 1, 0x102, 0x1009, 1, len(packed)) + packed + bytes(-len(packed) % 4)
    )
    return struct.pack("<IHBHHI", 0x223E9F78, 1, 1, 0x9003, 6, len(body)) + body + bytes(2)


RICH = (
    rb"{\rtf1\ansi{\fonttbl{\f0\fcharset0 Arial;}}\f0 %s}" % BLOCK.replace("\n", "\\par\n").encode()
)


def test_a_block_is_found_in_rich_text():
    assert found_in(attaching(winmail_of(RICH), "winmail.dat")) == [b"secret" * 50]
    assert found_in(attaching(RICH, "orders.rtf")) == [b"secret" * 50]


def test_a_hostile_font_table_is_passed_over():
    fonts = rb"{\fonttbl" + rb"\f1\fcharset1" * 5000 + b"}"
    assert found_in(attaching(RICH.replace(b"{\\fonttbl", fonts + b"{\\fonttbl"), "o.rtf"))


@pytest.mark.parametrize(
    ("content", "name"),
    [(winmail_of(RICH).replace(b"LZFu", b"????"), "winmail.dat"), (b"PK\3\4", "orders.docx")],
    ids=["winmail", "word"],
)
def test_an_attachment_that_cannot_be_read_is_named(content, name):
    with pytest.raises(Refused, match=f'cannot read "{name}"'):
        find_messages(attaching(content, name))


@pytest.mark.parametrize(
    "page",
    [
        "<details><summary>Orders</summary><div hidden style='DISPLAY : none'>{}</div></details>",
        "<ul><li><ol start=7><li>{}</li></ol></li></ul>",
        "<div style='margin-top: 999999999em; padding-left: 999999999em'>{}</div>",
        "<p>" + "Форум любителей военных игр. " * 50 + "</p><p>{}</p>",
    ],
    ids=["spoiler", "lists", "margins", "russian"],
)
def test_a_block_is_found_however_a_forum_shows_it(page):
    between = "</li><li>" if "<li>" in page else "<br>"
    saved = f"<html>{page.format(BLOCK.replace(chr(10), between))}</html>".encode("cp1251")
    assert found_in(saved) == [b"secret" * 50]
    assert len(all_text(saved)) < 2 * len(saved)


@pytest.mark.slow
def test_one_signature_is_not_copied_for_each_file_of_its_name():
    mail = EmailMessage()
    mail["From"] = "a@example.org"
    for name, data in [("o", b"a\n")] * 1001 + [("o.sig", BLOCK.encode())]:
        mail.add_attachment(data, "application", "octet-stream", filename=name)
    assert found_in(bytes(mail)) == [b"secret" * 50]


def test_a_page_past_the_limit_on_tags_still_gives_up_its_block():
    page = "<html>" + "<s>a</s>" * 50_001 + BLOCK.replace("\n", "&nbsp;<br>")
    assert found_in(page.encode()) == [b"secret" * 50]
