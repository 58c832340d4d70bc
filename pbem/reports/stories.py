"""A trial or a preview, told by an onlooker who sees every secret."""

from typing import Any

from msgspec.structs import replace

from pbem.kit.contract import AnyRuleset
from pbem.kit.proceedings import Emitted, Proceedings
from pbem.proof.encoding import to_json
from pbem.reports.documents import Story
from pbem.rules.results import logged
from pbem.rules.trial import Tried
from pbem.text import plural


def story_of_turn(
    title: str, subtitle: str, rules: AnyRuleset, state: Any, record: Proceedings
) -> Story:
    events = (step for step in record.steps if isinstance(step, Emitted))
    return Story(
        title=title,
        subtitle=subtitle,
        rules=rules.name,
        orders={seat: sorted(told, key=lambda o: o.line) for seat, told in record.outcomes.items()},
        events=tuple({**logged(e.event).flat(), "secret": e.to is not None} for e in events),
        veiled=tuple(record.veiled),
        view=to_json(state),
        briefing=rules.briefing(rules.view(state, None)),
    )


def story(tried: Tried) -> Story:
    trial, record = tried.trial, tried.proceedings
    title, met = f"TRIAL: {trial.name}", f"Passed: {plural(len(trial.expect), 'expectation')} met"
    subtitle = "FAILED" if tried.failures else met if trial.expect else "Played"
    told = Story(title, subtitle, trial.rules.name)
    if record:
        told = story_of_turn(title, subtitle, trial.rules, trial.state, record)
    return replace(told, failures=tuple(tried.failures))
