"""Writing a tournament out, with every game, for anyone to audit. Exporting logs nothing."""

from pathlib import Path

from pbem import files
from pbem.errors import Refused, WrongUse, reading
from pbem.judge.views.export import export as export_game
from pbem.proof import exports
from pbem.reports.render import Printer
from pbem.tournament import published, standings
from pbem.tournament.director import games
from pbem.tournament.director.book import Director


def export(director: Director, folder: Path) -> None:
    """A game in play goes without its secrets, so the export is safe to publish at any time."""
    with director.book() as book:
        ledger, checkpoint = book.ledger, book.checkpoint()
        log = b"".join(line + b"\n" for line in book.log.lines())
    _check_folder(folder, log)
    for board in ledger.boards():
        try:
            if board.game:
                own = published.game_folder(folder, board)
                with reading(f"board {board.label}"), games.contained():
                    export_game(director.office, board.game.game, own)
        except (Refused, WrongUse):
            if board.result or not board.void:  # A board may be void because its game is lost.
                raise
    table = standings.of(ledger)
    files.write(folder / published.JSON_FILE, Printer().json(table))
    files.write(folder / published.CSV_FILE, standings.as_csv(table, for_file=True))
    files.write(folder / exports.LOG, log)
    files.write(folder / exports.CHECKPOINT, checkpoint)


def _check_folder(folder: Path, log: bytes) -> None:
    path = folder / exports.LOG
    with files.using(path, "read"):
        if not path.is_file():
            return
        with path.open("rb") as file:
            old = file.read(2 * len(log)).replace(b"\r\n", b"\n")
    if old.partition(b"\n")[0] not in (log.partition(b"\n")[0], b""):
        raise Refused(f"{folder} holds another export. Choose another folder.")
    if not log.startswith(old):
        raise Refused(
            f"{folder} holds entries that this home lacks, so the home may be an old copy. "
            "Restore a newer backup before you sign anything more."
        )
