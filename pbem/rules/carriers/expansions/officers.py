"""X6's officers: a general commands in a territory, and an admiral on a carrier."""

from collections.abc import Sequence

from pbem.rules.carriers.core.play import Done, Event, Impossible, Order, Play, Step, event
from pbem.rules.carriers.core.state import Officer, State
from pbem.rules.carriers.core.units import SHIPS, Group
from pbem.rules.carriers.orders.verbs import verb
from pbem.rules.carriers.orders.words import Words

RANKS = ("admiral", "general")


@event("officer_posted")
class OfficerPosted(Event):
    """Appointed if it had no post before, and gone if it has none after."""

    seat: str
    rank: str
    before: str | None
    after: str | None
    cost: int = 0

    def apply(self, state: State) -> None:
        power = state.powers[self.seat]
        power.cash -= self.cost
        if self.before:
            power.officers.remove(Officer(self.before, self.rank))
        if self.after:
            power.officers = sorted([*power.officers, Officer(self.after, self.rank)])


def in_command(state: State, seat: str, force: Sequence[Group]) -> str | None:
    """The rank that commands this force, if any. No admiral does in an amphibious assault."""
    officers, units, start = state.powers[seat].officers, state.options.units, force[0].zone
    if start in state.board.land:
        return "general" if Officer(start, "general") in officers else None
    if any(not (g.kind in (*SHIPS, "carrier") or units[g.kind].aircraft) for g in force):
        return None
    aboard = (Officer(f"carrier {group.number}", "admiral") for group in force)
    return "admiral" if any(officer in officers for officer in aboard) else None


def capture_stragglers(play: Play) -> None:
    """An officer whose territory another side holds at the end of a turn is lost."""
    for seat, power in play.state.powers.items():
        for officer in list(power.officers):
            if officer.post in play.board.land and play.state.is_lost(officer.post, seat):
                play.emit(OfficerPosted(seat, officer.rank, officer.post, None))


def at(post: str) -> str:
    return f"{'on' if post.startswith('carrier ') else 'in'} {post}"


def _check_post(play: Play, seat: str, officer: Officer) -> None:
    power = play.state.powers[seat]
    if officer.post not in play.board.land:
        play.carrier(seat, int(officer.post.split()[1]), "X6")
    elif not power.shows_in(officer.post):
        raise Impossible("X6", f"You have no forces in {officer.post}.")
    if officer in power.officers:
        raise Impossible("X6", f"You have that officer {at(officer.post)} already.")


class Appoint(Order):
    when = Step.BUILD
    officer: Officer

    def __str__(self) -> str:
        return f"appoint {self.officer.rank} {at(self.officer.post)}"

    def play(self, play: Play, seat: str) -> Done:
        price = play.figures.officer_price
        _check_post(play, seat, self.officer)
        play.check_cash(seat, price, "X6", "An officer")
        play.emit(OfficerPosted(seat, self.officer.rank, None, self.officer.post, price))
        return Done(f"Appointed, for {price:,}.")


class Post(Order):
    when = Step.MOVE
    officer: Officer
    goal: str

    def __str__(self) -> str:
        return f"post {self.officer.rank} from {self.officer.post} to {self.goal}"

    def play(self, play: Play, seat: str) -> Done:
        officer = self.officer
        if officer not in play.state.powers[seat].officers:
            raise Impossible("X6", f"You have no {officer.rank} {at(officer.post)}.")
        _check_post(play, seat, Officer(self.goal, officer.rank))
        play.emit(OfficerPosted(seat, officer.rank, officer.post, self.goal))
        return Done(f"Now {at(self.goal)}.")


def read_rank(words: Words) -> str:
    words.take("a", "an", "the")
    return words.expect(*RANKS)


def read_post(words: Words, *prepositions: str) -> str:
    words.expect(*prepositions or ("on", "in", "at", "to"))
    return f"carrier {words.carrier()}" if words.at_carrier() else words.territory()


@verb("X6", "appoint (admiral | general) (on carrier N | in TERRITORY)")
def _appoint(words: Words) -> Order:
    rank = read_rank(words)
    return Appoint(Officer(read_post(words), rank))


@verb("X6", "post (admiral | general) from (carrier N | TERRITORY) to (carrier N | TERRITORY)")
def _post(words: Words) -> Order:
    rank = read_rank(words)
    return Post(Officer(read_post(words, "from"), rank), read_post(words, "to"))
