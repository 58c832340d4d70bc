"""Games whose players can only press Reply."""

import re
import textwrap

from tests.postroom.mailroom import CLOCK, Mailroom

IN_THE_ATLANTIC = """
[position.powers.usa]
cash = 5000
grain = 6
oil = 6
minerals = 6
armies = { "Eastern USA" = 3 }
carriers = { 1 = { sea = "South Atlantic" } }

[position.powers.africa]
cash = 5000
armies = { "South Africa" = 4 }
navies = { "Cape of Good Hope" = 1 }
"""


def quote(letter):
    return "\n\n" + textwrap.indent(letter.text, "> ", lambda _: True)


def to(seat, letters):
    return [letter for letter in letters if letter.to == f"{seat}@example.org"]


class Clerked(Mailroom):
    def __init__(self, folder, monkeypatch, rules="carriers"):
        table = rules == "table"
        super().__init__(folder, monkeypatch, ("axis", "soviet") if table else ("usa", "africa"))
        self.seat, self.rules = self.seats[0], rules

    def begin(self):
        table, rules = self.rules == "table", self.rules
        addresses = "".join(f'{seat} = "{seat}@example.org"\n' for seat in self.seats)
        rest = "" if table else CLOCK + IN_THE_ATLANTIC
        self.found(f"clerked = {list(self.seats)}\n[addresses]\n{addresses}{rest}", rules)
        self.start().tick()
        return self

    def code(self, seat=None):
        return re.search(r"PBEM-\w{12}", self.form(seat or self.seat))[0]

    def reply(self, typed):
        """The letters that follow the first seat's reply to its report."""
        return self.send(self.seat, f"{typed}\n\n> {self.code()}\n")

    def answer(self, letter, typed):
        return self.send(letter.to, typed + quote(letter))

    def filed(self):
        """The lines of each file in the log."""
        with self.office.campaign("cape") as campaign:
            seals = [entry.data.seal for entry in campaign.log.entries(of_type="orders")]
            return [[line for _, line in campaign.sheet(seal).orders] for seal in seals]

    @property
    def is_over(self):
        with self.office.campaign("cape") as campaign:
            return not campaign.is_open
