"""The order that a tournament's entries must keep.

The director passes each entry through a ledger before writing it and the audit after reading it,
so both hold the log to the same rules.
"""

from datetime import datetime, timedelta

from pbem.errors import Refused
from pbem.proof import beacon
from pbem.proof.chain import Chain
from pbem.proof.checkpoint import seen
from pbem.proof.encoding import from_timestamp, to_timestamp
from pbem.proof.keys import PublicKey
from pbem.proof.signed import Signed
from pbem.proof.tree import Frontier, leaf_hash
from pbem.text import listed, plural
from pbem.tournament import amendments, messages, pairing, scoring
from pbem.tournament.entries import (
    FORMAT,
    Call,
    Cause,
    Clock,
    Draw,
    End,
    Entry,
    Game,
    Player,
    Request,
    Result,
    Ruling,
    Tournament,
)
from pbem.tournament.plan import MOST_IN_A_ROUND_ROBIN, MOST_PLAYERS, System
from pbem.tournament.state import Board, Entrant, Protest, Round, State

_MOST_PROTESTS = 3  # From one player in one round, since each holds up the next.
_MOST_STATEMENTS = 50


class Ledger(State):
    def __init__(self, entry: Entry):
        first = entry.data
        if not isinstance(first, Tournament) or entry.n != 0:
            raise Refused("a tournament's log must begin with its `tournament` entry, number 0.")
        if first.format != FORMAT:
            raise Refused(f"it is in format {first.format}, and this pbem reads {FORMAT}. Upgrade.")
        if first.beacon and first.beacon.chain != beacon.CHAIN:
            raise Refused("its beacon is not drand's quicknet, the only one that pbem can check.")
        seats = first.game.seats
        if not first.plan.fewest_seats <= len(first.plan.points) == len(set(seats)) == len(seats):
            raise Refused("its points or its smallest board do not fit its seats.")
        super().__init__(leaf_hash(entry.line).hex(), first)
        self.director, self.at = PublicKey.parse(first.director), entry.at
        self.tree, self._chain = Frontier(), Chain(first.anchor, 1, first.anchor)
        self.tree.append(leaf_hash(entry.line))
        self.texts: dict[str, int] = {}  # The entry that holds each signed text, by its digest.

    @property
    def size(self) -> int:
        return self.tree.size

    def take(self, entry: Entry, *, trusted: bool = False) -> None:
        """Add the next entry, or raise `Refused` with the reason that it cannot follow.

        The draw of a `trusted` entry, one of the director's own, is not made again.
        """
        data = entry.data
        if entry.n != self.size:
            raise Refused(f"it is numbered {entry.n}, so an entry is missing or repeated.")
        if entry.at < self.at and not isinstance(data, Clock):
            raise Refused("it is dated before the entry that it follows.")
        if self.over:
            raise Refused(f"{self.name} is over.")
        if self.call and not isinstance(data, Draw | Request | Clock):
            raise Refused(f"round {len(self.rounds) + 1} is called, and must be drawn first.")
        match data:
            case Player():
                self._register(entry.n, data)
            case Request():
                self._request(entry.n, data)
            case Call():
                self._call(entry.at, data)
            case Draw() if not trusted:
                self._check_draw(data)
            case Game():
                self._game(data)
            case Result():
                self._result(data)
            case Ruling():
                amendments.apply(self, entry, data)
            case End():
                self._end(data)
            case Tournament():
                raise Refused("a log has one `tournament` entry.")
        self.tree.append(leaf_hash(entry.line))
        self.at = entry.at
        if isinstance(data, Draw):
            self._open_round(data)

    def _signed(self, n: int, signed: Signed, player: str, key: str) -> messages.Wish:
        message = messages.Message.read(signed)
        if signed.key.line != key:
            raise Refused(f"it is forged: the key of {player} did not sign it.")
        if message.tournament != self.id:
            raise Refused("it was signed for another tournament.")
        if self.texts.setdefault(signed.digest, n) != n:
            raise Refused("it logs a second time a request that was already in the log.")
        return message.wish

    def _register(self, n: int, data: Player) -> None:
        most = MOST_IN_A_ROUND_ROBIN if self.plan.system is System.ROUND_ROBIN else MOST_PLAYERS
        if not self.entries_open:
            raise Refused("entries closed when the first round was called.")
        if data.player in self.players:
            raise Refused(f"another player is called {data.player}. Choose another name.")
        if len(scoring.active(self)) >= most:
            raise Refused(f"a {self.plan.system} tournament has at most {most} players.")
        amendments.check_key(self, data.key)
        signed = Signed.from_record(data.signed) if data.signed is not None else None
        wish = messages.Enter(data.player, messages.full_name(data.name))
        if signed and self._signed(n, signed, data.player, data.key) != wish:
            raise Refused(f"{data.player} did not sign a request to enter under that name.")
        digest = signed.digest if signed else None
        self.players[data.player] = Entrant(data.name, [data.key], digest)

    def _request(self, n: int, data: Request) -> None:
        player, signed = data.player, Signed.from_record(data.signed)
        match self._signed(n, signed, player, self.entrant(player).key):
            case messages.Withdraw():
                amendments.withdraw(self, player, Cause.WITHDREW)
            case messages.Protest(words):
                now = len(self.rounds)
                before = [p for p in self.protests.values() if (p.round, p.player) == (now, player)]
                if len(before) >= _MOST_PROTESTS:
                    raise Refused(f"a player may make {_MOST_PROTESTS} protests in a round.")
                self.protests[n] = Protest(n, now, player, words)
            case messages.Statement() as statement:
                self._statement(player, statement)
            case messages.Enter():
                raise Refused(f"this key has already entered, as {player}.")

    def _statement(self, player: str, statement: messages.Statement) -> None:
        board = self.board(statement.board)
        if not self.plan.signed_results:
            raise Refused(
                f"the rules of {self.first.game.rules} decide its games. To end one early, "
                "send `concede` or `draw` with `pbem ask`."
            )
        if player not in board.players:
            raise Refused(f"{player} does not play on board {board.label}.")
        if board.outcome:
            raise Refused(f"board {board.label} is settled. If it is wrong, send a protest.")
        if board.signings >= _MOST_STATEMENTS:
            raise Refused(f"board {board.label} has had too many results. Ask for a ruling.")
        amendments.check_places(board, statement.outcome)
        board.statements[player] = statement.outcome
        board.signings += 1

    def _must_be_settled(self) -> None:
        if waiting := [board.label for played in self.rounds[-1:] for board in played.unsettled]:
            raise Refused(
                f"round {len(self.rounds)} has no result yet on board {listed(waiting)}. "
                f"It ends at {to_timestamp(self.rounds[-1].ends)}."
            )
        if protests := [protest.n for protest in self.open_protests]:
            raise Refused(
                f"protest {listed(protests)} has no answer. "
                f"Give one with `pbem tournament rule` and --protest {protests[0]}."
            )

    def _call(self, at: datetime, data: Call) -> None:
        self._must_be_settled()
        field, named = pairing.field(self), self.first.beacon
        if pairing.is_last_round(self):
            raise Refused(
                f"round {len(self.rounds)} was the last. Close the tournament with "
                "`pbem tournament finish`."
            )
        if len(field) < self.plan.fewest_seats:
            raise Refused(
                f"a board needs {self.plan.fewest_seats} players, and {self.name} has "
                f"{plural(len(field), 'player')}. See `pbem tournament invite` and `register`."
            )
        if data.beacon_round != (number := named.round_for(at) if named else None):
            raise Refused(f"the call's beacon round should be {number or 'null'}.")
        if data.ends is not None:
            amendments.check_date(from_timestamp(data.ends), at)
        self.call, self.called = data, field

    def _check_draw(self, data: Draw) -> None:
        if self.call is None:
            raise Refused("it draws a round that was never called.")
        if not self._chain.has(data.link, number := len(self.rounds) + 1):
            raise Refused(f"the director's link is not link {number} of the committed chain.")
        if (self.call.beacon_round is None) != (data.beacon is None):
            raise Refused(
                "a draw has the beacon's signature when its call names a round, only then."
            )
        if self.call.beacon_round and data.beacon is not None:
            beacon.verify(self.call.beacon_round, data.beacon)
        true = pairing.draw(self, data.link, data.beacon)
        if data.seed != true.seed:
            raise Refused("the seed is not the hash of the director's link and the entries.")
        if data.order != true.order:
            raise Refused(f"the dice draw the players as {listed(true.order)}.")
        if data != true:
            boards = "; ".join(" v ".join(board.values()) for board in true.boards)
            raise Refused(f"its boards, seats or byes are not the draw's, which gives: {boards}.")

    def _open_round(self, data: Draw) -> None:
        assert self.call is not None
        number, head = len(self.rounds) + 1, seen(self.size, self.tree.root())
        boards = []
        for place, drawn in enumerate(data.boards, 1):
            seats = {seat: drawn[seat] for seat in self.first.game.seats if seat in drawn}
            gone = (player for player in seats.values() if self.players[player].withdrawn)
            forfeits = dict.fromkeys(gone, Cause.WITHDREW)
            boards.append(Board(f"{number}.{place}", seats, head, forfeits=forfeits))
        ends = from_timestamp(self.call.ends) if self.call.ends else self.at
        if ends <= self.at:
            ends = self.at + timedelta(days=self.plan.round_days)
        join_by = min(self.at + timedelta(days=self.plan.join_days), ends)
        played = Round(number, data, self.call.beacon_round, boards, self.at, join_by, ends)
        self.rounds.append(played)
        self.call = None

    def _game(self, data: Game) -> None:
        board = self.board(data.board)
        if board.game:
            raise Refused(f"board {board.label} already has its game, and is played only once.")
        board.game = data

    def _result(self, data: Result) -> None:
        board = self.board(data.board)
        if board.game is None or board.outcome:
            raise Refused(f"board {board.label} has no game, or already has its result.")
        amendments.check_places(board, data.outcome)
        board.result = data

    def _end(self, data: End) -> None:
        self._must_be_settled()
        if not pairing.is_last_round(self):
            raise Refused(
                f"round {len(self.rounds) + 1} is still to be played. Draw it with "
                "`pbem tournament round`, or rule that the `last round` has been played."
            )
        if data != scoring.final_table(self):
            raise Refused("its standings are not those that the results give.")
        self.over = True
