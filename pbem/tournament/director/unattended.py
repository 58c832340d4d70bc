"""Which of a tournament's dates may be enforced, given unread mail and outages."""

from datetime import datetime

from pbem.judge.play.unattended import MailCoverage
from pbem.tournament import words
from pbem.tournament.director.book import Director


class Dates:
    def __init__(self, mail: MailCoverage):
        self._mail = mail
        self._doubted: set[datetime] = set()

    def has_passed(self, moment: datetime) -> bool:
        if self._mail.read_until is None or self._mail.read_until < moment:
            return False
        if self._mail.troubled_until and moment < self._mail.troubled_until:
            self._doubted.add(moment)
        return moment not in self._doubted

    def tell_of_doubts(self, director: Director) -> None:
        for moment in self._doubted:
            with director.book() as book:
                book.tell_director(
                    "A date is not enforced",
                    f"{words.local(book.ledger, moment)} has passed, but the judge was down around "
                    "then, or its clock jumped. Nobody forfeits and no game is cut off until you "
                    "choose: `pbem tournament update` enforces it, and `pbem tournament rule` can "
                    "extend a round.",
                    once=f"held/{moment.isoformat()}",
                )
