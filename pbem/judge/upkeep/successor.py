"""Carrying a game on in a new one, as from an old copy."""

import tomli_w

from pbem.judge.core.campaign import Campaign


def successor(campaign: Campaign) -> str:
    """A game file that carries on from this game's position, with the same players."""
    campaign.must_have_started()
    ledger, paperwork = campaign.ledger, campaign.paperwork
    policies = dict(ledger.game.policies)
    late, deadline = policies.pop("late"), policies.pop("deadline")
    policies.pop("tournament", None)
    position = campaign.rules.position(campaign.state_in(ledger.last_run + 1))
    position.pop("result", None)
    if any(paperwork.contact(seat).details.encrypt for seat in ledger.holders):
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
            "clerked": [seat for seat, holder in holders if holder.clerked and not holder.bot],
            "bots": [seat for seat, holder in holders if holder.bot],
            "addresses": {s: at for s in ledger.holders if (at := paperwork.contact(s).address)},
            "options": ledger.game.options,
            "deadline": {**deadline, "late": late} if deadline else {},
            "position": position,
        }
    )
