"""A trial as a story, told by an onlooker who sees every secret."""

from pbem.proof.encoding import to_json
from pbem.reports.documents import TrialStory
from pbem.rules.results import logged
from pbem.rules.runner import Emitted
from pbem.rules.trial import Tried


def story(tried: Tried) -> TrialStory:
    trial, record = tried.trial, tried.proceedings
    events = [step for step in (record.steps if record else ()) if isinstance(step, Emitted)]
    outcomes = record.outcomes if record else {}
    return TrialStory(
        name=trial.name,
        rules=trial.rules.name,
        orders={seat: sorted(told, key=lambda o: o.line) for seat, told in outcomes.items()},
        events=tuple({**logged(e.event).flat(), "secret": e.to is not None} for e in events),
        veiled=tuple(record.veiled) if record else (),
        view=to_json(trial.state) if record else None,
        briefing=trial.rules.briefing(trial.rules.view(trial.state, None)) if record else None,
        expectations=len(trial.expect),
        failures=tuple(tried.failures),
    )
