"""What a programmer imports, and the records of our rulesets as they travel in JSON."""

import inspect
from collections.abc import Iterator
from enum import Enum
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import msgspec.inspect

from pbem.rules import registry
from tools.promised import REQUIRES

PUBLIC = "kit", "api"
RULESETS = "carriers", "fleets", "table"


def kit() -> Iterator[str]:
    for package in (name for name in PUBLIC if find_spec(f"pbem.{name}")):
        module = import_module(f"pbem.{package}")
        for name in module.__all__:
            yield from _thing(f"python {package}.{name}", getattr(module, name))


def _thing(name: str, thing: Any) -> Iterator[str]:
    yield name
    if isinstance(thing, type(Enum)):
        yield from (f"{name}.{member.name} = {member.value}" for member in thing)
    elif inspect.isclass(thing):
        yield from _class(name, thing)
    elif inspect.isfunction(thing):
        yield from _signature(name, thing)


def _class(name: str, shape: type) -> Iterator[str]:
    ours = [base for base in shape.__mro__ if base.__module__.startswith("pbem.")]
    members = {m for base in ours for m in (*vars(base), *inspect.get_annotations(base))}
    for member in members:
        if not member.startswith("_") or member in ("__iter__", "__contains__"):
            yield from _thing(f"{name}.{member}", _method(shape, member))
    yield from (f"{name}{REQUIRES}{m}()" for m in getattr(shape, "__abstractmethods__", ()))
    if "__init__" in members or issubclass(shape, msgspec.Struct):
        yield from _signature(name, shape)


def _method(shape: type, member: str) -> Any:
    found = getattr(shape, member, None)
    return found if inspect.isfunction(found) else None


def _signature(name: str, function: Any) -> Iterator[str]:
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(parameters, 1):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            yield f"{name} takes any {parameter.kind.description} arguments"
            continue
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name} takes {parameter.name} in place {place}"
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            yield f"{name} takes {parameter.name} by name"
        if parameter.default is parameter.empty:
            yield f"{name}{REQUIRES}{parameter.name}"


def rulesets() -> Iterator[str]:
    """No one game shows every event or fills every part of a view, so these come from the types."""
    for rules in map(registry.ruleset, RULESETS):
        shapes = {f"event {kind}": shape for kind, shape in rules.events.items()}
        for name, shape in (shapes | {"view": rules.view_type}).items():
            yield from _fields(f"ruleset {rules.name} {name} ", msgspec.inspect.type_info(shape))


def _fields(path: str, shape: Any) -> Iterator[str]:
    yield path.rstrip()
    for field in getattr(shape, "fields", ()):
        yield from _fields(f"{path}.{field.encode_name}", field.type)
    for choice in getattr(shape, "types", ()):
        yield from _fields(path, choice)
    for part, step in ("item_type", "[]"), ("value_type", ".*"):
        if hasattr(shape, part):
            yield from _fields(path + step, getattr(shape, part))
