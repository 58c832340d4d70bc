"""X6: officers, and the covert war."""

from collections.abc import Iterator, Sequence

from pbem.kit import Json, Table, quoted
from pbem.rules.carriers.bots.mind import Mind
from pbem.rules.carriers.core.expansion import Expansion
from pbem.rules.carriers.core.play import Play
from pbem.rules.carriers.core.state import Officer, Power, State
from pbem.rules.carriers.core.units import Group
from pbem.rules.carriers.expansions import covert, officers


class Unconventional(Expansion):
    power_keys = ("officers",)

    def read_position(self, state: State, seat: str, table: Table) -> None:
        power, found = state.powers[seat], set()
        posts = [*state.board.land, *(f"carrier {number}" for number in power.carriers)]
        for row in table.items("officers"):
            if not (isinstance(row, list) and len(row) == 2):
                table.refuse("officers", f'expected ["admiral", "carrier 1"], not {quoted(row)}.')
            rank = table.one_of("officers", row[0], officers.RANKS)
            found.add(Officer(table.one_of("officers", row[1], posts), rank))
        power.officers = sorted(found)

    def write_position(self, power: Power, table: Json) -> None:
        table["officers"] = [[officer.rank, officer.post] for officer in power.officers]

    def dice(self, state: State, seat: str, force: Sequence[Group]) -> dict[str, int]:
        rank = officers.in_command(state, seat, force)
        return {f"the {rank}": state.figures.officer_dice} if rank else {}

    def end_turn(self, play: Play) -> None:
        officers.capture_stragglers(play)

    def worth(self, state: State, seat: str) -> int:
        paid = len(state.powers[seat].officers) * state.figures.officer_price
        return paid * state.figures.other_worth_percent // 100

    def plan(self, mind: Mind) -> Iterator[str]:
        power = mind.power
        if len(power.officers) < 2 and mind.can_spare(1500) and mind.sometimes(30):
            posts = [f"admiral on carrier {number}" for number in sorted(power.carriers)]
            posts += [f"general in {place}" for place in mind.front]
            yield from (f"appoint {post}" for post in posts[:1])
        for officer in power.officers:
            if officer.rank == "general" and mind.front and officer.post not in mind.front:
                yield f"post general from {officer.post} to {mind.pick(mind.front)}"
        if mind.rivals and mind.can_spare(2500) and mind.sometimes(30):
            yield from _missions(mind, mind.pick(mind.rivals))


def _missions(mind: Mind, enemy: str) -> Iterator[str]:
    theirs = mind.view.powers[enemy]
    if theirs.officers:
        yield str(covert.Assassinate(enemy, mind.pick(theirs.officers)))
    if theirs.carriers and mind.sometimes(50):
        yield str(covert.Sabotage(enemy, mind.pick(sorted(theirs.carriers))))
    if crowded := [zone for zone in mind.threats if mind.strength(zone) > 5]:
        yield f"{mind.pick(('biowar', 'chemwar', 'envirowar'))} {mind.pick(crowded)}"


EXPANSION = Unconventional()
