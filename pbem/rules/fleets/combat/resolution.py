"""F4, F11: resolving the attacks that were not stopped, and sinking ships."""

from pbem.kit import Throw
from pbem.rules.fleets.combat import shots
from pbem.rules.fleets.combat.shots import Shot
from pbem.rules.fleets.core.cards import AIR_STRIKES, Kind
from pbem.rules.fleets.core.play import Event, Play, event
from pbem.rules.fleets.core.state import Attack, State, Step, including
from pbem.rules.fleets.forces import piles, rows


@event("attack_resolved")
class AttackResolved(Event):
    """A minefield has one for each ship that it threatens."""

    attack: Attack
    ship: str
    shot: Shot
    throw: Throw | None
    damage: int
    hits_left: int

    def apply(self, state: State) -> None:
        if self.damage:
            state.vessel(self.ship).damage += (self.damage,)


@event("attack_wasted")
class AttackWasted(Event):
    attack: Attack

    def apply(self, state: State) -> None:
        pass


@event("sunk")
class Sunk(Event):
    ship: str
    owner: str
    by: str
    points: int
    """None are scored by a player with no ships."""

    def apply(self, state: State) -> None:
        del state.forces[self.owner].ships[self.ship]
        if self.points:
            state.forces[self.by].sunk = including(state.forces[self.by].sunk, self.ship)
        else:
            piles.put_under(state, self.ship)


@event("attacks_over")
class AttacksOver(Event):
    def apply(self, state: State) -> None:
        turn = state.now
        turn.step, turn.attacks, turn.asked, turn.pause_after = Step.DISCARD, (), (), False


def resolve(play: Play) -> None:
    """F4: guns, missiles, torpedoes and ASW, then mines, then air strikes."""
    state = play.state

    def wave(attack: Attack) -> tuple[bool, bool]:
        kind = play.box.card(attack.card).kind
        return kind in AIR_STRIKES, kind is Kind.MINEFIELD

    for attack in sorted(state.now.attacks, key=wave):
        force = state.forces[attack.rival]
        targets = [ship for ship in [attack.target] if ship in force.ships]
        for ship in (targets := targets if attack.target else force.row(1)):
            _strike(play, attack, ship)
        if not targets:
            play.emit(AttackWasted(attack))
        rows.close_up(play, attack.rival)
    play.emit(AttacksOver())


def _strike(play: Play, attack: Attack, ship: str) -> None:
    state, seat = play.state, play.state.now.seat
    shot, throw, hits = shots.shot(state, attack, ship), None, 1
    if shot.dice:
        throw = play.ctx.roll(f"{attack.card} against {ship}", dice=shot.dice, seat=seat)
        hits = sum(face >= shot.hits_on for face in throw.faces)
    damage = shot.damage_of(hits)
    left = max(state.hits_left(ship) - damage, 0)
    play.emit(AttackResolved(attack, ship, shot, throw, damage, left))
    if not left:
        points = play.box.ships[ship].points if state.forces[seat].ships else 0
        play.emit(Sunk(ship, attack.rival, seat, points))
