"""What heads a tournament's audit: the director's choices that its rules allow."""

from collections.abc import Mapping
from datetime import timedelta

from pbem.audit.notices import POSITION
from pbem.audit.verdict import Verdict as GameVerdict
from pbem.text import listed, plural, quoted
from pbem.tournament import words
from pbem.tournament.outcomes import Record
from pbem.tournament.state import Board, State


def of_tournament(state: State, games: Mapping[str, GameVerdict]) -> list[str]:
    notices = []
    versions = sorted({quoted(version) for game in games.values() for version in game.versions})
    if len(versions) > 1:
        notices.append(f"Its games were played under rules versions {listed(versions)}.")
    if stale := stale_rounds(state):
        notices.append(
            f"Round {listed(stale)} was called with a round of the beacon that was already known. "
            "The director could foresee its draw."
        )
    if state.rounds and not state.first.beacon:
        signed = any(state.players[player].digest for player in state.rounds[0].draw.order)
        how = "with a friend's entry" if signed else "at will, since no player signed an entry"
        notices.append(
            f"No beacon fed the draws. The director could foresee them, and steer the first {how}."
        )
    usual = timedelta(days=state.plan.round_days)
    if short := [played.number for played in state.rounds if played.ends < played.drawn + usual]:
        notices.append(
            f"Round {listed(short)} was given less than the usual {plural(usual.days, 'day')}."
        )
    for protest in state.protests.values():
        answer = "has no answer yet" if protest.answer is None else f"has ruling {protest.answer}"
        notices.append(
            f"Protest {protest.n}, by {protest.player}, {answer}: {quoted(protest.words, 200)}"
        )
    return notices + [words.ruling(state, n, ruling) for n, ruling in state.rulings.items()]


def stale_rounds(state: State) -> list[int]:
    """Those whose call named a round of the beacon that an earlier draw had shown, or passed."""
    stale, shown = [], 0
    for played in state.rounds:
        if played.beacon_round:
            stale += [played.number] * (played.beacon_round <= shown)
            shown = max(shown, played.beacon_round)
    return stale


def of_board(state: State, board: Board, record: Record, game: GameVerdict) -> list[str]:
    played = state.round_of(board)
    # A tournament's starting position is public, and the same on every board.
    notices = [notice for notice in game.notices if notice != POSITION]
    if late := sum(at > played.ends for at in record.locks):
        notices.append(f"{plural(late, 'turn')} ran after the round's end.")
    if early := sum(at < played.drawn for at in record.locks):
        notices.append(f"It dates {plural(early, 'turn')} before the board was drawn.")
    return [f"Board {board.label}: {notice}" for notice in notices]
