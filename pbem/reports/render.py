"""Documents as text, through templates that a referee may override, or as JSON."""

import json
import traceback
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from pbem import files
from pbem.errors import PbemError, Refused
from pbem.proof import evidence
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.encoding import Json, to_json
from pbem.reports import layout
from pbem.reports.documents import Document, Report
from pbem.rules import registry
from pbem.text import listed, plural

SUFFIX = ".txt.j2"


def template_names() -> list[str]:
    folder = files.shipped("templates")
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.j2"))


class _Loader(BaseLoader):
    """Looks in each folder in turn, and reads a template however an editor saved it."""

    def __init__(self, folders: list[Path]):
        self.folders = folders

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        rules, _, part = template.partition("/")
        paths = [folder / template for folder in self.folders]
        if part and not any(map(Path.is_file, paths)) and rules in registry.names():
            own = registry.ruleset(rules).templates
            paths = [*([own / part] if own else []), *(f / "plain" / part for f in self.folders)]
        for path in paths:
            if ".." not in Path(template).parts and not Path(template).anchor and path.is_file():
                return files.read_text(path), str(path), None
        raise TemplateNotFound(template)


def _environment(*overrides: Path) -> Environment:
    jinja = ImmutableSandboxedEnvironment(
        loader=_Loader([*overrides, files.shipped("templates")]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.filters |= {
        "para": layout.paragraph,
        "quoted": layout.quotation,
        "listed": listed,
        "plural": plural,
        "money": "{:,}".format,
        "log_size": lambda note: Checkpoint.parse(note).size,
        "checkpoint_block": evidence.checkpoint_block,
        "openings_block": evidence.openings_block,
        "receipt_block": evidence.receipt_block,
    }
    return jinja


_shipped_environment = cache(_environment)


class Printer:
    """Renders documents. Templates in `overrides` take the place of the shipped ones."""

    def __init__(self, overrides: Path | None = None):
        self._overrides = overrides if overrides and overrides.is_dir() else None
        self._jinja = _environment(self._overrides) if self._overrides else _shipped_environment()

    def text(self, document: Document) -> str:
        return self.text_of(self.fields(document))

    def text_of(self, fields: Json) -> str:
        return self._render(fields["kind"], fields)

    def json(self, document: Document) -> str:
        return as_json(self.fields(document))

    def form(self, report: Report) -> str:
        return self._render("form", to_json(report))

    def fields(self, document: Document) -> Json:
        fields: Json = {"kind": document.kind, **to_json(document)}
        if isinstance(document, Report):
            fields["form"] = self.form(document) if document.seat and document.next else None
        return fields

    def _render(self, name: str, fields: Json) -> str:
        try:
            return layout.fit(self._jinja.get_template(name + SUFFIX).render(fields))
        except PbemError:
            raise
        except Exception as error:
            if where := self._overridden_line(error):
                raise Refused(
                    f"this template fails: {error}. Mend it, or delete it to use pbem's own.",
                    source=where[0],
                    line=where[1],
                ) from None
            raise

    def _overridden_line(self, error: Exception) -> tuple[str, int | None] | None:
        """Where a referee's template is to blame, if one could be."""
        if not self._overrides:
            return None
        if isinstance(error, TemplateSyntaxError) and error.filename:
            return error.filename, error.lineno
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if Path(frame.filename).is_relative_to(self._overrides):
                return frame.filename, frame.lineno
        return str(self._overrides), None


def as_json(value: Any) -> str:
    # Escaping all but ASCII keeps players' words from steering a terminal.
    return json.dumps(value, indent=1) + "\n"
