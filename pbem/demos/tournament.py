"""`pbem tournament demo`: a tournament file, played through the real code by bots."""

import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from pbem import files
from pbem.errors import PbemError, WrongUse
from pbem.home import Home
from pbem.judge import intake as judge_intake
from pbem.judge.core.office import Office, system_time
from pbem.judge.play import turns
from pbem.judge.views import reporting
from pbem.player import signing
from pbem.proof.keys import PrivateKey
from pbem.reports.documents import Document
from pbem.reports.render import Printer
from pbem.tournament import pairing, player, standings
from pbem.tournament.director import founding, games, intake, rounds, survey
from pbem.tournament.director.book import Director, names
from pbem.tournament.director.export import export
from pbem.tournament.director.planfile import PlanFile
from pbem.tournament.state import Board

_SHIPS = (
    *("ajax", "belfast", "cossack", "dido", "exeter", "furious"),
    *("glowworm", "hermes", "illustrious", "jervis", "kelly", "leander"),
)
_MARKER = ".pbem-tournament-demo"
_PARTS = ("director", "players", "export")
_TURNS_IN_A_ROUND = 8  # A longer game meets the round's end.


def play_demo(file: PlanFile, players: int, folder: Path) -> Iterator[Document]:
    """Yields each round as it is settled. Bots take the place of any listed players and beacon."""
    _clear(folder)
    file = replace(file, players=(), beacon=None, game=replace(file.game, beacon=None))
    club = _Club(folder, file, _SHIPS[:players])
    director = club.director
    while not pairing.is_last_round(director.ledger):
        club.play_round()
        yield survey.status(director, brief=True)
    table = rounds.finish(director)
    export(director, folder / "export")
    files.write(folder / "standings.html", standings.as_html(table))


def _clear(folder: Path) -> None:
    """An earlier demo is replaced; anything else is left alone."""
    with files.using(folder, "write"):
        if folder.exists() and any(folder.iterdir()) and not (folder / _MARKER).exists():
            raise WrongUse(f"{folder} is not a demo's. Choose another folder with -o DIR.")
        office = Office(Home(folder / "director"))
        made = [Director(office, name).ledger for name in names(office)]
        boards = sum(1 for ledger in made for _ in ledger.boards())
        if len(made) > 1 or len(office.names()) > boards:
            raise WrongUse(f"{office.home.path} has games of your own. Choose another -o DIR.")
        for part in filter(Path.exists, (folder / part for part in _PARTS)):
            shutil.rmtree(part)
    files.write(folder / _MARKER, "`pbem tournament demo` may replace its folders here.\n")


def _must_go_well(news: Iterable[object]) -> None:
    for item in news:
        if isinstance(item, PbemError):
            raise item


class _Club:
    """A director and players, each with a home of their own, who pass text to one another."""

    def __init__(self, folder: Path, file: PlanFile, ships: tuple[str, ...]):
        self.now, self.chance, self.printer = system_time(), Random(), Printer()
        self.office = Office(Home(folder / "director"), lambda: self.now)
        self.director = Director(self.office, founding.create(self.office, file))
        self.homes = {ship: Home(folder / "players" / ship) for ship in ships}
        self.keys = {ship: PrivateKey.generate() for ship in ships}
        with self.director.book() as book:
            self.invitation = self.printer.text(founding.invitation(book))
        for ship in ships:
            self._ask(ship, f"enter {ship} HMS {ship.title()}")

    def _ask(self, ship: str, body: str) -> None:
        ledger = player.tournament_in(self.invitation)
        sealed = player.ask(self.homes[ship], ledger, body, self.keys[ship])
        _must_go_well(intake.take_all(self.office, sealed.block.encode()))

    def _post(self, sealed: signing.Sealed) -> None:
        _must_go_well(judge_intake.take_all(self.office, sealed.block.encode(), "a bot").refusals)

    def _update(self, at: datetime) -> None:
        self.now = at
        _must_go_well(rounds.update(self.director, lambda moment: moment <= at))

    def play_round(self) -> None:
        rounds.call(self.director)
        self._update(self.now)
        played = self.director.ledger.rounds[-1]
        for board in played.boards:
            for seat, ship in board.seats.items():
                letter = self.printer.text(games.letter_for(self.director, ship))
                self._post(signing.join(self.homes[ship], letter, [seat], self.keys[ship], None))
        self._update(self.now)
        for board in played.boards:
            self._play(board)
        self._update(self.now + timedelta(minutes=1))
        if self.director.ledger.rounds[-1].unsettled:
            self._update(played.ends)

    def _play(self, board: Board) -> None:
        assert board.game is not None
        for _ in range(_TURNS_IN_A_ROUND):
            with self.office.campaign(board.game.game) as campaign:
                if not campaign.is_open:
                    break
                turn, due = campaign.ledger.turn, campaign.ledger.due
            for seat in due or [self.chance.choice(list(board.seats))]:
                self._send_orders(board.game.game, seat, board.seats[seat])
            turns.run(self.office, board.game.game, turn)
        if self.director.ledger.plan.signed_results:
            places = ", ".join(self.chance.sample(board.players, len(board.players)))
            for ship in board.players:
                self._ask(ship, f"result {board.label}: {places}")

    def _send_orders(self, game: str, seat: str, ship: str) -> None:
        with self.office.campaign(game) as campaign:
            report, rules = (
                reporting.gather(campaign, seat, campaign.ledger.last_run),
                campaign.rules,
            )
            view = rules.view(campaign.state_in(campaign.ledger.turn), seat)
        text = "\n".join([self.printer.form(report), *rules.bot(view, self.chance)])
        self._post(signing.sign(self.homes[ship], signing.read_form(text), self.keys[ship]))
