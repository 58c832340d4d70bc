"""Key files on disk."""

import os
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
    pair = {path: key.openssh(passphrase), public_path(path): key.public.line + "\n"}
    if not files.create_all(pair, private=True):
        taken = path if os.path.lexists(path) else public_path(path)
        raise Refused(
            "it already exists, and is left alone. Choose another name.", source=str(taken)
        )
    return key


def load_key(path: Path, passphrase: Callable[[], str]) -> PrivateKey:
    with reading(path):
        return PrivateKey.parse(files.read_text(path), passphrase)
