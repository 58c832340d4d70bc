"""Trials: a position, orders and given dice, played out and held against expectations."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pbem.errors import Refused
from pbem.kit.attached import Opener, attach
from pbem.kit.contract import AnyRuleset
from pbem.kit.paths import follow
from pbem.kit.proceedings import Proceedings
from pbem.proof.encoding import Json
from pbem.proof.entries import Roll
from pbem.proof.headers import Sheet
from pbem.rules import registry
from pbem.rules.runner import play_turn
from pbem.tables import Table, toml
from pbem.text import plural, quoted


@dataclass
class Trial:
    name: str
    rules: AnyRuleset
    seats: tuple[str, ...]
    state: Any
    orders: dict[str, tuple[tuple[int, str], ...]]
    dice: list[int]
    expect: Json


@dataclass
class Tried:
    """A trial played. If its dice ran out there are no proceedings and no position."""

    trial: Trial
    proceedings: Proceedings | None = None
    position: Json | None = None
    failures: list[str] = field(default_factory=list)


def read_trials(
    text: str, rules: AnyRuleset | None = None, opener: Opener | None = None
) -> list[Trial]:
    with toml(text) as file:
        file.only(("rules", "trial"))
        rules = rules or registry.ruleset(file.choice("rules", registry.names()))
        if not isinstance(file.values.get("trial"), list) or not file.items("trial"):
            raise Refused("it holds no trial. Begin each with the line [[trial]].")
        return [
            _read_trial(rules, Table(values, f"trial[{place}]"), opener)
            for place, values in enumerate(file.items("trial"), 1)
        ]


def _read_trial(rules: AnyRuleset, table: Table, opener: Opener | None) -> Trial:
    table.only(("name", "options", "position", "seats", "orders", "dice", "expect"))
    position = table.table("position") if "position" in table else None
    seats = tuple(map(str, table.items("seats")))
    seats = seats or (rules.usual_seats if position is None else rules.seats_in(position))
    options = rules.options(attach(table.table("options"), rules.option_files, opener))
    state = rules.setup(options, seats, position)
    orders = table.table("orders").only(seats)
    dice = table.items("dice")
    if any(type(face) is not int or face < 1 for face in dice):
        table.refuse("dice", "expected a list of faces, such as [3, 6].")
    return Trial(
        name=table.text("name", table.path[0]),
        rules=rules,
        seats=seats,
        state=state,
        orders={seat: Sheet.parse(orders.text(seat)).orders for seat in orders},
        dice=dice,
        expect=table.table("expect").values,
    )


class _WrongDice(Exception):
    pass


def play_trial(trial: Trial) -> Tried:
    left = list(trial.dice)

    def given(roll: Roll, dice: int, veiled: bool) -> tuple[int, ...]:
        faces, left[:dice] = tuple(left[:dice]), []
        if len(faces) < dice:
            raise _WrongDice(
                f"too few dice: {len(trial.dice)} given, and {quoted(roll.purpose, 120)} "
                f"needs {dice - len(faces)} more."
            )
        if max(faces) > roll.sides:
            raise _WrongDice(
                f"a d{roll.sides} cannot show {max(faces)}: {quoted(roll.purpose, 120)}."
            )
        return faces

    try:
        proceedings = play_turn(trial.rules, trial.state, 1, trial.orders, given)
    except _WrongDice as fault:
        return Tried(trial, failures=[str(fault)])
    position = trial.rules.position(trial.state)
    failures = list(_unmet(trial.expect, position))
    if left:
        failures.append(f"too many dice: {plural(len(left), 'face')} left over, {left}.")
    return Tried(trial, proceedings, position, failures)


def _unmet(expect: Json, position: Json) -> Iterator[str]:
    for path, expected in expect.items():
        found = follow(position, path)
        if not _same(expected, found):
            yield f"{path}: expected {_shown(expected)}, got {_shown(found)}."


def _shown(value: Any) -> str:
    return "nothing" if value is None else json.dumps(value, ensure_ascii=False, default=str)


def _same(expected: Any, found: Any) -> bool:
    if expected is None or found is None:
        left = found if expected is None else expected
        return (
            all(_same(item, None) for item in left.values()) if isinstance(left, dict) else not left
        )
    if isinstance(expected, dict) and isinstance(found, dict):
        return all(_same(expected.get(key), found.get(key)) for key in {*expected, *found})
    if isinstance(expected, list) and isinstance(found, list):
        # A list of rows, such as companies, has no order of its own.
        rows = all(isinstance(item, list) for item in expected + found)
        return sorted(expected, key=repr) == sorted(found, key=repr) if rows else expected == found
    return type(expected) is type(found) and bool(expected == found)
