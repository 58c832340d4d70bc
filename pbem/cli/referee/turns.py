"""Commands that take orders and run turns."""

import time
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbem import files
from pbem.cli.app import (
    GameName,
    HomeOption,
    Output,
    app,
    note,
    office_of,
    rendered,
    show,
    spare,
)
from pbem.cli.referee.games import how_to_send
from pbem.cli.tournament.rounds import start_if_joined
from pbem.errors import reading
from pbem.text import plural

if TYPE_CHECKING:
    from pbem.judge.core.office import Office
    from pbem.judge.intake import Submission
    from pbem.judge.play.relay import RoundSource

_RELAY_LAG = 2  # Seconds that a relay may take to learn of a round.


@app.command()
def submit(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="- is standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="One JSON receipt a line.")] = False,
    encrypted: Annotated[
        bool, typer.Option("--encrypted", help="Receipts that only their seats can read, to post.")
    ] = False,
    output: Output = None,
    home: HomeOption = None,
) -> None:
    """Take joins and orders, bare or in mail; print receipts."""
    import json

    from pbem.judge import intake
    from pbem.judge.views import publishing
    from pbem.mail.settings import Settings
    from pbem.reports.render import Printer

    spare(output, *paths)
    office = office_of(context, home)
    printer, receipts, status = Printer(office.home.templates), [], 0
    for submission in intake.submit(office, paths, Settings.of(office.home).referee_keys):
        for refusal in submission.refusals:
            note(refusal)
        status |= not submission.accepted
        # A saved thread holds all the orders ever posted, and only the new ones are news.
        shown = [taken for taken in submission.accepted if taken.new] or submission.accepted
        if repeats := len(submission.accepted) - len(shown):
            note(f"{plural(repeats, 'message')} had been taken before.")
        if not as_json:  # First, so that the output ends with a receipt and can serve as one.
            receipts += _table_talk(office, submission, forms=not encrypted)
        for taken in shown:
            fields = printer.fields(taken.document)
            if encrypted and taken.seat:
                with office.campaign(taken.game) as campaign:
                    key = campaign.ledger.keys[taken.seat]
                receipts += [f"For {taken.seat}:\n", *publishing.sealed(office, [(fields, key)])]
            elif encrypted:
                note(printer.text_of(fields))  # The referee's own, and not for posting.
            else:
                receipts.append((json.dumps(fields) if as_json else printer.text_of(fields)) + "\n")
        for game in {taken.game for taken in shown if taken.document.kind == "welcome"}:
            start_if_joined(office, game)
    if receipts:
        show("".join(receipts).rstrip("\n") + "\n", output, private=True)
    raise typer.Exit(status)


def _table_talk(office: "Office", submission: "Submission", *, forms: bool) -> list[str]:
    """For a file that was played at once, its journal or its lock; for a crossed one, its form."""
    from pbem.judge.play import turns
    from pbem.judge.play.orders import Crossed
    from pbem.judge.views import reporting
    from pbem.reports.documents import Receipt
    from pbem.reports.render import Printer

    printer, texts = Printer(office.home.templates), []
    for taken in submission.accepted:
        if taken.locked and isinstance(receipt := taken.document, Receipt):
            with office.campaign(taken.game) as campaign:
                run = receipt.turn <= campaign.ledger.last_run
                news = (
                    reporting.gather(campaign, None, receipt.turn)
                    if run
                    else turns.lock_notice(campaign)
                )
            texts += [printer.text(news) + "\n"] if news else []
    for refusal in submission.refusals[-1:]:
        if forms and isinstance(refusal, Crossed):
            with office.campaign(refusal.game) as campaign:
                if campaign.is_open:
                    latest = reporting.gather(campaign, refusal.seat, campaign.ledger.last_run)
                    texts.append(printer.form(latest))
    return texts


@app.command()
def run(
    context: typer.Context,
    name: GameName,
    turn: Annotated[int, typer.Option(metavar="N", min=1, help="The open turn's number.")],
    force: Annotated[bool, typer.Option("--force", help="Run without missing orders.")] = False,
    wait: Annotated[bool, typer.Option("--wait", help="Until the beacon's round is due.")] = False,
    relay: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Default: $PBEM_DRAND_RELAY, or drand's."),
    ] = None,
    beacon: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The round, as a relay gives it.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Lock a turn's orders, roll its dice and resolve it."""
    from pbem.judge.play import relay as relays
    from pbem.judge.play import turns
    from pbem.mail.settings import Settings
    from pbem.proof.beacon import signature_in
    from pbem.proof.encoding import from_timestamp
    from pbem.store.mailbag import LAST_PASS

    office, saved = office_of(context, home), files.read_text(beacon) if beacon else None
    settings = Settings.of(office.home)
    with office.campaign(name) as campaign:
        campaign.must_have_started()
        if turn <= campaign.ledger.last_run:
            return note(f"Turn {turn} has already been run. Nothing was done.")
        last = campaign.bag.fact(LAST_PASS) if settings.imap or settings.maildir else ""
        turns.lock(campaign, turn, force=force, read_to=from_timestamp(last) if last else None)
    with reading(beacon) if beacon else nullcontext():
        source = partial(signature_in, saved) if saved is not None else None
        finish_turn(office, name, wait=wait, source=source, relays=relays.from_relays(relay or ()))
    with office.campaign(name) as campaign:
        now = campaign.ledger
    after = "The game is over." if now.result else f"Turn {now.turn} is open."
    return note(f"Turn {turn} is run. {after} {how_to_send(name)}")


def finish_turn(
    office: "Office",
    name: str,
    *,
    wait: bool,
    source: "RoundSource | None" = None,
    relays: "RoundSource | None" = None,
) -> None:
    """Resolve a locked turn. In a beacon game, first give out the lock, and wait if asked to."""
    from pbem.judge.play import turns
    from pbem.proof.encoding import from_timestamp

    with office.campaign(name) as campaign:
        notice = turns.lock_notice(campaign)
    left = (from_timestamp(notice.due) - office.now()).total_seconds() if notice else 0
    if notice and left > 0 and not source:
        show(rendered(notice, office.home))
        note("Get this notice to the players now: post it, or send it with `pbem tick`.")
        if wait:
            note(f"Waiting {plural(round(left), 'second')} for the beacon.")
            time.sleep(left + _RELAY_LAG)
        else:
            relays = None  # So that `finish` says when to come back.
    turns.finish(office, name, source or relays)
