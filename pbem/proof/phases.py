"""The phases of a game, and which entries each may hold."""

from enum import StrEnum

from pbem.errors import Refused
from pbem.proof.entries import (
    Draw,
    End,
    Entry,
    Event,
    Extension,
    Game,
    Lock,
    Orders,
    Roll,
    Rollback,
    Ruling,
    Seal,
    Seat,
    Seed,
    Turn,
)
from pbem.proof.seals import Opening


class Phase(StrEnum):
    RECRUITING = "recruiting"
    OPEN = "open"
    LOCKED = "locked"
    RESOLVING = "resolving"
    ROLLED_BACK = "rolled back"
    RULED_OVER = "ruled over"
    OVER = "over"


ALLOWED_IN: dict[type, tuple[Phase, ...]] = {
    Game: (),
    Seat: (Phase.RECRUITING, Phase.OPEN),
    Draw: (Phase.RECRUITING,),
    Turn: (Phase.RECRUITING, Phase.RESOLVING, Phase.ROLLED_BACK),
    **dict.fromkeys((Orders, Extension, Rollback, Lock), (Phase.OPEN,)),
    Ruling: (Phase.OPEN, Phase.LOCKED, Phase.RESOLVING),
    Seed: (Phase.LOCKED,),
    **dict.fromkeys((Roll, Event, Seal, Opening), (Phase.RESOLVING,)),
    End: (Phase.OPEN, Phase.RESOLVING, Phase.RULED_OVER),
}
_WHEN = {
    Phase.RECRUITING: "before the first turn",
    Phase.OPEN: "while the turn is open",
    Phase.LOCKED: "between the lock and the seed",
    Phase.RESOLVING: "among the turn's results",
    Phase.ROLLED_BACK: "straight after a rollback",
    Phase.RULED_OVER: "after the ruling that ends the game",
    Phase.OVER: "after the end",
}


def out_of_place(entry: Entry, phase: Phase) -> Refused:
    return Refused(f"a `{entry.type}` entry cannot come {_WHEN[phase]}.")
