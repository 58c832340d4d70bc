"""The director's rulings, read from plain words."""

import re
from fractions import Fraction
from typing import TypedDict

from pbem.errors import Refused, WrongUse
from pbem.proof.keys import PublicKey
from pbem.reports.documents import Notice
from pbem.text import quoted, typewriter
from pbem.tournament import messages, words
from pbem.tournament.director import boards, planfile, rounds
from pbem.tournament.director.book import Director
from pbem.tournament.entries import (
    Adjustment,
    Award,
    Clock,
    Curtailment,
    Extension,
    Forfeit,
    Rekey,
    Removal,
    Ruling,
    Seeding,
    Void,
)
from pbem.tournament.state import State

_FORMS = (
    "result BOARD: PLACES; forfeit BOARD PLAYER; void BOARD; withdraw PLAYER; award N to PLAYER; "
    "deduct N from PLAYER; key PLAYER FILE; extend DATE; extend joining DATE; last round; "
    "seed PLAYERS; clock; dismiss"
)


class _Grounds(TypedDict):
    reason: str
    protest: int | None


def rule(director: Director, typed: str, reason: str, protest: int | None) -> Notice:
    if not 0 < len(reason.strip()) <= words.LONGEST_REASON:
        raise Refused(
            f"give a reason, of up to {words.LONGEST_REASON} characters. All will read it."
        )
    ruling = _read(director.ledger, typed, _Grounds(reason=reason.strip(), protest=protest))
    if isinstance(ruling, Removal):
        boards.catch_up(director, ruling.player)  # A game already won must not be forfeited.
    with director.book() as book:
        ledger, n = book.ledger, book.append(ruling)[0].n
        named = [ruling.player] if isinstance(ruling, Removal) else []
        named += [] if protest is None else [ledger.protests[protest].player]
        return book.announce("Ruling", words.ruling(ledger, n, ruling), also=tuple(named))


def _read(state: State, typed: str, grounds: _Grounds) -> Ruling:
    if statement := messages.statement_in(typed):
        return Award(statement.board, statement.outcome.places, statement.outcome.scores, **grounds)

    def player(name: str) -> str:
        state.entrant(name)
        return name

    as_typed = typewriter(typed).split()
    match [word.lower() for word in as_typed]:
        case ["forfeit", board, name]:
            return Forfeit(board, player(name), **grounds)
        case ["void", board]:
            return Void(board, **grounds)
        case ["withdraw", name]:
            return Removal(player(name), **grounds)
        case ["award", amount, "to", name]:
            return Adjustment(player(name), str(_amount(amount)), **grounds)
        case ["deduct", amount, "from", name]:
            return Adjustment(player(name), str(-_amount(amount)), **grounds)
        case ["key", name, _, *_]:
            key = PublicKey.parse(planfile.key_line(typed.split(None, 2)[2]))
            return Rekey(player(name), key.line, **grounds)
        case ["extend", "joining", _, *_]:
            return Extension(rounds.moment(state, " ".join(as_typed[2:])), True, **grounds)
        case ["extend", _, *_]:
            return Extension(rounds.moment(state, " ".join(as_typed[1:])), False, **grounds)
        case ["last", "round"]:
            return Curtailment(**grounds)
        case ["seed", *names] if seeds := " ".join(names).replace(",", " ").split():
            return Seeding(tuple(map(player, seeds)), **grounds)
        case ["clock"]:
            return Clock(**grounds)
        case ["dismiss"]:
            if grounds["protest"] is None:
                raise WrongUse("say which protest is dismissed, with --protest N.")
            return Ruling(**grounds)
    raise WrongUse(f"{quoted(typed)} is no ruling. The director can rule: {_FORMS}.")


def _amount(typed: str) -> Fraction:
    if not (re.fullmatch(r"[0-9]{1,3}([.,][0-9]{1,2})?", typed) and typed.strip("0.,")):
        raise Refused(f"{quoted(typed)} is no number of points. Give one such as 1 or 0.5.")
    return Fraction(typed.replace(",", "."))
