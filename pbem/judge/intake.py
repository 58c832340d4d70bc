"""Taking a signed message: orders, a join or a request."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from pbem import files
from pbem.errors import Refused, reading
from pbem.judge import requests, stale
from pbem.judge.core import post
from pbem.judge.core.campaign import Campaign
from pbem.judge.core.office import Office
from pbem.judge.core.post import Letter, Origin
from pbem.judge.play import orders, turns
from pbem.judge.play.relay import AwaitingRound
from pbem.judge.seats import joins, recruiting
from pbem.mail.messages import Message, find_messages, is_signed
from pbem.mail.parts import all_text
from pbem.proof.encoding import sha256
from pbem.proof.envelope import NotForThisKey, disclose
from pbem.proof.filings import OrderHeader
from pbem.proof.headers import Sheet
from pbem.proof.keys import PublicKey
from pbem.proof.phases import Phase
from pbem.proof.requests import Request
from pbem.proof.signed import Signed
from pbem.reports.documents import GameStatus, Notice, Receipt, Welcome
from pbem.store.models import MOVED


@dataclass(frozen=True)
class Taken:
    document: Receipt | Welcome | Notice | GameStatus
    game: str
    seat: str | None
    """Whose eyes the document is for. None if it is no seat's."""
    subject: str
    new: bool
    mailed: bool = False
    locked: bool = False
    """Whether it locked the turn, as a file at a table or a command to run does."""


class ForTournament(Refused):
    """It is no game's business. The postroom passes it to the tournament."""

    def __init__(self, signed: Signed):
        super().__init__("it is for a tournament. Give it to `pbem tournament submit`.")
        self.signed = signed


@dataclass
class Submission:
    """What became of the messages in one file."""

    accepted: list[Taken] = field(default_factory=list)
    refusals: list[Refused] = field(default_factory=list)


def submit(
    office: Office, paths: Sequence[Path], deputies: Collection[PublicKey] = ()
) -> Iterator[Submission]:
    for source, content in read_all(paths):
        if isinstance(content, Refused):
            yield Submission(refusals=[content])
        else:
            yield take_all(office, content, source, deputies)


def read_all(paths: Sequence[Path]) -> list[tuple[str, bytes | Refused]]:
    """Every path is read before any is taken, so a mistyped one changes nothing."""
    contents: list[tuple[str, bytes | Refused]] = []
    for path in dict.fromkeys(map(_signed_file, paths)):
        source = "input" if path == files.STANDARD_INPUT else str(path)
        try:
            contents.append((source, _with_signature(path)))
        except Refused as refusal:
            contents.append((source, refusal))
    return contents


def _signed_file(path: Path) -> Path:
    """`F.sig` stands for `F`, since `ssh-keygen` leaves the signature in a file of its own."""
    path = files.as_typed(path)
    beside = path.suffix == ".sig" and path.exists() and path.with_suffix("").is_file()
    return path.with_suffix("") if beside else path


def _with_signature(path: Path) -> bytes:
    content, signature = files.read_bytes(path, files.MAIL_LIMIT), Path(f"{path}.sig")
    if signature.is_file() and not is_signed(content):
        return content + files.read_text(signature).encode()
    return content


def take_all(
    office: Office, content: bytes, source: str, deputies: Collection[PublicKey] = ()
) -> Submission:
    submission = Submission()
    try:
        with reading(source):
            submission.refusals += stale.inspect(office, stale.checkpoints_in(all_text(content)))
            messages = find_messages(content)
    except Refused as refusal:
        return Submission(refusals=[*submission.refusals, refusal])
    for message in messages:
        try:
            with reading(source):
                submission.accepted.append(take(office, message, None, deputies))
        except Refused as refusal:
            submission.refusals.append(refusal)
    return submission


def opened(office: Office, message: Message) -> Signed:
    if message.fault:
        raise Refused(message.fault)
    if not office.home.has_database:
        raise Refused(f"the home {office.home.path} has no games. Is it the referee's?")
    return Signed.parse(_disclosed(office, message.data) if message.encrypted else message.data)


def _disclosed(office: Office, envelope: bytes) -> bytes:
    try:
        return disclose(envelope, office.key)
    except NotForThisKey:
        for key in office.brought_keys():
            with suppress(NotForThisKey):
                return disclose(envelope, key)
        raise


