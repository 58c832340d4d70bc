"""Moving one game to another home, in a parcel; and moving a home's games to PostgreSQL.

A parcel is a zip of the game's checkpoint and a SQLite database with that game alone, so a later
release opens it through the usual migrations.
"""

from dataclasses import dataclass
from pathlib import Path

import tomli_w
from sqlmodel import Session, select

from pbem import files
from pbem.errors import Refused, Unavailable, reading
from pbem.judge.core import gamefile
from pbem.judge.core.campaign import Campaign, key_for
from pbem.judge.core.office import Office
from pbem.judge.upkeep.backup import scratch_database, unzipped, zipped
from pbem.proof import chain
from pbem.proof.checkpoint import Checkpoint
from pbem.proof.entries import Orders, Seal
from pbem.proof.keys import PrivateKey
from pbem.proof.phases import Phase
from pbem.store import copying
from pbem.store.log import GameLog
from pbem.store.mailbag import LEFT_BEHIND, REFEREE_KEY, Mailbag
from pbem.store.models import GameRow
from pbem.store.postgres import Postgres, parse_url, read_url
from pbem.store.sqlite import Sqlite
from pbem.store.states import Hold, Stop
from pbem.tables import Table
from pbem.text import decode, quoted

_GAME, _CHECKPOINT = "game.sqlite", "checkpoint"


@dataclass(frozen=True)
class Arrival:
    name: str
    entries: int
    held: bool


def move_out(office: Office, name: str, target: Path) -> None:
    """The game stops here before the parcel exists, so that two homes never both play it."""
    with office.campaign(name) as campaign:
        if campaign.log.row.stopped is not Stop.MOVED:
            campaign.must_not_be_stopped()
        if campaign.ledger.game.policies.get("tournament") and campaign.ledger.phase != Phase.OVER:
            raise Refused(f"{campaign.name} is part of a tournament, and must be played out here.")
        campaign.log.row.stopped = Stop.MOVED
    with scratch_database(office.home) as path:
        with office.campaign(name) as campaign, Sqlite(path).transaction() as parcel:
            copy = _copy(campaign.log, parcel, None, campaign.name)
            copy.row.own_key = campaign.key.seed.hex()
            checkpoint = campaign.checkpoint()
        contents = {_GAME: path.read_bytes(), _CHECKPOINT: checkpoint.note.encode()}
    files.write(target, zipped(contents), private=True)


def move_in(office: Office, source: Path, new_name: str | None = None) -> Arrival:
    """Check the parcel as a whole, then take all of it or none."""
    if new_name is not None:
        new_name = gamefile.game_name(Table({"name": new_name}))
    contents = unzipped(source, "parcel")
    with reading(source):
        if contents.keys() != {_GAME, _CHECKPOINT}:
            raise Refused("it is not a parcel that `pbem move out` made. Is it a backup?")
        checkpoint = Checkpoint.parse(decode(contents[_CHECKPOINT]))
    with scratch_database(office.home) as path:
        files.write(path, contents[_GAME], private=True)
        try:
            parcel = Sqlite(path)
            with parcel.transaction() as session:
                _check(_only_game(session, checkpoint), checkpoint, office)
        except (Refused, Unavailable, ValueError, LookupError) as fault:
            cause = getattr(fault, "message", fault)
            raise Refused(f"its game cannot be taken in: {cause}", source=str(source)) from None
        key = office.key
        with office.database.transaction() as here, parcel.transaction() as session:
            return _settle(office, key, here, _only_game(session, checkpoint), new_name)


def _only_game(session: Session, checkpoint: Checkpoint) -> GameLog:
    log = GameLog.find(session, checkpoint.game)
    if log is None or not log.row.own_key:
        raise Refused("it is not the game that its checkpoint names.")
    return log


