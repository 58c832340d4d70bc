"""Files that the referee hands in: bare blocks, saved mails and saved threads."""

from collections.abc import Iterable
from pathlib import Path

from pbem import files
from pbem.errors import Refused, WrongUse
from pbem.intake import old_copies
from pbem.intake.outcomes import Outcome, Rejected
from pbem.intake.taking import Intake
from pbem.mail.messages import find_messages, is_signed
from pbem.mail.parts import all_text


def take_all(intake: Intake, content: bytes | Refused, source: str | None = None) -> list[Outcome]:
    """What becomes of each message in it. Refusals name the `source`."""
    if isinstance(content, Refused):
        return [Rejected(content)]
    stops: list[Outcome] = []
    outcomes: list[Outcome]
    try:
        text = all_text(files.within(content, files.MAIL_LIMIT))
        stops += map(Rejected, old_copies.inspect(intake.office, text))
        outcomes = [intake.take(block) for block in find_messages(content)]
    except Refused as refusal:
        outcomes = [Rejected(refusal)]
    for outcome in outcomes:
        if isinstance(outcome, Rejected):
            outcome.refusal.source = outcome.refusal.source or source
    return stops + outcomes


def read_all(paths: Iterable[Path]) -> list[tuple[str, bytes | Refused]]:
    contents: list[tuple[str, bytes | Refused]] = []
    for path in dict.fromkeys(map(_signed_file, paths)):
        source = "input" if path == files.STANDARD_INPUT else str(path)
        try:
            contents.append((source, _with_signature(path)))
        except WrongUse:
            raise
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
