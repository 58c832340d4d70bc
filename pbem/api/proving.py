"""Making a proof to post: of a roll, a filed order or a secret."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pbem import files
from pbem.api.documents import Document, Given, bytes_of, fuller, naming
from pbem.api.player import Player
from pbem.audit import derivation, proving
from pbem.audit.export import Export
from pbem.audit.proofs import weigh
from pbem.claims import finding
from pbem.errors import Refused, WrongUse
from pbem.mail.parts import parts_of
from pbem.player.reading import own_messages
from pbem.proof.evidence import Evidence
from pbem.proof.excerpts import Proof


def prove(
    source: Given,
    *,
    roll: str | None = None,
    seal: str | None = None,
    orders: Given | None = None,
    player: Player | None = None,
) -> Document:
    """`source` is a report as JSON, a receipt, or the `Path` of an export.

    From a report, prove a `roll` such as "3.2", or open the `seal` with that label. From a receipt,
    prove the filing; and what it said, given its `orders` and the `player` who signed them.
    """
    if bool(roll) + bool(seal) + bool(orders) > 1:
        raise WrongUse("give only one of --roll, --seal and --orders.")
    wanted, signed = derivation.roll_name(roll) if roll else None, None
    if orders:
        with bytes_of(orders) as data:
            signed = own_messages(data, player._key if player else None)[-1]
    with naming(source):
        if isinstance(source, Path) and files.as_typed(source).is_dir():
            if not wanted:
                raise WrongUse("from an export, say which roll: --roll T.K")
            return with_summary(proving.Source.of_export(one_game(source)).roll(*wanted))
        evidence = evidence_in(fuller(source))
        if wanted:
            return with_summary(proving.Source.of_report(evidence).roll(*wanted))
        if seal:
            return with_summary(proving.Source.of_report(evidence).seal(seal, evidence.openings))
        return with_summary(proving.filing(evidence, signed))


def with_summary(proof: Proof) -> Document:
    """A proof under its own summary. Making one checks it."""
    return Document(replace(weigh(proof), block=proof.block()))


def evidence_in(given: Given) -> Evidence:
    with bytes_of(given) as data:
        with suppress(Refused):  # What is signed says more than the words around it.
            if signed := list(finding.find(data, None).signed.values()):
                return Evidence.of(signed[-1].json.fields)
        texts = [part.text() for part in parts_of(data)] or [""]
        # In a saved mail, the attached JSON says more than the text.
        return Evidence.read(next((text for text in texts if text.startswith("{")), texts[0]))


def one_game(folder: Path) -> Export:
    if (export := Export(folder)).kind() == "tournament":
        raise WrongUse(f"{folder} is a tournament. Give one game, as in {folder / 'games' / '1.1'}")
    return export