def take(
    office: Office, message: Message, origin: Origin | None, deputies: Collection[PublicKey] = ()
) -> Taken:
    """Act on it and post its answer; or raise `Refused`, quoting no order, and change nothing."""
    signed = opened(office, message)
    stale.inspect(office, stale.checkpoints_in(signed.trailer))
    sheet = Sheet.parse(signed.text)
    if "tournament" in sheet and "game" not in sheet:
        raise ForTournament(signed)
    kind = next((name for name in ("join", "request") if name in sheet), "game")
    if not office.has(game := sheet.hash(kind)):
        sheet.refuse(kind, f"this referee has no game {game[:16]}... Is it meant for another?")
    try:
        with office.campaign(game) as campaign:
            taken = take_signed(campaign, signed, origin, deputies)
    except requests.Declined:
        with office.campaign(game) as campaign:
            requests.note_once(campaign, signed, Request.read(sheet))
        raise
    except orders.Crossed as crossed:
        with office.campaign(game) as campaign:
            fresh = Letter(
                reports=(campaign.ledger.last_run,), thread=origin.thread if origin else ()
            )
            subject = "NOT USED: your file crossed with another; here is the fresh form"
            if campaign.is_open:  # Otherwise the form comes with the locked turn's report.
                post.to_seat(campaign, crossed.seat, subject, fresh, f"crossed/{crossed.digest}")
        raise
    if taken.locked:
        with suppress(AwaitingRound):  # The next pass, or `pbem run`, will finish it.
            turns.finish(office, game)
    return taken


def take_signed(
    campaign: Campaign,
    signed: Signed,
    origin: Origin | None,
    deputies: Collection[PublicKey] = (),
    ignored: Sequence[str] = (),
) -> Taken:
    if campaign.log.row.stopped == MOVED:  # Even press or a new address would be left behind.
        raise campaign.why_stopped()
    was_open = campaign.is_open
    taken = _take_signed(campaign, signed, origin, deputies, ignored)
    if taken.new and isinstance(taken.document, Receipt) and campaign.rules.immediate:
        turns.lock(campaign, campaign.ledger.turn)
    return replace(taken, locked=was_open and campaign.ledger.phase is Phase.LOCKED)


def _take_signed(
    campaign: Campaign,
    signed: Signed,
    origin: Origin | None,
    deputies: Collection[PublicKey],
    ignored: Sequence[str],
) -> Taken:
    sheet, game = Sheet.parse(signed.text), campaign.ledger.id
    arrived = origin.arrived if origin else campaign.now
    if "join" in sheet:
        welcome = recruiting.apply(campaign, signed) if origin else joins.admit(campaign, signed)
        seat = welcome.seat if welcome.status == recruiting.SEATED else None
        taken = Taken(welcome, game, seat, f"OK: your join is {welcome.status}", not welcome.repeat)
    elif "request" in sheet:
        request = Request.read(sheet)
        requests.check_signer(campaign, signed, request, deputies)
        answer = requests.grant(campaign, signed, request, arrived)
        before = Notice(
            campaign.name,
            "Already answered",
            ("This request has been answered before. To ask again, sign it again.",),
        )
        taken = Taken(answer or before, game, request.seat, "OK: your request", bool(answer))
        if answer and request.seat is None and origin:
            post.to_address(campaign, post.REFEREE, taken.subject, Letter.of(answer, origin))
            return replace(taken, mailed=True)
    else:
        header = OrderHeader.read(sheet)
        receipt, new = orders.file(campaign, signed, sheet, header, arrived)
        receipt = structs.replace(receipt, ignored=tuple(ignored))
        subject = (
            f"{receipt.verdict}: {header.seat}, turn {header.turn}, revision {header.revision}"
        )
        taken = Taken(receipt, game, header.seat, subject, new)
    if taken.new and taken.seat:
        letter = Letter.of(taken.document, origin)
        once = f"{origin.name}/{sha256(signed.text.encode()).hex()}" if origin else None
        return replace(
            taken, mailed=post.to_seat(campaign, taken.seat, taken.subject, letter, once)
        )
    return taken
