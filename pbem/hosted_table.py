"""A table that one of its players hosts: the shortest way from nothing to a verified roll."""

from collections.abc import Sequence
from pathlib import Path

import tomli_w

from pbem import files
from pbem.errors import Refused
from pbem.judge import intake
from pbem.judge.core.campaign import Campaign
from pbem.judge.core.gamefile import GameFile
from pbem.judge.core.office import Office
from pbem.judge.seats import founding
from pbem.judge.views import reporting
from pbem.player import keyfiles, signing
from pbem.proof.keys import PrivateKey
from pbem.reports.documents import review
from pbem.reports.render import Printer

_RULES = "table"


def key_path(office: Office) -> Path:
    return office.home.player / "host.key"


def _host_key(office: Office) -> PrivateKey:
    path = key_path(office)
    return PrivateKey.parse(files.read_text(path)) if path.exists() else keyfiles.make_key(path)


def host_of(office: Office, campaign: Campaign) -> tuple[str, PrivateKey] | None:
    """The seat that this home's own player holds in a game, if any, and the key to it."""
    if not key_path(office).exists():
        return None
    key, holders = _host_key(office), campaign.ledger.keys.items()
    return next(((seat, key) for seat, line in holders if line == key.public.line), None)


def _hand_in(office: Office, sealed: signing.Sealed) -> None:
    for refusal in intake.take_all(office, sealed.block.encode(), "your orders").refusals:
        raise refusal


def quick_game(name: str, seats: Sequence[str], cards: bool) -> str:
    """A game file whose first seat hosts. Alone, a host has nobody to cheat, so no beacon."""
    game: dict[str, object] = {"name": name, "rules": _RULES, "seats": list(seats)}
    game |= {"host": seats[0]} if len(seats) > 1 else {}
    game |= {"options": {"decks": {"pack": {"cards": "standard"}}}} if cards else {}
    return tomli_w.dumps(game)


def open_table(office: Office, file: GameFile) -> None:
    """Create the game, seat its host with a key kept in the home, and start."""
    founding.create(office, file)
    files.make_private_folder(office.home.player)
    invitation, seat = founding.invitation(office, file.name).block, file.host or file.seats[0]
    _hand_in(office, signing.join(office.home, invitation, [seat], _host_key(office), None))
    with office.campaign(file.name) as campaign:
        founding.start(campaign)


def play(office: Office, name: str, orders: str) -> tuple[str, int]:
    """Sign and file the host's orders. Returns the host's seat, and the turn that they are for."""
    with office.campaign(name) as campaign:
        campaign.must_be_open()
        if (host := host_of(office, campaign)) is None:
            raise Refused(
                f"you have no seat at {campaign.name} from `pbem table`. Use `pbem sign`."
            )
        seat, key = host
        rules, turn = campaign.rules, campaign.ledger.turn
        report = reporting.gather(campaign, seat, campaign.ledger.last_run)
        view = rules.view(campaign.state_in(turn), seat)
    sheet = signing.read_form(Printer().form(report) + signing.with_file_hashes(orders, Path()))
    if signing.lines_cut(sheet):
        raise Refused(f"the order {signing.CUT_BY_A_HASH}")
    reviewed = review(rules, view, sheet.orders)
    for fault in (*reviewed.dropped, *reviewed.failing):
        raise Refused(fault.words)
    _hand_in(office, signing.sign(office.home, sheet, key))
    return seat, turn
