"""The installed rulesets: entry points in the group `pbem.rulesets`, loaded only when asked for."""

from functools import cache
from pkgutil import resolve_name

from pbem.errors import Refused
from pbem.kit.contract import AnyRuleset, Ruleset
from pbem.text import did_you_mean, listed, quoted

DEFAULT = "carriers"
_OWN = {
    "carriers": "pbem.rules.carriers.ruleset:Carriers",
    "fleets": "pbem.rules.fleets.ruleset:Fleets",
    "table": "pbem.rules.table.ruleset:TableRules",
}
"""No other package can take these names, and finding them needs no search of every package."""


@cache
def _installed() -> dict[str, str]:
    from importlib.metadata import entry_points

    points = entry_points(group="pbem.rulesets")
    return {point.name: f"{point.module}:{point.attr or ''}" for point in points} | _OWN


def names() -> list[str]:
    return sorted(_installed())


def has(name: str) -> bool:
    return name in _OWN or name in _installed()


@cache
def ruleset(name: str) -> AnyRuleset:
    if not has(name):
        hint = did_you_mean(name, names()) or f" This pbem has {listed(names())}."
        raise Refused(f"no ruleset is called {quoted(name)}.{hint}")
    where = _OWN.get(name) or _installed()[name]
    try:
        rules = resolve_name(where)()
    except Exception as error:  # Another package's code can fail in any way.
        raise Refused(f"the ruleset {name} ({where}) cannot be loaded: {error!r}.") from None
    if not (isinstance(rules, Ruleset) and rules.name == name):
        raise Refused(f"{where} is not a Ruleset whose name is {name}.")
    return rules
