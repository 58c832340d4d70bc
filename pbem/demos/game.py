"""`pbem demo`: a sample campaign, with its players and referee played through the real code."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import ClassVar

from pbem import files
from pbem.audit.auditor import audit
from pbem.audit.export import Export
from pbem.audit.verdict import Verdict
from pbem.errors import WrongUse
from pbem.home import Home
from pbem.judge import intake
from pbem.judge.core.gamefile import GameFile
from pbem.judge.core.office import Office
from pbem.judge.play import turns
from pbem.judge.seats import founding
from pbem.judge.views import reporting
from pbem.judge.views.export import export
from pbem.judge.views.picturing import illustrate
from pbem.player import keyfiles, signing
from pbem.proof.encoding import from_json
from pbem.proof.keys import PrivateKey
from pbem.reports.documents import Report
from pbem.reports.pages import Pages
from pbem.reports.render import Printer
from pbem.rules import registry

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
    reports: tuple[Report, ...]
    showcase: int
    """The turn in which the players rolled most dice."""
    player: str
    """A seat that sent orders for it."""
    verdict: Verdict


def play_demo(rules: str, folder: Path) -> Tour:
    script = files.shipped("samples") / rules / "demo"
    _clear(folder)
    game = GameFile.open(script / "game.toml")
    club = _Club(folder, game)
    reports = [club.publish()]
    while opened := reports[-1].next:
        for seat in opened.due:
            club.send_orders(seat, opened.turn, script / f"turn-{opened.turn}-{seat}.txt")
        turns.run(club.office, game.name, opened.turn)
        reports.append(club.publish())
    export(club.office, game.name, folder / "export")
    verdict = audit(Export(folder / "export"))
    told = tuple(reports[1:])
    showcase = max(told, key=_dice_rolled).turn
    asked = reports[showcase - 1].next
    player = next(seat for seat in game.seats if asked and seat in asked.due)
    club.publish_page(player, showcase)
    return Tour(str(folder), game.name, rules, game.seats, told, showcase, player, verdict)


def _dice_rolled(report: Report) -> int:
    rolls = report.played.rolls if report.played else ()
    return sum(len(roll.faces) for roll in rolls if roll.seat)


def _bot_orders(report: Report) -> str:
    rules = registry.ruleset(report.rules)
    return "".join(
        f"{line}\n" for line in rules.bot(from_json(report.view, rules.view_type), Random())
    )


def _clear(folder: Path) -> None:
    """An earlier demo is replaced; anything else is left alone."""
    with files.using(folder, "write"):
        there = [folder / part for part in _PARTS if (folder / part).exists()]
        if there and not (folder / _MARKER).exists():
            raise WrongUse(f"{there[0]} is not a demo's. Choose another folder with -o DIR.")
        if len(Office(Home(folder / "referee")).names()) > 1:
            raise WrongUse(f"{folder / 'referee'} has games of your own. Choose another -o DIR.")
        for part in there:
            shutil.rmtree(part)
    files.write(folder / _MARKER, "`pbem demo` may replace its folders here.\n")


class _Club:
    """A referee and players, each with a home of their own, who pass text to one another."""

    def __init__(self, folder: Path, game: GameFile):
        self.folder, self.game, self.printer = folder, game, Printer()
        self.office = Office(Home(folder / "referee"))
        self.keys: dict[str, PrivateKey] = {}
        self.reports: dict[str, Report] = {}
        founding.create(self.office, game)
        invitation = self.printer.text(founding.invitation(self.office, game.name))
        files.write(folder / "mail" / "invitation.txt", invitation)
        for seat in game.seats:
            self._home(seat).make()
            self.keys[seat] = key = keyfiles.make_key(self._home(seat).path / f"{seat}.key")
            sealed = signing.join(self._home(seat), invitation, [seat], key, f"{seat}@example.org")
            self._post(f"join-{seat}", sealed.block)
        with self.office.campaign(game.name) as campaign:
            founding.start(campaign)

    def _home(self, seat: str) -> Home:
        return Home(self.folder / "players" / seat)

    def _post(self, name: str, block: str) -> None:
        signed = self.folder / "mail" / f"{name}-signed.txt"
        files.write(signed, block)
        [submission] = intake.submit(self.office, [signed])
        for refusal in submission.refusals:
            raise refusal
        receipt = submission.accepted[0].document
        files.write(self.folder / "mail" / f"{name}-receipt.txt", self.printer.text(receipt))

    def send_orders(self, seat: str, turn: int, sample: Path) -> None:
        """Where no sample could foresee the game, as after a deal, the ruleset's bot plays."""
        name, report = f"turn-{turn}-{seat}", self.reports[seat]
        orders = files.read_text(sample) if sample.exists() else _bot_orders(report)
        text = f"{self.printer.form(report)}\n{orders}"
        files.write(self.folder / "mail" / f"{name}-orders.txt", text)
        sealed = signing.sign(self._home(seat), signing.read_form(text), self.keys[seat])
        self._post(name, sealed.block)

    def publish_page(self, seat: str, turn: int) -> None:
        with self.office.campaign(self.game.name) as campaign:
            report = reporting.gather(campaign, seat, turn)
            page = Pages().page(report, illustrate(campaign, report))
        files.write(self.folder / "reports" / f"turn-{turn}-{seat}.html", page)

    def publish(self) -> Report:
        """Write every report of the last turn run. Returns the public one."""
        for seat in (*self.game.seats, None):
            report = reporting.report(self.office, self.game.name, seat)
            path = self.folder / "reports" / f"turn-{report.turn}-{seat or 'public'}"
            files.write(path.with_suffix(".txt"), self.printer.text(report))
            files.write(path.with_suffix(".json"), self.printer.json(report))
            if seat:
                self.reports[seat] = report
        return report
