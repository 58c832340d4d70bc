"""What the library is given to read, and what it gives back to show."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path

from pbem import files
from pbem.errors import reading
from pbem.proof.encoding import Json
from pbem.reports import documents
from pbem.reports.render import Printer
from pbem.text import AS_SAVED, UNICODE, decode


def as_parsed(fields: Json) -> Json:
    """As a program would read them from the command's JSON, with lists in place of tuples."""
    parsed: Json = json.loads(json.dumps(fields))
    return parsed


class Document:
    """Something that pbem tells people, as its command would print it."""

    def __init__(self, record: documents.Document, templates: Path | None = None):
        self._record, self._templates = record, templates

    @property
    def kind(self) -> str:
        return self._record.kind

    @cached_property
    def json(self) -> Json:
        return as_parsed(self._printer.fields(self._record))

    @cached_property
    def text(self) -> str:
        return self._printer.text(self._record)

    @cached_property
    def _printer(self) -> Printer:
        return Printer(self._templates)

    def __str__(self) -> str:
        return self.text


AnyPath = str | Path
Given = str | bytes | Path | Document
"""Something to read: its text or bytes, or the `Path` of its file."""


def naming(given: object) -> AbstractContextManager[None]:
    """If it is a file, refusals in the block name it."""
    return reading(given) if isinstance(given, Path) else nullcontext()


@contextmanager
def bytes_of(given: Given, limit: int = files.MAIL_LIMIT) -> Iterator[bytes]:
    with naming(given):
        if isinstance(given, Path):
            yield files.read_bytes(given, limit)
        else:
            yield files.within(given if isinstance(given, bytes) else str(given).encode(), limit)


@contextmanager
def text_of(given: Given, limit: int = files.TEXT_LIMIT) -> Iterator[str]:
    with bytes_of(given, limit) as data:
        yield decode(data, AS_SAVED if isinstance(given, bytes | Path) else UNICODE)


def fuller(given: Given | Json) -> Given:
    """A document's JSON says more than its text."""
    fields = given.json if isinstance(given, Document) else given
    return json.dumps(fields) if isinstance(fields, dict) else fields
