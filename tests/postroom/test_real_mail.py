"""Other people's real mail. It is parsed, and answers go into a folder: nothing is sent."""

import email
import html
import struct
from base64 import encodebytes

import pytest

from tests.postroom.mailroom import REFEREE, mail_from


def with_block(raw, block):
    """The mail with the block typed at the top of its first text, in that text's own encoding."""
    mail = email.message_from_bytes(raw)
    part = next((p for p in mail.walk() if p.get_content_maintype() == "text"), None)
    part = part or next(p for p in mail.walk() if not p.is_multipart())
    if part.get_content_subtype() == "html":
        block = html.escape(block).replace("\n", "<br>")
    body = b"" if part.get_content_maintype() != "text" else part.get_payload(decode=True)
    del part["Content-Transfer-Encoding"]
    part["Content-Transfer-Encoding"] = "base64"
    part.set_payload(encodebytes(block.encode() + body).decode())
    return mail.as_bytes()


def inside_winmail(box, block):
    """A real winmail.dat with the block as one more attachment."""
    for name, data in (0x9002, bytes(14)), (0x800F, block.encode()):
        box += (
            struct.pack("<BHHI", 2, name, 6, len(data))
            + data
            + struct.pack("<H", sum(data) % 65536)
        )
    mail = mail_from("someone@example.org", "")
    mail.add_attachment(box, "application", "ms-tnef", filename="winmail.dat")
    return mail


@pytest.mark.slow
def test_a_block_is_taken_from_every_person_written_mail(room, vectors):
    folder = vectors / "emails"
    mails = [p for p in folder.rglob("*.eml") if "sisimai" not in p.parts and "422" not in p.name]
    pages, boxes = list(folder.rglob("*.html")), list(folder.rglob("*.tnef"))
    assert (len(mails), len(pages), len(boxes)) == (26, 9, 2)
    form = room.header("usa")
    for path in *mails, *pages, *boxes:
        block = room.sign_text("usa", form)
        if path in boxes:
            room.deliver(inside_winmail(path.read_bytes(), block))
        elif path in pages:
            head = b"From: someone@example.org\nContent-Type: text/html; charset=utf-8\n\n"
            room.deliver(with_block(head + path.read_bytes(), block))
        else:
            room.deliver(with_block(path.read_bytes(), block))
    letters = room.tick()
    assert [entry["data"]["revision"] for entry in room.log()[4:]] == list(range(1, 38))
    assert {(letter.to, letter.subject[:9]) for letter in letters} == {
        ("usa@example.org", "[cape] OK")
    }


def test_out_of_office_replies_get_no_answer_and_bounces_reach_the_referee(room, vectors):
    for path in (vectors / "emails/sisimai").glob("*.eml"):
        room.deliver(path.read_bytes())
    letters = room.tick()
    assert [(letter.to, letter.subject) for letter in letters] == [
        (REFEREE, "[pbem] A letter has bounced")
    ] * 6
