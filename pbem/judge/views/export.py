"""Writing a game out for anyone to audit. Exporting logs nothing."""

from dataclasses import dataclass
from pathlib import Path

from pbem import files
from pbem.judge.core.office import Office
from pbem.proof import exports
from pbem.proof.encoding import canonical, to_json
from pbem.proof.entries import Entry
from pbem.proof.phases import Phase
from pbem.proof.seals import Opening
from pbem.signedlog.exporting import exporting


@dataclass(frozen=True)
class Exported:
    entries: int
    over: bool
    with_openings: bool


def export(office: Office, name: str, folder: Path, *, secrets: bool = False) -> Exported:
    with office.campaign(name) as campaign:
        log, over = campaign.published(), campaign.ledger.phase is Phase.OVER
        openings = list(campaign.log.openings(campaign.size)) if over or secrets else None
    path = folder / exports.OPENINGS
    with exporting(log, folder, private=[] if over else [path]) as contents:
        if openings is None:
            files.remove(path)  # An earlier export with --secrets must not leak through this.
        else:
            entries = (Entry.parse(line, trusted=True).data for line in log.lines)
            shown = {data.seal for data in entries if isinstance(data, Opening)}
            closed = (canonical(to_json(item)) for item in openings if item.seal not in shown)
            contents[path] = b"".join(line + b"\n" for line in closed)
    return Exported(len(log.lines), over, openings is not None)
