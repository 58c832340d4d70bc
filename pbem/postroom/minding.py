"""Minding each game and tournament in turn. One that is broken holds up no other."""

from collections.abc import Callable, Iterator
from functools import partial

from pbem.api.unattended.judge import MailCoverage, MindedTournament, SetAside, UnattendedJudge
from pbem.errors import PbemError, Refused, Unavailable
from pbem.postroom.time_limit import Overran, time_limit

News = Iterator[str | PbemError]


def mind_all(judge: UnattendedJudge, mail: MailCoverage) -> News:
    for name in judge.games():
        with judge.claim(f"game {name}") as ours:
            if ours and not judge.is_aside(name):
                yield from _guarded(judge, name, name, partial(_game, judge, name, mail))
    for tournament in judge.tournaments(mail):
        with judge.claim(f"tournament {tournament.name}") as renew:
            if renew:
                for news in _tournament(judge, tournament):
                    yield news
                    renew()


def complain(
    judge: UnattendedJudge, title: str, error: Exception, once: str, enclosure: int | None = None
) -> PbemError:
    """Tell the referee of an error, once for each name `once`."""
    plain = isinstance(error, PbemError | Overran)
    cause = str(error) if plain else f"pbem has a fault: {error!r}"
    judge.tell_referee(title, cause, once, enclosure)
    return Refused(f"{title}: {cause}")


def _game(judge: UnattendedJudge, name: str, mail: MailCoverage) -> News:
    try:
        if done := judge.mind(name, mail):
            yield done
    except Overran:
        judge.hold_overrun(name)
        raise


def _tournament(judge: UnattendedJudge, tournament: MindedTournament) -> News:
    name = tournament.name
    yield from _guarded(judge, name, f"tournament/{name}/draw", tournament.draw)
    for board in tournament.unscored:
        tend = partial(tournament.tend, board)
        yield from _guarded(judge, name, f"tournament/{name}/{board}", tend)
    tournament.tell_of_doubts()


def _guarded(judge: UnattendedJudge, name: str, part: str, job: Callable[[], News]) -> News:
    """The referee hears of each `part`'s trouble once a day."""
    title, once = f"{name} cannot go on", f"{part}/{judge.now():%F}"
    try:
        with time_limit():
            news = list(job())
    except SetAside as aside:
        yield aside
    except Unavailable:
        raise
    except Exception as error:
        yield complain(judge, title, error, once)
    else:
        for item in news:
            yield f"{name}: {item}" if isinstance(item, str) else complain(judge, title, item, once)
