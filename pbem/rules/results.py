"""A turn's results as the log holds them: public steps in order, and secrets in seals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import merge
from typing import Any

from pbem.kit.contract import AnyEvent, AnyRuleset, Outcome
from pbem.kit.proceedings import Emitted, Proceedings, Sealing, Unsealing
from pbem.proof.encoding import Json, from_json, to_json
from pbem.proof.entries import Event, Game, Roll
from pbem.tables import Table

REFEREE_LABEL = "referee"


def seat_label(seat: str) -> str:
    return f"seat/{seat}"


def is_runner_label(label: str) -> bool:
    """Whether a seal is one that every turn has, and not a ruleset's own."""
    return label == REFEREE_LABEL or label.startswith(seat_label(""))


@dataclass(frozen=True)
class SecretEvent:
    after: int
    """How many of the turn's public events came first. It says nothing of others' secrets."""
    event: Json


@dataclass(frozen=True)
class SeatSecrets:
    events: list[SecretEvent]
    orders: list[Outcome]


@dataclass(frozen=True)
class RefereeSecrets:
    """Every secret event, whoever may see it, because only here is their order kept."""

    events: list[SecretEvent]
    rolls: list[Roll]


def logged(fact: AnyEvent) -> Event:
    """A `sparse` field is left out while empty, so an event can grow and old logs still replay."""
    fields = to_json(fact)
    for name in getattr(fact, "sparse", ()):
        if not fields[name]:
            del fields[name]
    return Event(fact.kind, fields)


def results(
    turn: Proceedings, seats: Sequence[str]
) -> Iterator[Roll | Event | Sealing | Unsealing]:
    """What to log, in order. Each seat and the referee get a seal even when it holds nothing."""
    public = 0
    secrets: list[tuple[tuple[str, ...], SecretEvent]] = []
    for step in turn.steps:
        if not isinstance(step, Emitted):
            yield step
        elif step.to is None:
            public += 1
            yield logged(step.event)
        else:
            secrets.append((step.to, SecretEvent(public, logged(step.event).flat())))
    for seat in sorted(seats):
        own = [secret for audience, secret in secrets if seat in audience]
        value = to_json(SeatSecrets(own, turn.outcomes.get(seat, [])))
        yield Sealing(seat_label(seat), value, (seat,))
    everything = RefereeSecrets([secret for _, secret in secrets], turn.veiled)
    yield Sealing(REFEREE_LABEL, to_json(everything), ())


def without_words(label: str, value: Any) -> Any:
    """A seal's value with its explanations blanked, as a replay compares it."""
    if not label.startswith(seat_label("")):
        return value
    secrets = from_json(value, SeatSecrets)
    orders = [replace(outcome, words="", contingent=False) for outcome in secrets.orders]
    return {**value, "orders": to_json(orders)}


def interleave(public: Sequence[Event], secret: Sequence[SecretEvent]) -> list[tuple[Event, bool]]:
    """A turn's events in the order they happened, each with whether it is secret."""
    hidden = ((item.after, Event.from_flat(item.event), True) for item in secret)
    shown = ((place, event, False) for place, event in enumerate(public))
    return [item[1:] for item in merge(hidden, shown, key=lambda item: item[0])]


def reapply(rules: AnyRuleset, state: Any, public: Sequence[Event], referee_seal: Any) -> None:
    """Bring `state` through a logged turn from its outcomes alone, whatever rules decided them."""
    for event, _ in interleave(public, from_json(referee_seal, RefereeSecrets).events):
        rules.apply(state, rules.fact(event))


def first_state(rules: AnyRuleset, game: Game, position: Json | None) -> Any:
    """The state before turn 1. `position` is the value of entry 0's position seal."""
    start = None if position is None else Table(position, "position")
    return rules.setup(game.options, game.seats, start)
