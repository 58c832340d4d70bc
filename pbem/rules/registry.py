"""The installed rulesets: entry points in the group `pbem.rulesets`, loaded only when asked for."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from pbem.errors import Refused
from pbem.rules.contract import AnyRuleset, Ruleset
from pbem.text import did_you_mean, listed, quoted

DEFAULT = "carriers"


@cache
def _installed() -> dict[str, EntryPoint]:
    points = entry_points(group="pbem.rulesets")
    # pbem's own come last, so that no other package can take their names.
    return {
        point.name: point for point in sorted(points, key=lambda p: p.module.startswith("pbem."))
    }


def names() -> list[str]:
    return sorted(_installed())


@cache
def ruleset(name: str) -> AnyRuleset:
    if name not in _installed():
        hint = did_you_mean(name, names()) or f" This pbem has {listed(names())}."
        raise Refused(f"no ruleset is called {quoted(name)}.{hint}")
    point = _installed()[name]
    try:
        rules = point.load()()
    except Exception as error:  # Another package's code can fail in any way.
        raise Refused(f"the ruleset {name} ({point.value}) cannot be loaded: {error!r}.") from None
    if not (isinstance(rules, Ruleset) and rules.name == name):
        raise Refused(f"{point.value} is not a Ruleset whose name is {name}.")
    return rules
