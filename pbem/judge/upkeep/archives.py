"""The zip files that backups and parcels are. However large, they pass a little at a time."""

import shutil
import zlib
from collections.abc import Callable, Mapping, Set
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pbem import drafts, files
from pbem.errors import Refused, reading


def pack(file: BinaryIO, contents: Mapping[str, Path]) -> None:
    """When this returns, the disk has taken all of it."""
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in contents.items():
            with files.using(path, "read"):
                path.open("rb").close()  # Or the archive would be blamed for it.
            archive.write(path, name)
    files.save(file)


def unpack(source: Path, what: str, folder: Path, check: Callable[[Set[str]], None]) -> list[str]:
    """Returns the names of its files. `check` refuses any that should not be written."""
    with reading(source), files.using(source, "read"):
        if source.name.endswith(drafts.SUFFIX):  # Its game may never have stopped in the old home.
            raise Refused(f"pbem was interrupted as it wrote this {what}. Make it again.")
        try:
            with ZipFile(files.as_typed(source)) as archive:
                members = {m.filename: m for m in archive.infolist() if not m.is_dir()}
                check(members.keys())
                _check_size(list(members.values()), folder)
                for name, member in members.items():
                    with archive.open(member) as packed:
                        files.write_from(packed, folder / name, private=True)
        except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            raise Refused(f"it is not a whole {what}. Try another copy.") from None
    return list(members)


def _check_size(members: list[ZipInfo], folder: Path) -> None:
    """Python unpacks no more than a member claims, and only these two methods a piece at a time."""
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise Refused("another program has packed it again. Give the file that pbem made.")
    size, free = sum(member.file_size for member in members), shutil.disk_usage(folder).free
    if size > free:
        raise Refused(
            f"it unpacks to {size / files.MEGABYTE:,.1f} MB, and the home's disk has "
            f"{free / files.MEGABYTE:,.1f} MB free. Make room, and try again."
        )