def _check(log: GameLog, checkpoint: Checkpoint, office: Office) -> None:
    key = PrivateKey(bytes.fromhex(log.row.own_key))
    ledger = Campaign(log, key, office.now(), rebuild=True).ledger
    head = ledger.id, ledger.size, log.root(ledger.size)
    signed = checkpoint.game, checkpoint.size, checkpoint.root
    if head != signed or not checkpoint.signed_by(ledger.referee):
        raise Refused("its log is not the one that its checkpoint signs.")
    kept = {opening.seal for opening in log.openings(ledger.size) if opening.is_true()}
    seals = {entry.data.seal for entry in log.entries() if isinstance(entry.data, Seal | Orders)}
    if not kept >= seals | {ledger.game.veil} or chain.link(log.last_link, 0) != ledger.game.anchor:
        raise Refused("some of its secrets are missing or changed.")


def _settle(
    office: Office, key: PrivateKey, here: Session, parcel: GameLog, new_name: str | None
) -> Arrival:
    old = GameLog.find(here, parcel.id)
    name = new_name or (old or parcel).name
    if old and old.row.stopped != Stop.MOVED:
        raise Refused(f"this home already has that game, as {quoted(old.name)}.")
    if (other := GameLog.glance(here, name)) and other.id != parcel.id:
        raise Refused(f"this home has another game called {quoted(name)}. Give a new --name.")
    had = old.size() if old else 0
    if old and (had > parcel.size() or old.root(had) != parcel.root(had)):
        raise Refused(f"this home has entries of {old.name} that the parcel lacks. It is too old.")
    log = _copy(parcel, here, old, name)
    log.row.own_key = "" if key_for(parcel.row, key) == key else parcel.row.own_key
    ledger = Campaign(log, key, office.now(), rebuild=True).ledger
    if had == ledger.size:  # It may be this home's own parcel, and the game have gone on elsewhere.
        log.row.held = Hold.RESTORED
    elif ledger.deadline:
        log.row.held = log.row.held or Hold.MOVED_IN
    return Arrival(name, ledger.size, bool(log.row.held) and ledger.phase is not Phase.OVER)


def _copy(log: GameLog, target: Session, old: GameLog | None, name: str) -> GameLog:
    copy = old or GameLog.create(target, log.id, name, log.last_link)
    copy.name = copy.row.name = name
    copy.row.held, copy.row.held_for, copy.row.stopped = log.row.held, log.row.held_for, Stop.NONE
    copying.one_game(log.session.connection(), log.key, target.connection(), copy.key)
    return copy


def use_postgres(office: Office, typed: str) -> bool:
    """Point a home at a PostgreSQL. Returns whether it took the home's SQLite database along."""
    home, url = office.home, parse_url(typed)
    if home.database_settings.exists():
        if read_url(home.database_settings) == url:
            return False
        raise Refused(
            "this home already uses PostgreSQL. If only the server's address has changed, edit "
            "this file. To move the games, use `pbem backup`, and `pbem restore` in a new home.",
            source=str(home.database_settings),
        )
    settings, postgres = tomli_w.dumps({"url": str(url)}), Postgres(url)
    with postgres.transaction(alone=False) as new:
        joins = office.is_unused() and not copying.is_empty(new.connection())
    if joins or not home.database.exists():  # A new worker may have made a pass on its own.
        files.write(home.database_settings, settings, private=True)
        return False
    referee = "" if office.is_unused() else office.key.public.line
    with office.database.transaction() as old:
        with postgres.transaction() as new:
            copying.everything(old.connection(), new.connection())
            Mailbag(new).remember(REFEREE_KEY, referee)
        for row in old.exec(select(GameRow)):  # A command may be waiting to write here.
            row.stopped = row.stopped or Stop.MOVED
        Mailbag(old).remember(LEFT_BEHIND, str(url))
        files.write(home.database_settings, settings, private=True)
    with files.using(home.database, "rename"):
        home.database.replace(home.database.with_suffix(".sqlite.old"))
    return True
