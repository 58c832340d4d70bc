"""X6's covert war: assassins, saboteurs, biowar, chemwar and envirowar. Each once a turn."""

from pbem.kit import Throw, Unreadable
from pbem.rules.carriers.core.play import Done, Event, Impossible, Order, Play, Step, event
from pbem.rules.carriers.core.state import Officer, State
from pbem.rules.carriers.core.units import Group
from pbem.rules.carriers.expansions import storms
from pbem.rules.carriers.expansions.officers import OfficerPosted, at, read_post, read_rank
from pbem.rules.carriers.movement import tracks
from pbem.rules.carriers.orders import conditions
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words
from pbem.rules.carriers.war import casualties
from pbem.rules.carriers.war.kills import kills, primary_target
from pbem.rules.carriers.war.strikes import read_targets


@event("mission")
class Mission(Event):
    seat: str
    means: str
    target: str
    cost: int
    throw: Throw | None

    def apply(self, state: State) -> None:
        state.powers[self.seat].cash -= self.cost


def _send(play: Play, seat: str, means: str, target: str, enemies: list[str], dice: int) -> Mission:
    """Pay for a mission at the figure `MEANS_price`, and roll its dice."""
    play.check_hostilities()
    if play.tally[seat, means]:
        raise Impossible("X6", f"You have had your one {means} of this turn.")
    price = getattr(play.figures, f"{means}_price")
    play.check_cash(seat, price, "X6", f"The {means}")
    play.tally.update(
        [(seat, means), *((enemy, conditions.attacked_by(seat)) for enemy in enemies)]
    )
    throw = play.roll(seat, f"{seat} sends its {means}: {target}", dice) if dice else None
    play.emit(mission := Mission(seat, means, target, price, throw))
    return mission


def _points(mission: Mission) -> int:
    return sum(mission.throw.faces) if mission.throw else 0


class Assassinate(Order):
    when = Step.ATTACK
    enemy: str
    officer: Officer

    def __str__(self) -> str:
        return f"assassinate {self.officer.rank} of {self.enemy} {at(self.officer.post)}"

    def play(self, play: Play, seat: str) -> Done:
        officer, kills_on = self.officer, play.figures.assassin_kills_on
        _check_enemy(play, seat, self.enemy)
        if officer not in play.state.powers[self.enemy].officers:
            words = f"{self.enemy} has no {officer.rank} {at(officer.post)}."
            raise Impossible("X6", words, contingent=True)
        target = f"the {officer.rank} of {self.enemy} {at(officer.post)}"
        mission = _send(play, seat, "assassin", target, [self.enemy], 1)
        if struck := _points(mission) >= kills_on:
            play.emit(OfficerPosted(self.enemy, officer.rank, officer.post, None))
        luck = "The officer is dead." if struck else "The attempt failed."
        return Done(f"For {mission.cost:,}, succeeding on {kills_on} or more.", luck=luck)


class Sabotage(Order):
    when = Step.ATTACK
    enemy: str
    number: int

    def __str__(self) -> str:
        return f"sabotage carrier {self.number} of {self.enemy}"

    def play(self, play: Play, seat: str) -> Done:
        _check_enemy(play, seat, self.enemy)
        carrier = play.state.powers[self.enemy].carriers.get(self.number)
        if carrier is None or carrier.derelict:
            words = f"{self.enemy} has no carrier {self.number} with a crew."
            raise Impossible("X6", words, contingent=True)
        sinks_on, target = play.figures.saboteur_sinks_on, f"{self.enemy} carrier {self.number}"
        mission = _send(play, seat, "saboteur", target, [self.enemy], 1)
        if sunk := _points(mission) >= sinks_on:
            tracks.lose(play, self.enemy, self.number, "sabotage")
        luck = "The carrier is destroyed." if sunk else "The attempt failed."
        return Done(f"For {mission.cost:,}, succeeding on {sinks_on} or more.", luck=luck)


def _check_enemy(play: Play, seat: str, enemy: str) -> None:
    """A fallen power's carriers are fair game, and so are a pirate's."""
    if enemy == seat or enemy not in play.state.powers:
        raise Impossible("X6", f"{enemy} is not another power in this game.")


class Scourge(Order):
    """Biowar and chemwar leave carriers and their cargo alone. Envirowar does not."""

    when = Step.ATTACK
    means: str
    zone: str

    def __str__(self) -> str:
        return f"{self.means} {self.zone}"

    def play(self, play: Play, seat: str) -> Done:
        state, zone = play.state, self.zone
        enemies = state.rivals_in(zone, seat)
        victims = [enemy for enemy in enemies if self._exposed(state, enemy)]
        if not victims and not (self.means == "envirowar" and zone in play.board.seas):
            words = f"No enemy in {zone} can be harmed by {self.means}."
            raise Impossible("X6", words, contingent=True)
        dice = play.figures.chemwar_dice if self.means == "chemwar" else 0
        mission = _send(play, seat, self.means, zone, enemies, dice)
        if self.means == "envirowar":
            storms.storm(play, [zone], self.means)
        for enemy in victims if self.means != "envirowar" else ():
            casualties.destroy(play, enemy, self.means, self._toll(play, enemy, _points(mission)))
        return Done(f"For {mission.cost:,}.")

    def _exposed(self, state: State, enemy: str) -> list[Group]:
        groups = state.powers[enemy].groups_in(self.zone)
        return [group for group in groups if self.means != "biowar" or group.kind == "army"]

    def _toll(self, play: Play, enemy: str, points: int) -> list[Group]:
        exposed = self._exposed(play.state, enemy)
        if self.means == "biowar":
            return [g.of(-(-g.count * play.figures.biowar_percent // 100)) for g in exposed]
        return kills(points, exposed, primary_target(exposed, None, play.units), play.units)


@verb("X6", "assassinate (admiral | general) of POWER (on carrier N | in TERRITORY)")
def _assassinate(words: Words) -> Order:
    rank = read_rank(words)
    words.expect("of")
    return Assassinate(words.power(), Officer(read_post(words), rank))


@verb("X6", "sabotage carrier N of POWER")
def _sabotage(words: Words) -> Order:
    number = words.carrier()
    words.expect("of")
    return Sabotage(words.power(), number)


@verb("X6", "biowar ZONE", "chemwar ZONE", "envirowar ZONE")
def _scourge(words: Words) -> Order:
    if words.verb == "envirowar":
        return Scourge(words.verb, words.zone())
    zones = read_targets(words)
    if len(zones) > 1:
        raise Unreadable(f"{words.verb} falls on one zone in a turn. Name one.")
    return Scourge(words.verb, zones[0])
