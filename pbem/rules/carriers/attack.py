"""The attack order: reach (B6, C7), the search (C7), occupation and repeats (B7)."""

from dataclasses import dataclass, replace

from pbem.rules.carriers import tracks
from pbem.rules.carriers.battle import Aftermath, Muster, fight
from pbem.rules.carriers.board import Board
from pbem.rules.carriers.grammar import Words, clause, counted, verb
from pbem.rules.carriers.gunnery import Group
from pbem.rules.carriers.movement import move_armies, move_navies, present
from pbem.rules.carriers.play import Done, Event, Impossible, Order, Play, Step, event
from pbem.rules.carriers.state import State, Support, Target, sets
from pbem.rules.carriers.steaming import MoveCarrier, Raid
from pbem.text import listed


@event("searched")
class Searched(Event):
    """All that other seats learn of a search that leads to no battle."""

    seat: str
    sets: int

    def apply(self, state: State) -> None:
        state.powers[self.seat].pay(sets(self.sets))


def within_reach(board: Board, start: str) -> list[str]:
    """B6, C7: the zones that a force in `start` can attack."""
    borders = board.zones[start].borders
    light_seas = [zone for zone in borders if zone in board.light_seas]
    if start in board.land:
        return [zone for zone in borders if zone in board.land] + light_seas
    return [start, *light_seas, *board.coast(start)]


@dataclass(frozen=True, slots=True)
class Attack(Raid):
    when = Step.ATTACK
    open_to_the_fallen = True
    zone: str
    start: str
    units: tuple[tuple[str, int | None], ...]
    carriers: tuple[int, ...]
    against: str | None = None
    target: Target | None = None
    support: tuple[Support, ...] = ()
    occupy: int | None = None
    repeat: int | None = None
    fought: int = 0  # Battles and searches so far, under `repeat`.
    foe: str | None = None  # The power that a repeated attack has been fighting.

    def __str__(self) -> str:
        force = [counted(count, kind) for kind, count in self.units]
        force += [f"carrier {number}" for number in self.carriers]
        return (
            f"attack {self.zone} from {self.start} with {', '.join(force)}"
            f"{clause('against', self.against)}{clause('target', self.target)}"
            f"{clause('support', self.support)}{clause('occupy', self.occupy)}"
            f"{clause('repeat', self.repeat)}"
        )

    def raids(self, sea: str, number: int) -> bool:
        return sea == self.zone == self.start and number in self.carriers

    def play(self, play: Play, seat: str) -> Done:
        self._check_reach(play, seat)
        force, cut = self._force(play, seat)
        if not force:
            raise Impossible("B7", cut, contingent=self.fought > 0)
        power = play.state.powers[seat]
        if power.stands and not power.sets:
            raise Impossible("B7", play.sets_in_hand(seat, "An attack"))
        attack = Muster(seat, force, int(power.stands), play.figures.attacker_dice, self.target)
        defender = self._defender(play.state, seat)
        for group in force:
            play.tally[seat, f"carrier {group.number} attacked"] += 1
        searching = ""
        if defender is None:
            searching = f"A search of {self.zone}. "
            defender = self._search(play, attack)
            attack = replace(attack, sets=0)
            if defender is None:
                return Done(searching.strip(), cut, "No contact.", self._again(None))
        aftermath = self._engage(play, attack, defender)
        occupied = self._occupy(play, attack, aftermath)
        goes_on = defender in play.state.rivals_in(self.zone, seat) and self._force(play, seat)[0]
        return Done(
            searching + aftermath.odds,
            cut,
            f"{aftermath.luck} {occupied}".strip(),
            self._again(defender) if goes_on else None,
        )

    def _again(self, foe: str | None) -> "Attack | None":
        more = self.fought + 1 < (self.repeat or 1)
        return replace(self, fought=self.fought + 1, foe=foe) if more else None

    def _check_reach(self, play: Play, seat: str) -> None:
        state = play.state
        if state.turn == 1:
            raise Impossible("B2", "Turn 1 has no attacks. Wait a turn.")
        reach = within_reach(play.board, self.start)
        if self.zone not in reach:
            words = f"From {self.start} a force reaches only {listed(reach)}."
            raise Impossible("C7" if self.carriers else "B6", words)
        if self.against is not None and (self.against == seat or self.against not in state.powers):
            raise Impossible("B7", f"{self.against} is not another power in this game.")

    def _force(self, play: Play, seat: str) -> tuple[tuple[Group, ...], str]:
        """B7 A: the units named, cut to those that are there, and why any are missing."""
        fights = "army" if self.start in play.board.land else "navy"
        force, missing = [], []
        for kind, wanted in self.units:
            if kind != fights:
                missing.append(f"No {kind} of yours can attack from {self.start}.")
                continue
            there = present(play, seat, kind, self.start)
            if count := min(there.most, wanted or there.most):
                force.append(Group(kind, count, self.start))
            if count < (wanted or 1):
                missing.append(there.words)
        for number in self.carriers:
            if absence := self._absence(play, seat, number):
                missing.append(absence)
            else:
                force.append(Group("carrier", 1, self.start, number))
        return tuple(force), " ".join(missing)

    def _absence(self, play: Play, seat: str, number: int) -> str:
        """Why a carrier cannot take part, if it cannot."""
        power = play.state.powers[seat]
        if number not in power.carriers:
            return f"You have no carrier {number}."
        if not power.stands and play.tally[seat, f"carrier {number} attacked"]:
            return f"Carrier {number} has made the one attack that a fallen power may (C13)."
        if power.carriers[number].sea == self.start:
            return ""
        words = f"Carrier {number} is in {power.carriers[number].sea}, not in {self.start}."
        for line in play.orders[seat]:
            move = line.order
            if isinstance(move, MoveCarrier) and move == replace(
                move, number=number, sea=self.start, before_attack=False
            ):
                return f'{words} Line {line.number} moves it only in stage 5: add "before attack".'
        return words

    def _defender(self, state: State, seat: str) -> str | None:
        """The power attacked, or None if the attack is a search."""
        showing = state.rivals_in(self.zone, seat)
        named = self.foe or self.against
        if named in showing or (showing and named is None):
            return named or showing[0]
        if self.foe or self.zone in state.board.land:
            whose = f"No forces of {named} are" if named else "No enemy is"
            raise Impossible("B7", f"{whose} in {self.zone}. Move in instead.", contingent=True)
        return None

    def _search(self, play: Play, attack: Muster) -> str | None:
        """C7: one veiled die, rolled whether or not anything is there."""
        play.emit(Searched(attack.seat, attack.sets))
        throw = play.ctx.roll(f"{attack.seat} searches {self.zone}", seat=attack.seat, veiled=True)
        if throw.faces[0] < play.figures.search_finds_on:
            return None
        found = [
            (seat, number)
            for seat, power in play.state.powers.items()
            for number, carrier in sorted(power.carriers.items())
            if seat != attack.seat and carrier.hidden and carrier.sea == self.zone
        ]
        for seat, number in found:
            tracks.reveal(play, seat, number, "search")
        return found[0][0] if found else None

    def _engage(self, play: Play, attack: Muster, defender: str) -> Aftermath:
        for group in attack.force:
            if group.kind == "carrier":
                tracks.reveal(play, attack.seat, group.number, "attack")
                if self.zone == self.start:
                    hull = play.state.powers[attack.seat].carriers[group.number].hull
                    play.raiders.pop(hull, None)
        return fight(play, self.zone, attack, self.support, defender)

    def _occupy(self, play: Play, attack: Muster, aftermath: Aftermath) -> str:
        """B7: if the zone is emptied, survivors move in at the normal cost."""
        state, seat = play.state, attack.seat
        if not self.occupy or state.result or state.rivals_in(self.zone, seat):
            return ""
        on_land = self.zone in play.board.land
        kind = "army" if on_land else "navy"
        survivors = sum(group.count for group in attack.force if group.kind == kind)
        survivors -= sum(
            g.count for g in aftermath.losses if (g.kind, g.zone) == (kind, self.start)
        )
        if survivors <= 0 or self.zone == self.start:
            return f"No {kind} of the force can move in."
        move = move_armies if on_land else move_navies
        try:
            done = move(play, seat, "occupy", min(self.occupy, survivors), self.start, [self.zone])
        except Impossible as why:
            return f"You cannot occupy it. {why.words}"
        return f"Occupied: {done.words} {done.cut}".strip()


