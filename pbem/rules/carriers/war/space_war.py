"""B8's war in space: the blast, which spends nukes on L-stars, and the clash of L-stars."""

from pbem.kit import Throw
from pbem.rules.carriers.core.play import (
    Done,
    Event,
    Impossible,
    Limit,
    Order,
    Play,
    Step,
    event,
    within,
)
from pbem.rules.carriers.core.state import State
from pbem.rules.carriers.core.units import counted
from pbem.rules.carriers.orders import conditions
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words


@event("lstars_shot")
class LstarsShot(Event):
    seat: str
    enemy: str
    weapon: str
    spent: int
    throw: Throw
    destroyed: int

    def apply(self, state: State) -> None:
        state.powers[self.seat].stores[self.weapon + "s"] -= self.spent
        state.powers[self.enemy].stores["lstars"] -= self.destroyed


def _check_quarry(play: Play, seat: str, enemy: str, rule: str) -> None:
    play.check_hostilities()
    play.check_rival(seat, enemy, rule)
    if not play.state.powers[enemy].stores["lstars"]:
        raise Impossible(rule, f"{enemy} has no L-stars.", contingent=True)


def _shoot(play: Play, seat: str, enemy: str, weapon: str, dice: int, hits_on: int) -> LstarsShot:
    throw = play.roll(seat, f"{seat} fires at the L-stars of {enemy}", dice)
    hits = sum(face >= hits_on for face in throw.faces)
    destroyed = min(hits, play.state.powers[enemy].stores["lstars"])
    return LstarsShot(seat, enemy, weapon, 0 if weapon == "lstar" else dice, throw, destroyed)


def launch(
    play: Play, seat: str, enemy: str, weapon: str, wanted: int | None, hits_on: int, rule: str
) -> Done:
    """Each weapon is spent, and rolls a die to destroy one L-star. Nothing intercepts it."""
    _check_quarry(play, seat, enemy, rule)
    held = play.state.powers[seat].stores[weapon + "s"]
    count, cut = within(wanted, Limit(held, rule, f"You have {counted(held, weapon)}."))
    play.tally[enemy, conditions.attacked_by(seat)] += 1
    play.emit(shot := _shoot(play, seat, enemy, weapon, count, hits_on))
    luck = f"You destroyed {counted(shot.destroyed, 'L-star')}."
    return Done(f"{counted(count, weapon)}, each hitting on {hits_on} or more.", cut, luck)


class Blast(Order):
    when = Step.ATTACK
    enemy: str
    count: int | None

    def __str__(self) -> str:
        return f"blast {self.enemy} with {counted(self.count, 'nuke')}"

    def play(self, play: Play, seat: str) -> Done:
        return launch(play, seat, self.enemy, "nuke", self.count, play.figures.blast_hits_on, "B8")


class Clash(Order):
    when = Step.ATTACK
    enemy: str

    def __str__(self) -> str:
        return f"clash with {self.enemy}"

    def play(self, play: Play, seat: str) -> Done:
        _check_quarry(play, seat, self.enemy, "B8")
        powers, hits_on = play.state.powers, play.figures.clash_hits_on
        if not powers[seat].stores["lstars"]:
            raise Impossible("B8", "You have no L-stars.")
        if play.tally[seat, f"clash with {self.enemy}"]:
            raise Impossible("B8", f"You clash with {self.enemy} only once in a turn.")
        play.tally[seat, f"clash with {self.enemy}"] += 1
        play.tally[self.enemy, conditions.attacked_by(seat)] += 1
        ours, theirs = (
            _shoot(play, side, other, "lstar", powers[side].stores["lstars"], hits_on)
            for side, other in ((seat, self.enemy), (self.enemy, seat))
        )
        play.emit(ours)
        play.emit(theirs)
        luck = f"You destroyed {ours.destroyed} and lost {theirs.destroyed}."
        return Done(f"Every L-star of both fires, hitting on {hits_on} or more.", luck=luck)


@verb("B8", "blast POWER with COUNT nukes")
def _blast(words: Words) -> Order:
    enemy = words.power()
    words.expect("with")
    count = words.quantity()
    words.unit("nuke")
    return Blast(enemy, count)


@verb("B8", "clash with POWER")
def _clash(words: Words) -> Order:
    words.take("with", "against")
    return Clash(words.power())
