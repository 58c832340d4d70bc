"""Which openings count as a seat's own."""

from collections.abc import Iterable, Sequence

from pbem.claims.claim import Contradiction
from pbem.proof.entries import Entry, Seal
from pbem.proof.seals import Opening
from pbem.rules.results import is_runner_label, seat_label
from pbem.text import quoted


def own_openings(
    turn: Sequence[Entry], seat: str | None, openings: Iterable[Opening]
) -> dict[int, Opening]:
    """By entry. Each must open a `seal` entry of this very turn, and none that is another's."""
    seals = {e.data.seal: (e.n, e.data.label) for e in turn if isinstance(e.data, Seal)}
    own, label_of_seat = {}, seat and seat_label(seat)
    for opening in openings:
        if not opening.is_true():
            raise Contradiction("an opening in it does not hash to its seal.")
        if opening.seal not in seals:
            raise Contradiction(
                "it opens a seal that is not among its turn's results: its secrets are false.", turn
            )
        n, label = seals[opening.seal]
        if seat is None or (is_runner_label(label) and label != label_of_seat):
            raise Contradiction(f"it opens the seal {quoted(label)}, which is not its own.", turn)
        own[n] = opening
    if any(label == label_of_seat and n not in own for n, label in seals.values()):
        raise Contradiction(f"it leaves the seal {label_of_seat} unopened.", turn)
    return own


def by_label(turn: Iterable[Entry], openings: Iterable[Opening]) -> dict[str, object]:
    values = {opening.seal: opening.value for opening in openings}
    seals = (entry.data for entry in turn if isinstance(entry.data, Seal))
    return {seal.label: values[seal.seal] for seal in seals if seal.seal in values}


def seat_opened(turn: Iterable[Entry], openings: Iterable[Opening]) -> str:
    """Whose report it is, by the one seat's seal among its openings."""
    prefix = seat_label("")
    seats = [label for label in by_label(turn, openings) if label.startswith(prefix)]
    if len(seats) != 1:
        raise Contradiction("it does not open one seat's seal of its turn: its secrets are false.")
    return seats[0].removeprefix(prefix)
