from email.message import EmailMessage

import pytest

from pbem.errors import Refused
from pbem.mail.messages import find_messages
from pbem.proof.armour import armour
from pbem.proof.keys import PrivateKey
from pbem.proof.signed import Signed

BLOCK = armour("PBEM MESSAGE", b"secret" * 50)
TEXT = "game: x\n\nvote détente\n"
PLAIN = Signed.make(TEXT, PrivateKey(bytes(32))).plain()


def mail(body="See attached.", **how):
    message = EmailMessage()
    message["From"], message["Subject"] = "usa@example.org", "orders"
    message.set_content(body, **how)
    return message


@pytest.mark.parametrize("cte", ["quoted-printable", "base64", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_both_forms_are_found_in_a_mail_body(cte, charset):
    [found] = find_messages(bytes(mail(f"Grüße\n{BLOCK}", cte=cte, charset=charset)))
    assert found.data() == b"secret" * 50
    [found] = find_messages(bytes(mail(f"Grüße\n\n{PLAIN.decode()}", cte=cte, charset=charset)))
    assert Signed.parse(found.data()).text == TEXT


def test_an_attached_file_is_paired_with_its_attached_signature():
    message = mail()
    for name, data in ("o.txt.sig", PLAIN.removeprefix(TEXT.encode())), ("o.txt", TEXT.encode()):
        message.add_attachment(data, "application", "octet-stream", filename=name)
    message.add_attachment(b"\x89PNG\0\0\1\2\3\4\5\6\7", "image", "png", filename="map.png")
    [found] = find_messages(bytes(message))
    assert Signed.parse(found.data()).text == TEXT


def test_a_block_that_comes_twice_counts_once():
    message = mail(BLOCK)
    message.add_alternative(f"<pre>{BLOCK}</pre>", subtype="html")
    assert len(find_messages(bytes(message))) == 1


def test_a_flood_of_blocks_is_refused():
    with pytest.raises(Refused, match="limit of 500"):
        find_messages(BLOCK.encode() * 501)
