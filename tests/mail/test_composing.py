import email
import email.policy
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbem.mail.addresses import BadAddress
from pbem.mail.composing import compose

INJECTED = "=?utf-8?q?x=0D=0ABcc=3A_victim=40example=2Eorg=0D=0A=0D=0ABuy_now?="
USUAL = {
    "sender": "judge@example.org",
    "recipient": "usa@example.org",
    "subject": "OK",
    "body": "Filed.\n",
    "name": "1",
    "date": datetime(2027, 3, 1, tzinfo=UTC),
}


def written(**changes):
    return compose(**USUAL | changes)


def parsed(mail):
    return email.message_from_bytes(mail.data, policy=email.policy.default)


def test_an_id_with_an_encoded_line_break_is_left_out_of_the_thread():
    mail = written(thread=["<first@example.org>", f"<{INJECTED}@example.org>"])
    assert parsed(mail)["References"] == "<first@example.org>"
    assert b"victim" not in mail.data


@pytest.mark.parametrize(
    "address",
    [
        "=?utf-8?q?x=0D=0ABcc=3Av=40example=2Eorg?=@example.org",
        "a.=?utf-8?q?b?=@example.org",
        "a@example.org\r\nBcc: b@example.org",
        "a@example..org",
        "a@.",
        "a@" + "ü" * 70 + ".org",
        "",
    ],
)
def test_an_address_that_could_be_misread_is_refused(address):
    with pytest.raises(BadAddress):
        written(recipient=address)


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("a@example.org.", "a@example.org"),
        ("a@Bücher.example", "a@xn--bcher-kva.example"),
        ("a@straße.example", "a@xn--strae-oqa.example"),
        ("a..b.@example.org", '"a..b."@example.org'),
        ("SRS0=ab=c=example.org=me+x@example.org",) * 2,
        ("jörg@example.org",) * 2,
    ],
)
def test_an_address_goes_as_servers_need_it(given, sent):
    mail = written(recipient=given, sender=given)
    assert (mail.sender, mail.recipient) == (sent, sent)
    assert mail.data.startswith(f"From: {sent}\r\nTo: {sent}\r\n".encode())
    assert f"Message-ID: <1@{sent.split('@')[1]}>".encode() in mail.data


def test_long_ids_stay_as_they_are():
    long, domain = f"<{'A' * 150}@mail.example.org>", f"{'d' * 60}.example.org"
    mail = written(sender=f"j@{domain}", thread=[long] * 9, html="<p>", pictures={"m.png": b"x"})
    assert f"In-Reply-To: {long}\r\n".encode() in mail.data
    assert f"Content-ID: <m.png.1@{domain}>\r\n".encode() in mail.data
    assert parsed(mail)["References"].split() == [long] * 9
    assert max(map(len, mail.data.splitlines())) < 998


HOSTILE = st.lists(
    st.sampled_from(
        [INJECTED, "\r\n", "\n", "\r", "\x85", "\u2028", "Bcc: a@b", "é" * 40, *"=?<> a"]
    )
).map("".join)


@given(HOSTILE, HOSTILE)
def test_no_subject_or_id_adds_a_header_or_changes_the_body(subject, inside):
    mail = parsed(written(subject=subject, thread=["<a@b>", f"<{inside}>"]))
    assert mail.keys() == parsed(written(thread=["<a@b>"])).keys()
    assert mail.get_content() == "Filed.\r\n"
