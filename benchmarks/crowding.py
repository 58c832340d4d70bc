"""One pass of the unattended judge over 500 games that are due, beside one over 50."""

import shutil
from collections import defaultdict
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks.games import LONG, SEATS, LongGame, bot_orders, file_all, found
from benchmarks.measuring import Row, apart, clock
from pbem import files
from pbem.api import Referee
from pbem.home import Home
from pbem.judge.core.office import Office
from pbem.mail.settings import Settings
from pbem.postroom.tick import tick
from pbem.store.mailbag import Mailbag
from pbem.store.states import Delivery

FEW, MANY = 50, 500


def passes(folder: Path) -> list[float]:
    """Seconds for the few and the many. They advance together, so a load falls on both alike."""
    homes = {games: Home(folder / str(games)) for games in (1, FEW, MANY)}
    running = {games: tick(Referee(home.path), Settings.of(home)) for games, home in homes.items()}
    list(running.pop(1))  # Or loading the templates would be counted for the few.
    seconds, news = dict.fromkeys(running, 0.0), defaultdict[int, list[object]](list)
    while running:
        for games in list(running):
            started = clock()
            step = list(islice(running[games], games // FEW))
            seconds[games] += clock() - started
            news[games] += step
            if not step:
                del running[games]
    for games, told in news.items():
        assert sum(str(item).endswith("turn 1 is run") for item in told) == games, told[:5]
        letters = list(homes[games].path.glob("outgoing/*.eml"))
        assert len(letters) == len(told) - games == games * len(SEATS)
    return list(seconds.values())


def measure(game: LongGame, folder: Path) -> list[Row]:
    with Office(Home(game.early)).campaign(LONG) as campaign:
        state = campaign.state_in(campaign.ledger.turn)
        orders = [bot_orders(campaign, Random(seed)) for seed in range(FEW)]
    office = Office(Home(folder / str(MANY)))
    files.write(office.home.mail_settings, "html = false\n")
    for number in range(1, MANY + 1):
        found(office, f"game{number}", state, mailed=True)
        with office.campaign(f"game{number}") as campaign:
            file_all(campaign, orders[number % FEW])
            for letter in Mailbag(campaign.log.session).outgoing(Delivery.WAITING):
                letter.status, letter.letter = Delivery.SENT, ""  # Report 0 went out long ago.
        if number in (1, FEW):
            shutil.copytree(office.home.path, folder / str(number))
    (peer, own), megabytes = apart(passes, folder)
    return [
        Row(
            f"Running {MANY} games that are due",
            f"{own:.0f} s, {MANY / own * 60:,.0f} games a minute, {megabytes:.0f} MB",
            f"{FEW} games: {peer:.1f} s",
            own / peer,
            "11 or less",
            own <= 11 * peer,
        )
    ]
