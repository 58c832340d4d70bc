"""A tournament's terms, results and rulings, in the words that letters and audits both use."""

from datetime import datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

from pbem.proof.encoding import from_timestamp
from pbem.proof.keys import PublicKey
from pbem.text import listed, plural, quoted
from pbem.tournament import pairing, scoring
from pbem.tournament.entries import (
    Adjustment,
    Award,
    Basis,
    Clock,
    Curtailment,
    Extension,
    Forfeit,
    Outcome,
    Places,
    Rekey,
    Removal,
    Ruling,
    Seeding,
    Void,
)
from pbem.tournament.plan import System, TieBreak, Unfinished
from pbem.tournament.state import Board, State

LONGEST_REASON = 500
TIE_BREAKS = {
    TieBreak.BUCHHOLZ: "Buchholz (the points of all opponents)",
    TieBreak.SONNEBORN_BERGER: "Sonneborn-Berger (the points of all beaten, and half of all tied)",
    TieBreak.GAME_SCORE: "game score (the sum of the games' own scores)",
}
_UNFINISHED = {
    Unfinished.SCORE: "is scored as it stands",
    Unfinished.DRAW: "is a tie",
    Unfinished.LOSS: "gives nobody any points",
}
_BEACON_DRAWS = "The director's committed dice and drand's beacon, which nobody can steer."
_PLAIN_DRAWS = (
    "The director's committed dice and the players' signed entries. With no beacon, the director "
    "can foresee the draws, and could steer the first."
)
_BEACON_DICE = "Every game uses drand's beacon."
_JOINED_DICE = "Players join each game, so that their own secrets feed its dice."
_BASES = {
    Basis.CONCEDED: "By concession.",
    Basis.AGREED: "By agreement.",
    Basis.SIGNED: "As the players signed it.",
    Basis.UNFINISHED: "Unfinished at the round's end.",
    Basis.RULING: "By ruling.",
}


def figure(value: Fraction | float | str) -> str:
    return f"{float(Fraction(value)):.2f}".rstrip("0").rstrip(".")


def zone_of(state: State) -> ZoneInfo:
    try:
        return ZoneInfo(state.first.game.policies["deadline"]["zone"])
    except (LookupError, TypeError, ValueError, OSError):  # The games have no clock.
        return ZoneInfo("UTC")


def local(state: State, moment: datetime) -> str:
    when = moment.astimezone(zone_of(state))
    return f"{when:%A} {when.day} {when:%B %Y, %H:%M} ({when.tzinfo})"


def system(state: State) -> str:
    name = "Swiss" if state.plan.system is System.SWISS else state.plan.system
    return f"A {name} tournament of {state.first.game.rules}"


def ranking(state: State) -> str:
    first = ["the round reached, and their place in it"] * (state.plan.system is System.KNOCKOUT)
    steps = [*first, "points", *map(TIE_BREAKS.__getitem__, state.plan.tie_breaks)]
    return f"Players rank by {'; then '.join(steps)}. Any who are still level share a rank."


def terms(state: State) -> dict[str, str]:
    """All that a player agrees to by entering, under headings."""
    plan, game, size = state.plan, state.first.game, state.board_size
    rounds = pairing.planned_rounds(state)
    length = {
        System.SWISS: plural(rounds, "round") if rounds else "Enough rounds to part the field",
        System.ROUND_ROBIN: "Everyone meets everyone" + f" {plan.cycles} times" * (plan.cycles > 1),
        System.KNOCKOUT: f"From each board {plural(plan.advance, 'player')} will go on",
    }[plan.system]
    short = f" A board may have as few as {plan.fewest_seats}." * (plan.fewest_seats < size)
    parted = " To go on, they are parted by game score, then by fewer missed turns, then by lot."
    parted *= plan.system is System.KNOCKOUT
    unscored = plan.signed_results and plan.unfinished is Unfinished.SCORE
    forfeits = [
        *[f"has not joined {plural(plan.join_days, 'day')} after the draw"] * (not game.beacon),
        *[f"misses {plural(plan.forfeit_after, 'deadline')} in a row"]
        * bool(plan.forfeit_after and game.policies.get("deadline")),
        "withdraws",
    ]
    signing = "The players of a board all sign its result, or else the director rules on it. "
    cut_off = _UNFINISHED[Unfinished.DRAW if unscored else plan.unfinished]
    return {
        "Rounds": f"{length}. Each round lasts {plural(plan.round_days, 'day')}, unless its letter "
        "says otherwise.",
        "Seats": f"{listed(game.seats)}.{short}",
        "Points": f"{listed(map(figure, plan.points))} by place, and {figure(plan.bye_points)} for "
        f"a bye. Players who tie share their places' points.{parted}",
        "Ranks": ranking(state),
        "Results": signing * plan.signed_results
        + f"A game that is unfinished at its round's end {cut_off}.",
        "Forfeits": f"A game gives no points to a player who {listed(forfeits, 'or')}.",
        "Draws": _BEACON_DRAWS if state.first.beacon else _PLAIN_DRAWS,
        "Dice": _BEACON_DICE if game.beacon else _JOINED_DICE,
    }


