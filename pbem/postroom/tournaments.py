"""Tournaments' mail, and each minded up to its round's last result. Directors call the rounds."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial

from pbem.errors import PbemError, Refused, Unavailable
from pbem.judge.core.office import Office
from pbem.judge.intake import ForTournament
from pbem.judge.play.relay import TooEarly
from pbem.mail.messages import Message
from pbem.postroom.rounds import Weather
from pbem.postroom.shift import SetAside, Shift, time_limit
from pbem.tournament import words
from pbem.tournament.director import boards, intake, rounds
from pbem.tournament.director.boards import News
from pbem.tournament.director.book import Director, names
from pbem.tournament.director.intake import Taken

Complain = Callable[[str, Exception, str], PbemError]
"""Tells the referee of an error under a title, once for each name that it is given."""
Refusals = list[tuple[Message, Refused]]


def take_from(office: Office, refusals: Refusals) -> tuple[list[Taken], Refusals]:
    """Take what the judge refused as being a tournament's. Returns that, and what stays refused."""
    taken, refused = [], []
    for message, refusal in refusals:
        try:
            if not isinstance(refusal, ForTournament):
                raise refusal
            request = intake.take(office, refusal.signed, by_mail=True)
        except Refused as why:
            refused.append((message, why))
        else:
            taken += [request] if request.new or not message.quoted else []
    return taken, refused


def mind_all(shift: Shift, weather: Weather, complain: Complain) -> News:
    for name in names(shift, to_mind=True):
        with shift.database.claim(f"tournament {name}") as renew:
            if renew:
                for news in _mind(Director(shift, name), name, weather, complain):
                    yield news
                    renew()


def _mind(director: Director, name: str, weather: Weather, complain: Complain) -> News:
    doubted: set[datetime] = set()

    def has_passed(moment: datetime) -> bool:
        if weather.fetched_at is None or weather.fetched_at < moment:
            return False
        if weather.troubled_until and moment < weather.troubled_until:
            doubted.add(moment)
        return moment not in doubted

    def guarded(part: str, job: Callable[[], News]) -> News:
        title, once = f"{name} cannot go on", f"tournament/{name}/{part}/{director.office.now():%F}"
        try:
            with time_limit():
                news = list(job())
        except SetAside as aside:
            yield aside
        except Unavailable:
            raise
        except Exception as error:  # One broken board must not hold up the others.
            yield complain(title, error, once)
        else:
            for item in news:
                yield f"{name}: {item}" if isinstance(item, str) else complain(title, item, once)

    waiting: list[str] = []

    def draw() -> Iterator[str]:
        with suppress(TooEarly):
            if rounds.draw_if_called(director):
                yield f"round {len(director.ledger.rounds)} is drawn"
        waiting.extend(boards.unscored(director.ledger))

    yield from guarded("draw", draw)
    for label in waiting:
        yield from guarded(label, partial(boards.tend, director, label, has_passed))
    for moment in doubted:
        _hold(director, moment)


def _hold(director: Director, moment: datetime) -> None:
    with director.book() as book:
        book.tell_director(
            "A date is not enforced",
            f"{words.local(book.ledger, moment)} has passed, but the judge was down around then, "
            "or its clock jumped. Nobody forfeits and no game is cut off until you choose: "
            "`pbem tournament update` enforces it, and `pbem tournament rule` can extend a round.",
            once=f"held/{moment.isoformat()}",
        )
