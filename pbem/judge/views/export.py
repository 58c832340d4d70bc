"""Writing a game out for anyone to audit. Exporting logs nothing."""

from dataclasses import dataclass
from pathlib import Path

from pbem import files
from pbem.errors import Refused
from pbem.judge.core.office import Office
from pbem.proof import exports
from pbem.proof.encoding import canonical, to_json
from pbem.proof.entries import Entry
from pbem.proof.phases import Phase
from pbem.proof.seals import Opening


@dataclass(frozen=True)
class Exported:
    entries: int
    over: bool
    with_openings: bool


def export(office: Office, name: str, folder: Path, *, secrets: bool = False) -> Exported:
    with office.campaign(name) as campaign:
        ledger = campaign.ledger
        over = ledger.phase is Phase.OVER
        lines = list(campaign.log.lines())
        checkpoint = campaign.checkpoint(ledger.size)
        openings = list(campaign.log.openings(ledger.size)) if over or secrets else None
    _check_folder(folder, lines[0])
    rest = folder / exports.OPENINGS
    if openings is None:
        with files.using(rest, "remove"):
            if rest.exists():  # An earlier export with --secrets must not leak through this one.
                rest.unlink()
    else:
        entries = (Entry.parse(line, trusted=True).data for line in lines)
        shown = {data.seal for data in entries if isinstance(data, Opening)}
        closed = (canonical(to_json(item)) for item in openings if item.seal not in shown)
        files.write(rest, b"".join(line + b"\n" for line in closed), private=not over)
    files.write(folder / exports.LOG, b"".join(line + b"\n" for line in lines))
    files.write(folder / exports.CHECKPOINT, checkpoint.note)
    return Exported(len(lines), over, openings is not None)


def _check_folder(folder: Path, first: bytes) -> None:
    log = folder / exports.LOG
    with files.using(log, "read"):
        if log.is_file():
            with log.open("rb") as old:
                if old.readline(len(first) + 2).rstrip() not in (first, b""):
                    raise Refused(f"{folder} holds another game's export. Choose another folder.")
