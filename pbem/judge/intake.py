"""Taking a signed message, whether it is a join or orders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pbem import files
from pbem.errors import Refused, reading
from pbem.judge import joins, orders
from pbem.judge.office import Office
from pbem.mail.messages import Message, find_messages, is_signed
from pbem.proof.envelope import disclose
from pbem.proof.filings import Join, OrderHeader
from pbem.proof.headers import Sheet
from pbem.proof.signed import Signed
from pbem.reports.documents import Receipt, Welcome


@dataclass
class Submission:
    """What became of the messages in one file."""

    accepted: list[Receipt | Welcome] = field(default_factory=list)
    refusals: list[Refused] = field(default_factory=list)


def submit(office: Office, paths: Sequence[Path]) -> Iterator[Submission]:
    """Every path is read before any is taken, so a mistyped one changes nothing."""
    contents: dict[Path, bytes | Refused] = {}
    for path in dict.fromkeys(map(_signed_file, paths)):
        try:
            contents[path] = _with_signature(path)
        except Refused as refusal:
            contents[path] = refusal
    for path, content in contents.items():
        if isinstance(content, Refused):
            yield Submission(refusals=[content])
        else:
            yield take_all(office, content, "input" if path == files.STANDARD_INPUT else str(path))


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


def take_all(office: Office, content: bytes, source: str) -> Submission:
    submission = Submission()
    try:
        with reading(source):
            messages = find_messages(content)
    except Refused as refusal:
        return Submission(refusals=[refusal])
    for message in messages:
        try:
            with reading(source):
                submission.accepted.append(take(office, message))
        except Refused as refusal:
            submission.refusals.append(refusal)
    return submission


def take(office: Office, message: Message) -> Receipt | Welcome:
    """Log it and return its receipt; or raise `Refused`, quoting no order, and log nothing."""
    if not office.home.database.exists():
        raise Refused(f"the home {office.home.path} has no games. Is it the referee's?")
    data = message.data()
    signed = Signed.parse(disclose(data, office.key) if message.encrypted else data)
    sheet = Sheet.parse(signed.text)
    header = Join.read(sheet) if "join" in sheet else OrderHeader.read(sheet)
    if not office.has(header.game):
        sheet.refuse(
            "join" if "join" in sheet else "game",
            f"this referee has no game {header.game[:16]}... Is it meant for another?",
        )
    with office.campaign(header.game) as campaign:
        if isinstance(header, Join):
            return joins.admit(campaign, signed, header)
        return orders.file(campaign, signed, sheet, header, office.now())
