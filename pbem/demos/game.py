"""`pbem demo`: a sample campaign, with its players and referee played through the library."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from pbem import files
from pbem.api import Player, Referee, Report, WrongUse, audit, bot_orders
from pbem.proof.encoding import Json
from pbem.reports.render import as_json

_MARKER = ".pbem-demo"
_PARTS = ("referee", "players", "mail", "reports", "export")


@dataclass(frozen=True)
class Tour:
    """What the demo tells a newcomer."""

    kind: ClassVar[str] = "demo"
    folder: str
    name: str
    rules: str
    seats: tuple[str, ...]
    reports: tuple[Json, ...]
    showcase: int
    """The turn in which the players rolled most dice."""
    player: str
    """A seat that sent orders for it."""
    verdict: Json


def play_demo(rules: str, folder: Path) -> Tour:
    script = files.shipped("samples") / rules / "demo"
    _clear(folder)
    club = _Club(folder, script / "game.toml")
    game, reports = club.game, [club.publish()]
    while opened := reports[-1]["next"]:
        turn = opened["turn"]
        for seat in opened["due"]:
            club.send_orders(seat, turn, script / f"turn-{turn}-{seat}.txt")
        game.run(turn)
        reports.append(club.publish())
    game.export(folder / "export")
    verdict, told = audit(folder / "export"), tuple(reports[1:])
    showcase = max(told, key=_dice_rolled)["turn"]
    player = next(seat for seat in game.seats if seat in reports[showcase - 1]["next"]["due"])
    page = game.report(player, showcase).html()
    files.write(folder / "reports" / f"turn-{showcase}-{player}.html", page)
    return Tour(str(folder), game.name, rules, game.seats, told, showcase, player, verdict.json)


def _dice_rolled(report: Json) -> int:
    rolls = report["played"]["rolls"] if report["played"] else ()
    return sum(len(roll["faces"]) for roll in rolls if roll["seat"])


def _clear(folder: Path) -> None:
    """An earlier demo is replaced; anything else is left alone."""
    with files.using(folder, "write"):
        there = [folder / part for part in _PARTS if (folder / part).exists()]
        if there and not (folder / _MARKER).exists():
            raise WrongUse(f"{there[0]} is not a demo's. Choose another folder with -o DIR.")
        if len(Referee(folder / "referee").games()) > 1:
            raise WrongUse(f"{folder / 'referee'} has games of your own. Choose another -o DIR.")
        for part in there:
            shutil.rmtree(part)
    files.write(folder / _MARKER, "`pbem demo` may replace its folders here.\n")


class _Club:
    """A referee and players, each with a home of their own, who pass text to one another."""

    def __init__(self, folder: Path, game_file: Path):
        self.folder, self.referee = folder, Referee(folder / "referee")
        self.game = self.referee.new(game_file)
        self.players: dict[str, Player] = {}
        self.reports: dict[str, Report] = {}
        files.write(folder / "mail" / "invitation.txt", invitation := self.game.invitation())
        for seat in self.game.seats:
            files.make_private_folder(home := folder / "players" / seat)
            self.players[seat] = player = Player(home, home / f"{seat}.key")
            self._post(f"join-{seat}", player.join(invitation, seat, email=f"{seat}@example.org"))
        self.game.start()

    def _post(self, name: str, envelope: str) -> None:
        files.write(self.folder / "mail" / f"{name}-signed.txt", envelope)
        [answer] = self.referee.submit(envelope)
        if answer.refusal:
            raise answer.refusal
        files.write(self.folder / "mail" / f"{name}-receipt.txt", answer.text)

    def send_orders(self, seat: str, turn: int, sample: Path) -> None:
        """Where no sample could foresee the game, as after a deal, the ruleset's bot plays."""
        name, report = f"turn-{turn}-{seat}", self.reports[seat].json
        if sample.exists():
            orders = files.read_text(sample)
        else:
            orders = "".join(f"{line}\n" for line in bot_orders(report["rules"], report["view"]))
        files.write(
            self.folder / "mail" / f"{name}-orders.txt", text := f"{report['form']}\n{orders}"
        )
        self._post(name, self.players[seat].sign(text))

    def publish(self) -> Json:
        """Write every report of the last turn run. Returns the public one."""
        for seat in (*self.game.seats, None):
            report = self.game.report(seat)
            path = self.folder / "reports" / f"turn-{report.turn}-{seat or 'public'}"
            files.write(path.with_suffix(".txt"), report.text)
            files.write(path.with_suffix(".json"), as_json(report.json))
            if seat:
                self.reports[seat] = report
        return report.json
