"""The envelope: a signed text padded, encrypted with age and armoured, safe to post anywhere."""

from collections.abc import Iterable

import pyrage

from pbem.errors import Refused
from pbem.proof.armour import armour
from pbem.proof.keys import PrivateKey, PublicKey

LABEL = "PBEM MESSAGE"
_SMALLEST = 2048


def enclose(plain: bytes, readers: Iterable[PublicKey]) -> str:
    # age does not hide length, and length would tell a long turn from a quiet one.
    size = max(_SMALLEST, 1 << (len(plain) - 1).bit_length())
    recipients = [pyrage.ssh.Recipient.from_str(key.line) for key in dict.fromkeys(readers)]
    return armour(LABEL, pyrage.encrypt(plain.ljust(size, b"\n"), recipients))


def disclose(encrypted: bytes, key: PrivateKey) -> bytes:
    """What an envelope holds, with its padding."""
    identity = pyrage.ssh.Identity.from_buffer(key.openssh().encode())
    try:
        plain: bytes = pyrage.decrypt(encrypted, [identity])
    except (pyrage.DecryptError, OSError) as error:
        if "No matching keys" in str(error):
            raise Refused(
                "the envelope is not addressed to this key. It is for another referee or player."
            ) from None
        raise Refused("the envelope is damaged. Copy the block again, whole.") from None
    return plain
