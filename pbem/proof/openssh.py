"""OpenSSH private key files. Only those who sign import this, and so `cryptography`."""

from collections.abc import Callable

from cryptography.exceptions import InvalidTag, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from pbem.errors import Refused

_WRONG_KIND = "this is not an Ed25519 key. Make one with `pbem key new FILE`."
_RELOCK = (
    "the key is locked with a cipher that pbem cannot open. Lock it again with "
    "`ssh-keygen -p -Z aes256-ctr -f FILE`: it stays the same key."
)


def read(pem: str, passphrase: Callable[[], str] | None) -> bytes:
    """The key's seed."""
    try:
        try:
            key = serialization.load_ssh_private_key(pem.encode(), None)
        except TypeError:
            key = _unlock(pem.encode(), passphrase)
    except UnsupportedAlgorithm as error:
        raise Refused(_RELOCK if "cipher" in str(error) else _WRONG_KIND) from None
    except ValueError as error:
        raise Refused(f"the key cannot be read ({error}). Restore it from a copy.") from None
    if not isinstance(key, Ed25519PrivateKey):
        raise Refused(_WRONG_KIND)
    return key.private_bytes_raw()


def _unlock(pem: bytes, passphrase: Callable[[], str] | None) -> serialization.SSHPrivateKeyTypes:
    if passphrase is None:
        raise Refused("this key has a passphrase. Remove it with `ssh-keygen -p`.")
    try:
        return serialization.load_ssh_private_key(pem, passphrase().encode())
    except (InvalidTag, TypeError, ValueError):
        raise Refused("the passphrase is wrong. Try again.") from None


def write(seed: bytes, passphrase: str) -> str:
    lock = (
        serialization.BestAvailableEncryption(passphrase.encode())
        if passphrase
        else serialization.NoEncryption()
    )
    key = Ed25519PrivateKey.from_private_bytes(seed)
    pem = key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH, lock)
    return pem.decode()
