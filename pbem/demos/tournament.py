"""`pbem tournament demo`: a tournament file, played through the library by bots."""

import shutil
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from pbem import files
from pbem.api import Document, Game, Player, Referee, WrongUse, bot_orders
from pbem.errors import PbemError
from pbem.proof.encoding import Json, from_timestamp

_SHIPS = (
    *("ajax", "belfast", "cossack", "dido", "exeter", "furious"),
    *("glowworm", "hermes", "illustrious", "jervis", "kelly", "leander"),
)
_MARKER = ".pbem-tournament-demo"
_PARTS = ("director", "players", "export")
_TURNS_IN_A_ROUND = 8  # A longer game meets the round's end.


def play_demo(file: Path, players: int, folder: Path) -> Iterator[Document]:
    """Yields each round as it is settled. Bots take the place of any listed players and beacon."""
    with TemporaryDirectory() as scratch:  # A faulty file must not cost the last demo.
        Referee(scratch).new_tournament(file, practice=True)
    _clear(folder)
    club = _Club(folder, file, _SHIPS[:players])
    tournament = club.tournament
    while tournament.next_step != "finish":
        club.play_round()
        yield tournament.status(brief=True)
    table = tournament.finish()
    tournament.export(folder / "export")
    files.write(folder / "standings.html", table.html())


def _clear(folder: Path) -> None:
    """An earlier demo is replaced; anything else is left alone."""
    with files.using(folder, "write"):
        if folder.exists() and any(folder.iterdir()) and not any(folder.glob(f"{_MARKER}*")):
            raise WrongUse(f"{folder} is not a demo's. Choose another folder with -o DIR.")
        director = Referee(folder / "director")
        made = [tournament.status().json for tournament in director.tournaments()]
        boards = sum(len(played["boards"]) for status in made for played in status["rounds"])
        if len(made) > 1 or len(director.games()) > boards:
            raise WrongUse(f"{director.home} has games of your own. Choose another -o DIR.")
        for part in filter(Path.exists, (folder / part for part in _PARTS)):
            shutil.rmtree(part)
    files.write(folder / _MARKER, "`pbem tournament demo` may replace its folders here.\n")


def _must_go_well(news: str | PbemError | None) -> None:
    if isinstance(news, PbemError):
        raise news


class _Club:
    """A director and players, each with a home of their own, who pass text to one another."""

    def __init__(self, folder: Path, file: Path, ships: tuple[str, ...]):
        self.now, self.chance = datetime.now(UTC).replace(microsecond=0), Random()
        self.director = Referee(folder / "director", clock=lambda: self.now)
        self.tournament = self.director.new_tournament(file, practice=True)
        self.invitation = self.tournament.invitation()
        self.players: dict[str, Player] = {}
        for ship in ships:
            files.make_private_folder(home := folder / "players" / ship)
            self.players[ship] = player = Player(home, home / f"{ship}.key")
            self._post(player.enter(self.invitation, ship, name=f"HMS {ship.title()}"))

    def _post(self, envelope: str) -> None:
        for answer in self.director.submit(envelope):
            for news in answer.refusal, *answer.news:
                _must_go_well(news)

    def _update(self, at: datetime) -> None:
        self.now = at
        self.tournament.update(tell=_must_go_well)

    def play_round(self) -> None:
        self.tournament.next_round(tell=_must_go_well)
        [played] = self.tournament.status(brief=True).json["rounds"]
        for board in played["boards"]:
            for seat, ship in board["seats"].items():
                self._post(self.players[ship].join(self.tournament.letter(ship), seat))
        for board in played["boards"]:
            self._play(board)
        self._update(self.now + timedelta(minutes=1))
        if self.tournament.next_step == "update":
            self._update(from_timestamp(played["ends"]))

    def _play(self, board: Json) -> None:
        game, seats = self.director.game(board["game"]), board["seats"]
        for _ in range(_TURNS_IN_A_ROUND):
            if not (opened := game.report().json["next"]):
                break
            for seat in opened["due"] or [self.chance.choice(list(seats))]:
                self._send_orders(game, seat, seats[seat])
            game.run(opened["turn"])
        if self.tournament.signed_results:
            places = ", ".join(self.chance.sample(list(seats.values()), len(seats)))
            for ship in seats.values():
                result = f"result {board['board']}: {places}"
                self._post(self.players[ship].ask_director(self.invitation, result))

    def _send_orders(self, game: Game, seat: str, ship: str) -> None:
        report = game.report(seat).json
        orders = bot_orders(report["rules"], report["view"])
        self._post(self.players[ship].sign("\n".join([report["form"], *orders])))
