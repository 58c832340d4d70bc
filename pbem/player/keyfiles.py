"""Key files on disk."""

from collections.abc import Callable
from pathlib import Path

from pbem import files
from pbem.errors import Refused, reading
from pbem.proof.keys import PrivateKey


def public_path(path: Path) -> Path:
    return Path(f"{path}.pub")


def make_key(path: Path, passphrase: str = "") -> PrivateKey:
    """Write `FILE` and `FILE.pub`. An existing key is never replaced: it may hold a seat."""
    key = PrivateKey.generate()
    with files.using(path, "write"):
        taken = public_path(path) if public_path(path).exists() and not path.exists() else path
    if taken != path or not files.create(path, key.openssh(passphrase), private=True):
        raise Refused(
            "it already exists, and is left alone. Choose another name.", source=str(taken)
        )
    files.create(public_path(path), key.public.line + "\n", private=True)
    return key


def load_key(path: Path, passphrase: Callable[[], str]) -> PrivateKey:
    with reading(path):
        return PrivateKey.parse(files.read_text(path), passphrase)
