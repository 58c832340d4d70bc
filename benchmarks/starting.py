"""A player's commands as whole processes, beside importing `diplomacy` and creating a game."""

from functools import partial
from pathlib import Path
from random import Random

from benchmarks.games import KEYS, LONG, LongGame, bot_orders
from benchmarks.measuring import Row, in_turn, run, timed
from pbem.home import Home
from pbem.judge.core.office import Office
from pbem.judge.views import reporting
from pbem.reports.render import Printer


def measure(game: LongGame, folder: Path) -> list[Row]:
    office = Office(Home(game.early))
    with office.campaign(LONG) as campaign:
        seat, lines = max(bot_orders(campaign, Random(1)).items(), key=lambda item: len(item[1]))
    report = reporting.report(office, LONG, seat)
    orders, saved, key = folder / "orders.txt", folder / "report.json", folder / "player.key"
    orders.write_text(Printer().form(report) + "\n".join(lines), encoding="utf-8")
    saved.write_text(Printer().json(report))
    key.write_text(KEYS[seat].openssh())
    commands = {
        "sign": ["-m", "pbem", "sign", orders, "--key", key, "--home", folder / "player"],
        "check": ["-m", "pbem", "check", orders, "--report", saved],
        "peer": ["-c", "import diplomacy; diplomacy.Game()"],
    }
    sides = [partial(timed, partial(run, *command)) for command in commands.values()]
    in_turn(1, *sides)  # Either side may compile and cache things on its first run.
    *own, peer = in_turn(7, *sides)
    beside = f"`diplomacy`: {peer:.2f} s"
    return [
        Row(f"`pbem {name}`", f"{took:.2f} s", beside, took / peer, "0.5 or less", took <= peer / 2)
        for name, took in zip(commands, own, strict=False)
    ]
