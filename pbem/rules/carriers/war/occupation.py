"""B7 D and E: moving into an emptied zone, and bringing up reinforcements."""

from collections.abc import Sequence

from pbem.rules.carriers.core.battle_plans import Draft
from pbem.rules.carriers.core.play import Done, Impossible, Play
from pbem.rules.carriers.core.units import KINDS, SHIPS, Group, counted
from pbem.rules.carriers.movement import cargo, routes
from pbem.rules.carriers.movement.unit_moves import check_airfield, move_units


def occupy(
    play: Play, seat: str, zone: str, survivors: Sequence[Group], most: int, *, flown: bool
) -> str:
    """Up to `most` survivors move in at the normal cost, unless they have already `flown` there."""
    at_sea = zone in play.board.seas
    able = [
        group
        for group in survivors
        if play.units[group.kind].fare and (group.kind in SHIPS) == at_sea and group.zone != zone
    ]
    if not able:
        return f"No {'navy' if at_sea else 'army'} of the force can move in."
    told = []
    for group in sorted(able, key=lambda group: KINDS.index(group.kind)):
        count = min(group.count, most)
        if count and not play.state.result:
            most -= count
            try:
                done = _move_in(play, seat, group.of(count), zone, flown)
                told.append(f"Occupied: {done.words} {done.cut}".strip())
            except Impossible as why:
                told.append(f"Your {counted(count, group.kind)} cannot occupy it. {why.words}")
    return " ".join(told)


def _move_in(play: Play, seat: str, group: Group, zone: str, flown: bool) -> Done:
    if group.zone in play.board.seas and zone in play.board.land:
        return cargo.Land(group.count, group.number or group.zone, zone, group.kind).play(
            play, seat
        )
    fare = ("oil", 0) if flown else None
    return move_units(play, seat, "occupy", group.kind, group.count, (group.zone, zone), fare=fare)


def reinforce(play: Play, seat: str, zone: str, drafts: Sequence[Draft]) -> list[Done | Impossible]:
    """E: each draft marches or sails by the shortest open route, or else is airlifted."""
    results: list[Done | Impossible] = []
    for draft in drafts:
        try:
            if play.state.result is None and draft.start != zone:
                results.append(_bring_up(play, seat, draft, zone))
        except Impossible as why:
            results.append(why)
    return results


def _bring_up(play: Play, seat: str, draft: Draft, zone: str) -> Done:
    state, unit = play.state, play.units[draft.kind]
    if (draft.kind in SHIPS) != (zone in play.board.seas):
        raise Impossible("B7", f"No {draft.kind} can go to {zone}.")
    # A carrier that has raided a sea does not keep out the navies of those whom it attacks.
    held = any(state.powers[rival].groups_in(zone) for rival in state.rivals_in(zone, seat))
    contested = [zone] if state.powers[seat].shows_in(zone) and not held else []
    if state.is_closed(zone, seat) and not contested:
        raise routes.blocked(state, seat, "B9", zone)
    if unit.fare is None:
        check_airfield(state, seat, zone)
    route, fare = [zone], None if unit.airlift_oil is None else ("oil", unit.airlift_oil)
    try:
        if unit.fare:
            route, fare = routes.plot(state, seat, "B9", (draft.start, zone), contested), None
    except Impossible:
        if fare is None:
            raise
    return move_units(
        play, seat, "reinforce", draft.kind, draft.count, (draft.start, *route), fare=fare
    )


def reinforced(result: Done | Impossible) -> str:
    if isinstance(result, Impossible):
        return f"A reinforcement did not come. {result.words} (Rule {result.rule})"
    return f"Reinforced: {result.words} {result.cut}".strip()
