"""Whether a mail that is set aside may hold a turn's orders.

It goes by the sender, so that a stranger's mail holds up no game.
"""

from collections.abc import Iterable

from pbem.judge.core.campaign import Campaign
from pbem.proof.entries import Lock, Orders
from pbem.store.mailbag import Troubled


def unread_orders(campaign: Campaign, aside: Iterable[Troubled]) -> Troubled | None:
    return next((mail for mail in aside if campaign.is_open and _may_hold(campaign, mail)), None)


def _may_hold(campaign: Campaign, mail: Troubled) -> bool:
    ledger, log = campaign.ledger, campaign.log
    before = (entry.data for entry in log.entries(turn=ledger.turn - 1, of_type="lock"))
    if any(isinstance(lock, Lock) and mail.arrived < lock.at for lock in before):
        return False
    addresses = {seat: campaign.paperwork.contact(seat).address for seat in ledger.due}
    if mail.may_be_from([addresses[seat] for seat in ledger.awaited]):
        return True
    # It may revise a seat's orders, unless those are the later.
    filed = (log.entry(orders.n).data for orders in ledger.filed.values())
    earlier = [o.seat for o in filed if isinstance(o, Orders) and o.at <= mail.arrived]
    return bool(mail.sender) and mail.may_be_from([*filter(None, map(addresses.get, earlier))])