def seating(board: Board) -> str:
    return " v ".join(f"{player} ({seat})" for seat, player in board.seats.items())


def placing(places: Places, scores: dict[str, int]) -> str:
    """As a player would type it."""
    return ", ".join(
        " = ".join(f"{player} {scores.get(player, '')}".strip() for player in group)
        for group in places
    )


def result(outcome: Outcome) -> str:
    if outcome.basis is Basis.VOID:
        return "Void, by ruling."
    top = outcome.places[0] if outcome.places else ()
    verdict = f"{listed(top) or 'Nobody'} {'tie' if len(top) > 1 else 'wins'}"
    more = outcome.scores or len(outcome.places) > 1 + (sum(map(len, outcome.places)) == 2)
    sentences = [
        f"{verdict}: {placing(outcome.places, outcome.scores)}." if more else f"{verdict}.",
        *(f"{player} forfeits ({cause})." for player, cause in outcome.forfeits.items()),
        _BASES.get(outcome.basis, ""),
    ]
    return " ".join(filter(None, sentences))


def settlement(state: State, board: Board) -> str:
    """A settled board's result, and what comes of it where its places do not tell."""
    outcome, played = board.outcome, state.round_of(board)
    assert outcome is not None
    said = result(outcome)
    if scoring.is_pointless(state.plan, outcome) and not board.void:
        said += " Nobody scores."
    if state.plan.system is System.KNOCKOUT:
        through = scoring.going_on(state.plan, played, board)
        if through and (board.void or len(through) > 1 or len(outcome.places[0]) > 1):
            title = "The tournament's winner" if scoring.is_final(played) else "Going on"
            said += f" {title}: {listed(through)}."
    return said


def ruling(state: State, n: int, data: Ruling) -> str:
    on = "" if data.protest is None else f", on protest {data.protest}"
    reason = quoted(data.reason, LONGEST_REASON)
    return f"Ruling {n}{on}: {_change(state, data)}. Reason: {reason}"


def _change(state: State, data: Ruling) -> str:
    match data:
        case Award():
            return f"the result on board {data.board} is {placing(data.places, data.scores)}"
        case Forfeit():
            return f"{data.player} forfeits on board {data.board}"
        case Void():
            return f"board {data.board} is void, and gives no points"
        case Removal():
            return f"{data.player} leaves the tournament"
        case Adjustment():
            points = Fraction(data.points)
            verb, unit = "gains" if points > 0 else "loses", "s" * (abs(points) != 1)
            return f"{data.player} {verb} {figure(abs(points))} point{unit}"
        case Rekey():
            return f"{data.player} now has the key {PublicKey.parse(data.key).fingerprint}"
        case Extension():
            what = "players may join until" if data.joining else "the round now ends on"
            return f"{what} {local(state, from_timestamp(data.until))}"
        case Curtailment():
            return "no further round is played"
        case Seeding():
            return f"the seeds, strongest first, are {listed(data.players)}"
        case Clock():
            return "the log is dated afresh from here, by the director's clock"
    return "nothing changes"
