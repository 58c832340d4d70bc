"""The rulesets that this installation knows, each imported only when a game asks for it."""

from collections.abc import Callable
from functools import cache

from pbem.errors import Refused
from pbem.rules.contract import AnyRuleset
from pbem.text import did_you_mean, listed, quoted

DEFAULT = "carriers"


def _carriers() -> AnyRuleset:
    from pbem.rules.carriers.ruleset import Carriers

    return Carriers()


_RULESETS: dict[str, Callable[[], AnyRuleset]] = {"carriers": _carriers}


def names() -> list[str]:
    return sorted(_RULESETS)


@cache
def ruleset(name: str) -> AnyRuleset:
    if name not in _RULESETS:
        hint = did_you_mean(name, names()) or f" This pbem has {listed(names())}."
        raise Refused(f"no ruleset is called {quoted(name)}.{hint}")
    return _RULESETS[name]()
