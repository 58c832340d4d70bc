"""Which of a tournament's dates may be enforced, given unread mail and outages."""

from datetime import datetime

from pbem.judge.play.unattended import MailCoverage
from pbem.proof.encoding import from_timestamp
from pbem.store.mailbag import Troubled
from pbem.tournament import words
from pbem.tournament.director.book import Director


class Dates:
    def __init__(self, mail: MailCoverage):
        self._mail = mail
        self._doubted: dict[datetime, str] = {}
        self._unread: list[Troubled] = []

    def look_for_unread_mail(self, director: Director) -> None:
        """What is set aside may be an entrant's join, or last orders."""
        if self._mail.aside:
            with director.book() as book:
                addresses = book.log.addresses().values()
            self._unread = [aside for aside in self._mail.aside if aside.may_be_from(addresses)]

    def has_passed(self, moment: datetime) -> bool:
        if self._mail.read_until is None or self._mail.read_until < moment:
            return False
        if self._mail.troubled_until and moment < self._mail.troubled_until:
            self._doubted[moment] = "the judge was down around then, or its clock jumped"
        for aside in self._unread:
            if from_timestamp(aside.arrived) <= moment:
                self._doubted[moment] = f"mail {aside.id} is set aside (see `pbem mail inbox`)"
        return moment not in self._doubted

    def tell_of_doubts(self, director: Director) -> None:
        for moment, why in self._doubted.items():
            with director.book() as book:
                book.tell_director(
                    "A date is not enforced",
                    f"{words.local(book.ledger, moment)} has passed, but {why}. Nobody forfeits "
                    "and no game is cut off until you choose: `pbem tournament update` enforces "
                    "it, and `pbem tournament rule` can extend a round.",
                    once=f"held/{moment.isoformat()}",
                )
