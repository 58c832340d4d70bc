"""Writing out a letter that waits in the outbox, as the mail that will be sent."""

import json
from email.message import EmailMessage

from pbem.judge.core import post
from pbem.judge.core.office import Office
from pbem.judge.core.post import Letter
from pbem.judge.views import publishing, reporting
from pbem.judge.views.issuing import Issued
from pbem.mail.sending import Attachment, compose
from pbem.mail.settings import Settings
from pbem.proof.encoding import from_timestamp, sha256
from pbem.reports.calendar import calendar_entry, deadline_in
from pbem.reports.documents import Notice, Report
from pbem.reports.render import Printer, reply_line
from pbem.store.models import OutboxRow

_ENCRYPTED = (
    "This is encrypted to your key. Paste all of it into your desk. Or save\n"
    "it, and run:\n  pbem read FILE --key YOUR-KEY\n\n"
)


def written(office: Office, settings: Settings, row: OutboxRow) -> EmailMessage | None:
    """None if the letter is for a seat that has since gone to another address."""
    letter, printer = Letter.read(row.letter), Printer(office.home.templates)
    reports: list[Report] = []
    attachments = []
    footer = reply_line(settings.address)
    if letter.seat:
        with office.campaign(letter.game) as campaign:
            if campaign.paperwork.contact(letter.seat).address != row.recipient:
                return None
            reports = reporting.gather_all(campaign, letter.seat, letter.reports)
    if letter.enclosure is not None:
        with office.mailbag() as bag:
            raw = bag.incoming(letter.enclosure).raw
        attachments.append(Attachment("mail.eml", "application/octet-stream", raw))
    documents = [letter.document] if letter.document else [printer.fields(r) for r in reports]
    issued = [Issued(office, fields, letter.game) for fields in documents]
    if letter.encrypt_to:
        letters = [(fields, letter.encrypt_to) for fields in documents]
        body = _ENCRYPTED + "".join(publishing.sealed(office, letters, game=letter.game))
    elif row.recipient == post.REFEREE:
        body = "\n".join(each.words for each in issued)
    else:
        body = "\n".join(each.text for each in reversed(issued))
        for report in reports[-1:]:
            name = f"report-{report.turn}-{report.seat}.json"
            data = json.dumps(issued[-1].json(), separators=(",", ":")) + "\n"  # For programs.
            attachments.append(Attachment(name, "application/json", data.encode()))
    if deadline := deadline_in(reports[-1]) if reports else letter.deadline:
        entry = calendar_entry(deadline, from_timestamp(row.created))
        attachments.append(Attachment("deadline.ics", "text/calendar", entry))
    # Pictures cannot be encrypted. Several reports at once are for the record, not for looking at.
    pictured = settings.html and len(reports) == 1 and not letter.encrypt_to
    html, pictures = (
        _pictured(office, reports[0], footer, issued[0].block) if pictured else ("", {})
    )
    mark = f".{post.TO_REFEREE_MARK}" if row.recipient == post.REFEREE else ""
    return compose(
        sender=settings.address,
        recipient=row.recipient or settings.referee,
        subject=row.subject,
        body=body if documents[0]["kind"] == Notice.kind else f"{body}\n{footer}\n",
        name=f"{row.id:06}.{sha256(row.once.encode()).hex()[:16]}{mark}",
        date=from_timestamp(row.created),
        thread=letter.thread,
        attachments=attachments,
        html=html,
        pictures=pictures,
    )


def _pictured(
    office: Office, report: Report, footer: str, block: str
) -> tuple[str, dict[str, bytes]]:
    from pbem.judge.views.picturing import illustrate
    from pbem.reports.html_mail import html_mail
    from pbem.reports.pages import Pages

    with office.campaign(report.game) as campaign:
        shown = illustrate(campaign, report)
    return html_mail(Pages(office.home.templates), report, shown, footer, block)
