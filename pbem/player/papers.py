"""A player's papers in one game: all that was signed here, and the signed documents read here.

Each is a file, named for its turn, its kind and its hash, so that two commands never write one
file and a long game is never read whole.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pbem import files
from pbem.errors import Refused
from pbem.home import Home
from pbem.proof.documents import SignedDocument, parse_document
from pbem.proof.encoding import from_json
from pbem.proof.filings import OrderHeader
from pbem.proof.headers import Sheet
from pbem.proof.requests import Request
from pbem.proof.signed import Signed

if TYPE_CHECKING:
    from pbem.claims.claim import Claim

_SENT = "sent"
_LARGEST = 2 * files.MAIL_LIMIT
_NAME_LENGTH = 16


@dataclass(frozen=True)
class Sent:
    """Something signed here. Whether it was ever sent, only an answer can tell."""

    signed: Signed
    takes_back: tuple[str, ...] = ()
    """For a vote or a withdrawal: the hashes of the turn's votes that were signed before it."""
    acknowledged: tuple[str, ...] = ()
    """Those of them whose answers had been read."""

    @cached_property
    def _sheet(self) -> Sheet:
        return Sheet.parse(self.signed.text)

    @property
    def orders(self) -> OrderHeader | None:
        return OrderHeader.read(self._sheet) if "game" in self._sheet else None

    @property
    def request(self) -> Request | None:
        return Request.read(self._sheet) if "request" in self._sheet else None


class Papers:
    def __init__(self, home: Home, game: str):
        self._home, self.folder = home, home.player / game
        self._claims: dict[Path, Claim | None] = {}

    def keep_sent(self, turn: int, sent: Sent) -> None:
        votes = {"takes_back": sent.takes_back, "acknowledged": sent.acknowledged}
        self._keep(turn, _SENT, sent.signed.digest, sent.signed.record() | votes)

    def sent(self, turn: int | None = None, digest: str = "") -> list[Sent]:
        kept = []
        for path in self._paths(turn, _SENT, digest):
            with _intact(path):
                record = parse_document(files.read_bytes(path, _LARGEST))
                votes = (record.get(name, ()) for name in ("takes_back", "acknowledged"))
                hashes = (from_json(each, tuple[str, ...]) for each in votes)
                kept.append(Sent(Signed.from_record(record), *hashes))
        return [sent for sent in kept if sent.signed.digest.startswith(digest)]

    def keep(self, document: SignedDocument) -> Path:
        turn = document.fields.get("turn")
        kind = re.sub("[^a-z]", "", document.fields["kind"])[:30]  # It goes into a file's name.
        number = turn if type(turn) is int and 0 <= turn <= 99_999 else 0
        return self._keep(number, f"read.{kind}", document.digest, document.json())

    def documents(
        self, turn: int | None = None, kind: str = "*"
    ) -> Iterator[tuple[Path, SignedDocument]]:
        for path in self._paths(turn, f"read.{kind}"):
            with _intact(path):
                document = SignedDocument.verify(parse_document(files.read_bytes(path, _LARGEST)))
            yield path, document

    def claims(self, turn: int | None = None, kind: str = "*") -> list["Claim"]:
        """Those documents that are true to themselves. The others were refused when they came."""
        from pbem.claims.examining import examine  # It loads the rules, which `sign` seldom needs.

        paths = self._paths(turn, f"read.{kind}")
        if not self._claims.keys() >= set(paths):
            for path, document in self.documents(turn, kind):
                if path not in self._claims:
                    self._claims[path] = None
                    with suppress(Refused):
                        self._claims[path] = examine(document)
        return [claim for path in paths if (claim := self._claims.get(path))]

    def keep_proof(self, document: SignedDocument, block: str) -> Path:
        return self._write(f"proof-{document.digest[:_NAME_LENGTH]}.txt", block.encode())

    def _paths(self, turn: int | None, kind: str, digest: str = "") -> list[Path]:
        number = "*" if turn is None else f"{turn:05}"
        return sorted(self.folder.glob(f"{number}-{kind}-{digest[:_NAME_LENGTH]}*.json"))

    def _keep(self, turn: int, kind: str, digest: str, value: object) -> Path:
        name = f"{turn:05}-{kind}-{digest[:_NAME_LENGTH]}.json"
        return self._write(name, msgspec.json.encode(value))

    def _write(self, name: str, content: bytes) -> Path:
        if not (path := self.folder / name).exists():
            for folder in self._home.path, self._home.player, self.folder:
                files.make_private_folder(folder)
            files.write(path, content, private=True)
        return path


@contextmanager
def _intact(path: Path) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(
            f"this record is damaged ({refusal.message}) Restore it, or delete it.",
            source=str(path),
        ) from None
