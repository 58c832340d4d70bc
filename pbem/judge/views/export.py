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
    with exporting(log, folder):
        path = folder / exports.OPENINGS
        if openings is None:
            with files.using(path, "remove"):
                if path.exists():  # An earlier export with --secrets must not leak through this.
                    path.unlink()
        else:
            entries = (Entry.parse(line, trusted=True).data for line in log.lines)
            shown = {data.seal for data in entries if isinstance(data, Opening)}
            closed = (canonical(to_json(item)) for item in openings if item.seal not in shown)
            files.write(path, b"".join(line + b"\n" for line in closed), private=not over)
    return Exported(len(log.lines), over, openings is not None)