def _read_force(words: Words) -> tuple[tuple[tuple[str, int | None], ...], tuple[int, ...]]:
    units: dict[str, int | None] = {}
    carriers: set[int] = set()

    def part() -> None:
        # In "carriers 1, 2" a number stands alone; in "carrier 1, 2 navies" a unit follows it.
        bare = carriers and words.at_number() and words.peek(1) in ("", ",", "and", *_CLAUSES)
        if bare or words.at_carrier():
            carriers.add(words.number() if bare else words.carrier())
            return
        count, kind = words.quantity(), words.unit()
        if kind == "carrier":
            words.fail("a carrier named by its number")
        so_far = units.get(kind, 0)
        units[kind] = None if count is None or so_far is None else so_far + count

    words.several(part)
    return tuple(units.items()), tuple(sorted(carriers))


_CLAUSES = ("against", "target", "support", "occupy", "repeat")


@verb(
    "attack",
    "attack ZONE from ZONE with N armies | N navies, carrier N [against POWER] [target UNIT] "
    "[support TERRITORY, ...] [occupy N] [repeat N]",
)
def _attack(words: Words) -> Order:
    zone = words.zone()
    words.expect("from")
    start = words.zone()
    words.expect("with")
    order = Attack(zone, start, *_read_force(words))
    for keyword in words.clauses(*_CLAUSES):
        if keyword == "against":
            order = replace(order, against=words.power())
        elif keyword == "target":
            order = replace(order, target=words.target())
        elif keyword == "support":
            order = replace(order, support=words.several(words.support))
        elif keyword == "occupy":
            words.take("with")
            order = replace(order, occupy=words.number(least=0))
            words.take("army", "armies", "navy", "navies")
        else:
            order = replace(order, repeat=words.number())
            words.take("times")
    return order
