"""What a director's commands share: dates, the wait for a beacon, and telling of a round."""

import time
from contextlib import nullcontext
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from pbem import files
from pbem.cli.app import note, office_of, rendered, show
from pbem.errors import PbemError, reading
from pbem.text import plural

if TYPE_CHECKING:
    from pbem.judge.core.office import Office
    from pbem.judge.play.relay import RoundSource
    from pbem.tournament.director.boards import HasPassed, News
    from pbem.tournament.director.book import Director

_RELAY_LAG = 2  # Seconds that a relay may take to learn of a round.


def director_of(context: typer.Context, home: Path | None, name: str) -> "Director":
    from pbem.tournament.director.book import Director

    return Director(office_of(context, home), name)


def command_for(step: str, name: str) -> str:
    plain = name.replace("-", "").replace("_", "").isalnum()
    return f"pbem tournament {step} " + (name if plain else f'"{name}"')


def has_passed(director: "Director") -> "HasPassed":
    """With a mailbox, time stands where its mail was last read, since a join may wait there."""
    from pbem.mail.settings import Settings
    from pbem.proof.encoding import from_timestamp
    from pbem.store.mailbag import LAST_PASS, Mailbag
    from pbem.tournament import words

    office, settings = director.office, Settings.of(director.office.home)
    with director.book() as book:
        last = (
            Mailbag(book.log.session).fact(LAST_PASS) if settings.imap or settings.maildir else ""
        )
    read = min(office.now(), from_timestamp(last)) if last else office.now()

    @cache
    def is_past(moment: datetime) -> bool:
        if read < moment <= office.now():
            when = words.local(book.ledger, moment)
            note(f"{when} is not enforced until the mail before it is read. Run `pbem tick`.")
        return moment <= read

    return is_past


def _source(
    director: "Director", saved: Path | None, relays: list[str] | None, wait: bool
) -> "RoundSource | None":
    """Where the beacon's round comes from. A call's notice is given out before any wait."""
    from pbem.judge.play.relay import from_relays
    from pbem.proof import beacon
    from pbem.tournament.director import rounds

    if saved:
        return partial(beacon.signature_in, files.read_text(saved))
    with director.book() as book:
        notice, called = rounds.call_notice(book), book.ledger.call
    due = beacon.due(called.beacon_round) if called and called.beacon_round else None
    if notice and due and (left := (due - director.office.now()).total_seconds()) > 0:
        show(rendered(notice, director.office.home))
        note("Get this notice to the players now: post it, or send it with `pbem tick`.")
        if not wait:
            return None  # So that the draw says when to come back.
        note(f"Waiting {plural(round(left), 'second')} for the beacon.")
        time.sleep(left + _RELAY_LAG)
    return from_relays(relays or ())


def tell(news: "News") -> bool:
    """Returns whether any of it was trouble."""
    trouble = False
    for item in news:
        note(f"pbem: {item}" if (bad := isinstance(item, PbemError)) else item)
        trouble |= bad
    return trouble


def start_if_joined(office: "Office", game: str) -> None:
    """For `pbem submit`: the last join that a tournament's game waits for starts it."""
    with office.campaign(game) as campaign:
        place = campaign.ledger.game.policies.get("tournament")
    if place:
        from pbem.tournament.director import boards

        tell(boards.after_join(office, place))


def bring_up_to_date(
    director: "Director", saved: Path | None, relays: list[str] | None, wait: bool
) -> bool:
    from pbem.tournament.director import rounds

    source = _source(director, saved, relays, wait)
    with reading(saved) if saved else nullcontext():
        return tell(rounds.update(director, has_passed(director), source))


def show_round(director: "Director", known: int, trouble: bool, output: Path | None) -> None:
    """`known` is how many rounds had been drawn before this command."""
    from pbem.tournament import pairing
    from pbem.tournament.director import survey

    show(rendered(survey.status(director, brief=True), director.office.home), output)
    ledger = director.ledger
    if ledger.rounds and ledger.rounds[-1].unsettled:
        if len(ledger.rounds) > known:
            by_hand = f"{command_for('invite', ledger.name)} --player P"
            note(f"Send the letters with `pbem tick`, or by hand: {by_hand}")
        note(f"When games have ended: {command_for('update', ledger.name)}")
    elif protests := ledger.open_protests:
        answer = f"RULING --reason TEXT --protest {protests[0].n}"
        note(f"Next: {command_for('rule', ledger.name)} {answer}")
    elif not ledger.over:
        step = "finish" if pairing.is_last_round(ledger) else "round"
        note(f"Next: {command_for(step, ledger.name)}")
    raise typer.Exit(trouble)
