"""Taking an order and running a turn at turn 1,000, beside the same at turn 10."""

import os
import shutil
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.games import EARLY, LATE, LONG, LongGame, bot_orders, signed_files
from benchmarks.measuring import Row, timed
from pbem.api import Referee
from pbem.home import Home
from pbem.judge.core.office import Office
from pbem.judge.play import turns
from pbem.judge.views import reporting
from pbem.proof.envelope import enclose
from pbem.reports.render import Printer


def _one_turn(home: Path, turn: int, seed: int, scratch: Path) -> tuple[float, float]:
    """Seconds for each order with its receipt, and for the run with six reports."""
    shutil.rmtree(scratch, ignore_errors=True)
    office, printer = Office(Home(shutil.copytree(home, scratch))), Printer()
    with office.home.database.open("rb+") as copied:
        os.fsync(copied.fileno())  # Or the first commit would pay for writing the copy.
    with office.campaign(LONG) as campaign:
        files = signed_files(campaign, bot_orders(campaign, Random(seed)))
    blocks = [enclose(file.plain(), [office.key.public, file.key]) for file in files.values()]

    def take() -> None:
        for block in blocks:
            [taken] = Referee(office.home.path).submit(block)
            assert taken.accepted
            assert taken.text

    def run() -> None:
        assert turns.run(office, LONG, turn)
        for seat in files:
            printer.text(reporting.report(office, LONG, seat))

    return timed(take) / len(blocks), timed(run)


def measure(game: LongGame, folder: Path) -> list[Row]:
    ages = (game.early, EARLY), (game.late, LATE)
    rounds = [[_one_turn(*age, seed, folder / "aged") for age in ages] for seed in range(10)][1:]
    rows = []
    for part, work in enumerate(["Taking an order", "Running a turn"]):
        early, late = (median(pair[age][part] for pair in rounds) * 1000 for age in (0, 1))
        figures = f"{late:.1f} ms", f"at turn {EARLY}: {early:.1f} ms", late / early
        rows.append(Row(f"{work} at turn {LATE:,}", *figures, "1.5 or less", late <= 1.5 * early))
    return rows
