"""The envelope: a signed text padded, encrypted with age and armoured, safe to post anywhere."""

from collections.abc import Iterable

import pyrage

from pbem.errors import Refused
from pbem.proof.armour import armour
from pbem.proof.keys import PrivateKey, PublicKey

LABEL = "PBEM MESSAGE"
_SMALLEST = 2048


class NotForThisKey(Refused):
    pass


def padded_size(length: int) -> int:
    """age does not hide length, and length would tell a long turn from a quiet one."""
    return max(_SMALLEST, 1 << (length - 1).bit_length())


def encrypt(plain: bytes, readers: Iterable[PublicKey]) -> bytes:
    recipients = [pyrage.ssh.Recipient.from_str(key.line) for key in dict.fromkeys(readers)]
    encrypted: bytes = pyrage.encrypt(plain, recipients)
    return encrypted


def enclose(plain: bytes, readers: Iterable[PublicKey]) -> str:
    return armour(LABEL, encrypt(plain.ljust(padded_size(len(plain)), b"\n"), readers))


def disclose(encrypted: bytes, key: PrivateKey) -> bytes:
    """What an envelope holds, with its padding."""
    identity = pyrage.ssh.Identity.from_buffer(key.openssh().encode())
    try:
        plain: bytes = pyrage.decrypt(encrypted, [identity])
    except (pyrage.DecryptError, OSError) as error:
        if "No matching keys" in str(error):
            raise NotForThisKey(
                "the envelope is not addressed to this key. It is for another referee or player."
            ) from None
        raise Refused("the envelope is damaged. Copy the block again, whole.") from None
    return plain
