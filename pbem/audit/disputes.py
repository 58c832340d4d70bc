"""Making and checking the proof that a referee signed a false document."""

from dataclasses import replace

from pbem.audit.export import Export
from pbem.audit.proofs import Finding
from pbem.audit.proving import Source
from pbem.claims.claim import Contradiction
from pbem.claims.disputes import LABEL, Dispute
from pbem.errors import Refused
from pbem.proof.armour import blocks
from pbem.proof.documents import SignedDocument
from pbem.reports import layout

_MOST_DISPUTES = 20


def written(export: Export, document: SignedDocument, found: Contradiction) -> str:
    """The proof, under any warning. Raises `Refused` if it would not convince a stranger."""
    cut = Source.of_export(export).proof_of(found.entries)
    dispute = replace(Dispute.of(document, found), checkpoint=cut.checkpoint, excerpt=cut.excerpt)
    dispute.weigh()
    words = f"Anyone can check this proof with `pbem audit FILE`.{dispute.warning}"
    return f"{layout.paragraph(words)}\n{dispute.block()}"


def check_text(text: str) -> Finding | None:
    """What the disputes in a text show; or None if it has none. Each of them must hold."""
    found = list(blocks(LABEL, text))
    if len(found) > _MOST_DISPUTES:
        raise Refused(f"it holds over {_MOST_DISPUTES} disputes. Check them a part at a time.")
    findings = [_finding(Dispute.from_block(block)) for block in found]
    return replace(findings[-1], earlier=tuple(findings[:-1])) if findings else None


def _finding(dispute: Dispute) -> Finding:
    upheld = dispute.weigh()
    ledger, why = upheld.ledger, upheld.falsehood
    return Finding(
        ledger.id,
        ledger.game.name,
        ledger.referee.fingerprint,
        f"The referee signed a false {upheld.kind}",
        (why[:1].upper() + why[1:],),
        unchecked=(f"Any other words in this text, and any other proof.{dispute.warning}",),
    )
