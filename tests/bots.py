"""Bot games that are crowded with carriers, played in memory or through the real judge."""

from random import Random

from pbem.home import Home
from pbem.intake.handing_in import take_all
from pbem.intake.taking import Intake
from pbem.judge.core.gamefile import GameFile
from pbem.judge.core.office import Office
from pbem.judge.play import turns
from pbem.judge.seats import founding
from pbem.judge.views import reporting
from pbem.player import signing
from pbem.proof.encoding import from_json
from pbem.proof.headers import Sheet
from pbem.proof.keys import PrivateKey
from pbem.reports.render import Printer
from pbem.rules import registry
from pbem.rules.carriers.core.board import world
from pbem.tables import Table

RULES = registry.ruleset("carriers")
_CROWDED_SEAS = ("Mid Atlantic", "North Atlantic", "South Atlantic")


def random_options(chance, turns):
    options = {
        "detente_turn": 4 + turns,
        "carrier_range_per": chance.choice(["turn", "move"]),
        "carrier_fire_power": chance.choice([6, 6, 1]),
        "secret_carriers": chance.random() < 0.8,
    }
    return options | ({"declassify_after": chance.randrange(3)} if chance.random() < 0.3 else {})


def crowded_position(chance, seats):
    def power(seat):
        homeland = world().powers[seat]
        return {
            "cash": chance.choice([300, 4000, 9000]),
            **dict.fromkeys(("grain", "oil", "minerals"), 8),
            "first_nuke_turn": 2,
            "first_navy_turn": 2,
            "armies": {place: chance.choice([1, 1, 8]) for place in homeland.home},
            "navies": {chance.choice(_CROWDED_SEAS): chance.randint(1, 9)},
            "companies": [list(company) for company in homeland.companies],
            "carriers": {
                str(n): {"sea": chance.choice(_CROWDED_SEAS), "hidden": chance.random() < 0.6}
                for n in (1, 2)
            },
            "standing_orders": ["defend default: surrender"] * (chance.random() < 0.3),
        }

    return {"powers": {seat: power(seat) for seat in seats}}


def crowded_game(seed, turns, seats=None):
    chance = Random(seed)
    seats = seats or chance.sample(sorted(world().powers), chance.randint(2, 5))
    options = RULES.options(Table(random_options(chance, turns)))
    return options, tuple(seats), crowded_position(chance, seats)


class Judged:
    """A game in a real home, driven below the command line for speed."""

    def __init__(self, folder, options, seats, position, **more):
        state = RULES.setup(options, seats, Table(position))
        start = RULES.position(state), RULES.public_position(state)
        self.office, self.players = Office(Home(folder / "referee")), Home(folder / "players")
        self.keys = {seat: PrivateKey(seat.encode().ljust(32)) for seat in seats}
        founding.create(
            self.office, GameFile("bots", "carriers", seats, {}, options, *start, None, **more)
        )
        invitation = founding.invitation(self.office, "bots").block
        for seat, key in self.keys.items():
            self._post(signing.join(self.players, invitation, [seat], key, None))
        with self.office.campaign("bots") as campaign:
            turns.start(campaign)

    def _post(self, sealed):
        [taken] = take_all(Intake(self.office), sealed.block.encode())
        return taken.document

    def report(self, seat=None, turn=None):
        return reporting.report(self.office, "bots", seat, turn)

    def bot(self, seat, chance):
        return RULES.bot(from_json(self.report(seat).view, RULES.view_type), chance)

    def send(self, seat, orders):
        header = Printer().form(self.report(seat)).split("\n\n")[0]
        sheet = Sheet.parse("\n".join([header, "", *orders]))
        return self._post(signing.sign(self.players, sheet, self.keys[seat]))

    def run(self):
        turns.run(self.office, "bots", self.report().next.turn)

    def play_turn(self, chance):
        """Returns False if the game was already over."""
        if opened := self.report().next:
            for seat in opened.due:
                self.send(seat, self.bot(seat, chance))
            self.run()
        return opened is not None

    def play_out(self, chance):
        while self.play_turn(chance):
            pass
        return self
