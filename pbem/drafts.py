"""A file is written as a draft beside its place, and renamed once all of it is on the disk.

A killed pbem leaves its draft in plain sight, and the next to write or remove that file clears it.
"""

import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

SUFFIX = ".pbem-draft"
_LONGEST_NAME = 255  # Bytes.


@contextmanager
def drafting(target: Path, mode: int) -> Iterator[BinaryIO]:
    """One pbem at a time has a file's draft. Unless it is placed, it goes when the block ends."""
    draft = _claim(target, mode)
    try:
        yield draft
    finally:
        if sys.platform != "win32" and _has_its_name(draft):
            Path(draft.name).unlink()  # While it is locked, or it might be the next pbem's.
        with suppress(OSError):  # What a full disk would not take is still in its buffer.
            draft.close()
        if sys.platform == "win32":
            with suppress(OSError):
                clear(target)


def place(draft: BinaryIO, target: Path) -> None:
    if sys.platform == "win32":
        draft.close()  # Windows will not rename an open file.
    Path(draft.name).replace(target)
    sync_folder(target.parent)


def clear(target: Path) -> None:
    """Remove any draft of this file that a killed pbem left. One at work is waited for."""
    path = _beside(target)
    with suppress(FileNotFoundError):
        if sys.platform == "win32" or path.is_symlink():
            path.unlink()  # Windows refuses while the draft's writer has it open.
            return
        with path.open("r+b") as file:
            if _lock(file):
                path.unlink()


def make_folder(path: Path, mode: int = 0o777) -> None:
    new = [folder for folder in (path, *path.absolute().parents) if not folder.exists()]
    path.mkdir(mode, parents=True, exist_ok=True)
    for folder in new:
        sync_folder(folder.parent)


def sync_folder(path: Path) -> None:
    """A new name is not safe from a power cut until its folder is."""
    with suppress(OSError):  # Windows, and some network disks, have no way to ask.
        handle = os.open(path, os.O_RDONLY)
        try:
            sync(handle)
        finally:
            os.close(handle)


def _beside(target: Path) -> Path:
    name = os.fsencode(target.name)
    fits = len(name) + len(SUFFIX) <= _LONGEST_NAME
    return target.with_name((target.name if fits else f"{zlib.crc32(name):08x}") + SUFFIX)


def _claim(target: Path, mode: int) -> BinaryIO:
    """Always a new file, so that nobody else can have it open, or have set who may read it."""
    path = _beside(target)
    while True:
        try:
            draft = open(path, "xb", opener=partial(os.open, mode=0o600))  # noqa: SIM115
        except FileExistsError:
            clear(target)
            continue
        if _lock(draft):
            with suppress(OSError):  # A memory stick has no permissions.
                path.chmod(mode)
            return draft
        draft.close()


def _lock(draft: BinaryIO) -> bool:
    """Returns False if the draft was placed or cleared in the meantime."""
    if sys.platform != "win32":
        with suppress(OSError):  # Some network disks have no locks.
            fcntl.flock(draft, fcntl.LOCK_EX)
    return _has_its_name(draft)


def _has_its_name(draft: BinaryIO) -> bool:
    try:
        return os.path.samestat(Path(draft.name).stat(), os.fstat(draft.fileno()))
    except FileNotFoundError:
        return False


def sync(handle: int) -> None:
    if sys.platform == "darwin":  # Its fsync leaves the data in the drive's own cache.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    os.fsync(handle)
