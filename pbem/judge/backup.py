"""Copying a home into one file, and back."""

import io
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path, PurePosixPath

import tomli_w

from pbem import files
from pbem.errors import Refused
from pbem.home import Home
from pbem.judge.campaign import Campaign
from pbem.judge.office import Office
from pbem.store.log import GameLog
from pbem.store.mailbag import IMAP_CURSOR, LAST_PASS, Mailbag

RESTORED = "this home was restored from a backup, which may be older than the last turn run"


def _kept(home: Home) -> list[Path]:
    return [home.referee_key, home.mail_settings, home.templates, home.player]


def back_up(office: Office, target: Path) -> None:
    """Safe while the judge is at work, since SQLite copies one moment of the database."""
    home, packed = office.home, io.BytesIO()
    if not office.names():
        raise Refused(f"the home {home.path} has no games to back up.")
    with (
        closing(sqlite3.connect(home.database, timeout=60)) as live,
        closing(sqlite3.connect(":memory:")) as copy,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        live.backup(copy)
        archive.writestr(home.database.name, copy.serialize())
        for top in _kept(home):
            for path in filter(Path.is_file, [top, *top.rglob("*")]):
                archive.writestr(path.relative_to(home.path).as_posix(), path.read_bytes())
    files.write(target, packed.getvalue(), private=True)


def restore(office: Office, source: Path) -> list[str]:
    """Into a home with no games. Returns the games, each held until the referee resumes it."""
    home = office.home
    if home.database.exists() or home.referee_key.exists():
        raise Refused(f"the home {home.path} is in use, and is left alone. Give a new --home.")
    tops = {path.name for path in (*_kept(home), home.database)}
    try:
        with files.using(source, "read"), zipfile.ZipFile(files.as_typed(source)) as archive:
            contents = {name: archive.read(name) for name in archive.namelist()}
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise Refused("it is not a whole backup. Try another copy.", source=str(source)) from None
    inside = all(
        parts[:1] and parts[0] in tops and ".." not in parts and "\\" not in "".join(parts)
        for parts in (PurePosixPath(name).parts for name in contents)
    )
    if not (inside and {home.database.name, home.referee_key.name} <= contents.keys()):
        raise Refused("it is not a backup that `pbem backup` made.", source=str(source))
    home.make()
    for name, data in contents.items():
        files.write(home.path / name, data, private=True)
    with office.database.transaction() as session:
        for fact in IMAP_CURSOR, LAST_PASS:  # Mail that was answered must not be fetched again.
            Mailbag(session).remember(fact, "")
        names = GameLog.names(session)
        for log in filter(None, (GameLog.find(session, name) for name in names)):
            log.row.held = RESTORED
    return names


def successor(campaign: Campaign) -> str:
    """A game file that carries on from this game's position, with the same players."""
    campaign.must_have_started()
    ledger, desk = campaign.ledger, campaign.desk
    policies = dict(ledger.game.policies)
    late, deadline = policies.pop("late"), policies.pop("deadline")
    position = campaign.rules.position(campaign.state_in(ledger.last_run + 1))
    position.pop("result", None)
    if any(desk.contact(seat).details.encrypt for seat in ledger.holders):
        policies["mail"] = {**policies.get("mail", {}), "reports": "encrypted"}
    holders = ledger.holders.items()
    return tomli_w.dumps(
        {
            "name": f"{campaign.name[:55]}-2",
            "rules": ledger.game.rules,
            "seats": ledger.game.seats,
            **policies,
            **(
                {"beacon": {"margin_seconds": beacon.margin}}
                if (beacon := ledger.game.beacon)
                else {}
            ),
            "keys": {seat: holder.key for seat, holder in holders if not holder.clerked},
            "clerked": [seat for seat, holder in holders if holder.clerked],
            "addresses": {s: at for s in ledger.holders if (at := desk.contact(s).address)},
            "options": ledger.game.options,
            "deadline": {**deadline, "late": late} if deadline else {},
            "position": position,
        }
    )
