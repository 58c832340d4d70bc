"""Holding the words posted with proofs to what the proofs show, since true ones can carry lies."""

import re
import unicodedata
from dataclasses import replace

from pbem.audit.proofs import Finding, weigh
from pbem.errors import Refused
from pbem.proof.armour import blocks
from pbem.proof.excerpts import LABEL, NO_PROOF, Proof
from pbem.reports.render import Printer
from pbem.text import printable, typewriter

_MOST_PROOFS = 100
_HOW_TO_CHECK = "To check it, save all this text and run: pbem audit FILE"
_OUR_WORDS = re.compile(
    r"Roll\d+\.\d+_\d+d\d|Checkthatitsid|werefixedbeforehand|bywayoftheseed|forturn\d+werefiled"
    r"|isentry\d+ofthelog|noothersealisopened|Therefereeskeysignedboth|Onlytheauditofawholeexport"
    r"|THEPROOFHOLDS|Thetimeistherefereesword"
)
"""As gists: what tells a summary of ours, whole or in part, from somebody's own words."""
_OTHER_WORDS = "The other words in this text."


def check_text(text: str) -> Finding:
    """What the last proof in a text shows, with any others under `earlier`.

    Raises `Refused` unless every proof holds, and every summary is that of one of them.
    """
    proofs, words, damage = _take_apart(text)
    findings = []
    for number, proof in enumerate(proofs, 1):
        try:
            findings.append(weigh(proof))
        except Refused as fault:
            which = f"proof {number} of {len(proofs)}: " * (len(proofs) > 1)
            raise Refused(which + fault.message) from None
    rest = _gist(words)
    for finding in findings:
        for wording in _wordings(finding):
            rest = rest.replace(_gist(wording), " ")
    rest = rest.replace(_gist(_HOW_TO_CHECK), " ")
    if damage and _gist(f"BEGIN {LABEL}") in rest:  # Not just a fence in some proof's own words.
        raise damage
    if _OUR_WORDS.search(rest):
        true = " Or: ".join(" ".join([f"{f.headline}.", *f.shown[:2]]) for f in findings)
        raise Refused(f"its words are not what its proof shows, which begins: {true}")
    *earlier, last = findings
    others = (_OTHER_WORDS,) * bool(re.search(r"[^\W_]", rest))
    return replace(last, earlier=tuple(earlier), unchecked=last.unchecked + others)


def _take_apart(text: str) -> tuple[list[Proof], str, Refused | None]:
    """Each proof once, though a reply may quote it; the rest; and why some block is no proof."""
    found = list(blocks(LABEL, text))
    if len(found) > _MOST_PROOFS:
        raise Refused(f"it holds over {_MOST_PROOFS} proofs. Check them a part at a time.")
    proofs: list[Proof] = []
    pieces, start, damage = [], 0, None
    for block in found:
        try:
            proof = Proof.of(block, among=len(found))
        except Refused as fault:
            damage = fault
            continue
        proofs += [proof] * (proof not in proofs)
        pieces.append(text[start : block.start])
        start = block.end
    if not proofs:
        raise damage or Refused(NO_PROOF)
    return proofs, "\n".join([*pieces, text[start:]]), damage


def _wordings(finding: Finding) -> list[str]:
    """Longest first: as `pbem audit` prints it, with and without its last part, and as posted."""
    shown = finding, replace(finding, unchecked=()), replace(finding, block=" ")
    return [Printer().text(form).removesuffix(f"{_HOW_TO_CHECK}\n") for form in shown]


def _gist(text: str) -> str:
    """Letters, digits and signs, however a forum has wrapped and quoted them.

    What parts two digits is kept, or 6.25 could pass for 62.5, and a 1 and a 2 for 12.
    """
    text = unicodedata.normalize("NFKC", typewriter(printable(typewriter(text))))
    text = re.sub(r"(?<!\S)-(?!\S)|_", " ", text)
    text = re.sub(r"(?<=\d)(?!\.\d)[^\w+%-]+(?=\d)", "_", text)
    return "".join(re.findall(r"[\w+%-]|(?<=\d)\.(?=\d)", text))
