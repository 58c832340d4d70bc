"""Documents that only their seat can read, and the post that carries a turn to a forum."""

import json
from collections.abc import Sequence

from pbem.judge.core.office import Office
from pbem.judge.views import reporting
from pbem.judge.views.issuing import Issued
from pbem.proof import dispatch
from pbem.proof.encoding import Json
from pbem.proof.keys import PublicKey
from pbem.reports import forum
from pbem.reports.render import Printer


def sealed(
    office: Office, letters: Sequence[tuple[Json, str]], limit: int | None = None, game: str = ""
) -> list[str]:
    """Each (document, key line) as armoured blocks. A document travels with its text.

    They are signed with the key of `game`, or else of the game that the first of them names.
    """
    game = game or next((fields.get("game") or "" for fields, _ in letters), "")
    plain = [
        (json.dumps(Issued(office, fields, game).json(with_text=True)) + "\n", PublicKey.parse(key))
        for fields, key in letters
    ]
    encrypted = dispatch.seal_all(plain, office.key_of(game))
    return ["".join(dispatch.armoured(data, limit)) for data in encrypted]


def past_reports(office: Office, name: str, seat: str) -> str:
    printer = Printer(office.home.templates)
    with office.campaign(name) as campaign:
        turns = range(campaign.ledger.last_run + 1) if campaign.ledger.turn else ()
        reports = reporting.gather_all(campaign, seat, turns[::-1])  # A cut loses the oldest.
        key = campaign.ledger.keys[seat]
    return "".join(sealed(office, [(printer.fields(report), key) for report in reports]))


def forum_posts(office: Office, name: str, turn: int | None, style: str, limit: int) -> list[str]:
    printer, public = Printer(office.home.templates), reporting.report(office, name, None, turn)
    with office.campaign(name) as campaign:
        # A clerked seat has no key of its own, so its report can go only by mail.
        keys = {s: held.key for s, held in campaign.ledger.holders.items() if not held.clerked}
        reports = [reporting.gather(campaign, seat, public.turn) for seat in keys]
    letters = [(printer.fields(report), keys[report.seat or ""]) for report in reports]
    texts = [printer.text(public), "\nSave this thread, and run: pbem read THREAD --key YOUR-KEY\n"]
    for seat, blocks in zip(keys, sealed(office, letters, limit - forum.OVERHEAD), strict=True):
        texts.append(f"\nFor {seat}:\n{blocks}")
    return forum.posts(f"Report {public.turn}", texts, style, limit)
