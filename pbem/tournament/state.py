"""What a tournament's entries add up to."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from pbem.errors import Refused
from pbem.text import did_you_mean, listed, quoted
from pbem.tournament.entries import (
    Basis,
    Call,
    Cause,
    Draw,
    Game,
    Outcome,
    Result,
    Ruling,
    Tournament,
)
from pbem.tournament.plan import Plan


@dataclass
class Entrant:
    name: str
    keys: list[str]
    """The present one is last."""
    digest: str | None
    """Of the player's signed request to enter, which feeds the draws."""
    withdrawn: bool = False

    @property
    def key(self) -> str:
        return self.keys[-1]


@dataclass
class Board:
    label: str
    """Its round and its number, such as "2.1"."""
    seats: dict[str, str]
    seen: str
    """The tournament's tree up to its draw, which its game's entry 0 names."""
    game: Game | None = None
    result: Result | None = None
    forfeits: dict[str, Cause] = field(default_factory=dict)
    """Those that the tournament's log shows. The game's may show more."""
    statements: dict[str, Outcome] = field(default_factory=dict)
    """The result that each player last signed."""
    signings: int = 0
    ruled: Outcome | None = None

    @property
    def players(self) -> list[str]:
        return list(self.seats.values())

    @property
    def void(self) -> bool:
        return self.ruled is not None and self.ruled.basis is Basis.VOID

    @property
    def outcome(self) -> Outcome | None:
        """None while it is in play. Even a ruled result waits for the audit of its game."""
        if self.result:
            return self.ruled or self.result.outcome
        return self.ruled if self.void else None


@dataclass
class Round:
    number: int
    draw: Draw
    beacon_round: int | None
    boards: list[Board]
    drawn: datetime
    join_by: datetime
    ends: datetime

    @property
    def unsettled(self) -> list[Board]:
        return [board for board in self.boards if board.outcome is None]


@dataclass
class Protest:
    n: int
    round: int
    player: str
    words: str
    answer: int | None = None


@dataclass
class State:
    id: str
    first: Tournament
    players: dict[str, Entrant] = field(default_factory=dict)
    rounds: list[Round] = field(default_factory=list)
    call: Call | None = None
    """One that waits for its draw."""
    called: list[str] = field(default_factory=list)
    """The field as the latest call closed it."""
    protests: dict[int, Protest] = field(default_factory=dict)
    rulings: dict[int, Ruling] = field(default_factory=dict)
    seeds: tuple[str, ...] = ()
    curtailed: bool = False
    over: bool = False

    @property
    def name(self) -> str:
        return self.first.name

    @property
    def plan(self) -> Plan:
        return self.first.plan

    @property
    def board_size(self) -> int:
        return len(self.first.game.seats)

    @property
    def entries_open(self) -> bool:
        return not (self.rounds or self.call)

    @property
    def open_protests(self) -> list[Protest]:
        return [protest for protest in self.protests.values() if protest.answer is None]

    def boards(self) -> Iterator[Board]:
        return (board for played in self.rounds for board in played.boards)

    def board(self, label: str) -> Board:
        for played in self.rounds:
            if label.startswith(f"{played.number}."):
                for board in played.boards:
                    if board.label == label:
                        return board
        latest = listed(board.label for played in self.rounds[-1:] for board in played.boards)
        hint = f"This round has {latest}." if latest else "None has been drawn."
        raise Refused(f"there is no board {quoted(label)}. {hint}")

    def round_of(self, board: Board) -> Round:
        return self.rounds[int(board.label.partition(".")[0]) - 1]

    def no_such_player(self, player: str) -> str:
        hint = did_you_mean(player, self.players) or " See `pbem tournament status`."
        return f"no player is called {quoted(player)}.{hint}"

    def entrant(self, player: str) -> Entrant:
        if player not in self.players:
            raise Refused(self.no_such_player(player))
        return self.players[player]

    def holder_of(self, key: str) -> str | None:
        return next((player for player, held in self.players.items() if held.key == key), None)
