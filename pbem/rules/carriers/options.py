"""A game's options, and every figure in the rules. Money is in $ millions."""

from dataclasses import asdict, dataclass, fields

from pbem.proof.chain import LAST_LINK
from pbem.proof.encoding import Json
from pbem.tables import Table


@dataclass(frozen=True)
class Figures:
    # B1, B2
    starting_cash: int = 7000
    starting_sets: int = 3
    nuke_cards: int = 3
    lstar_cards: int = 2
    stages_a_turn: int = 3
    # B3, B4
    unit_pay: int = 10
    company_pay: int = 50
    interest_percent: int = 5
    loan_step: int = 1000
    loan_limit: int = 10_000
    store_limit: int = 12
    # B7, C7 to C10, C12
    attacker_dice: int = 1
    defender_dice: int = 2
    unpaid_defender_dice: int = 1
    search_finds_on: int = 4
    army_fire_power: int = 1
    navy_fire_power: int = 1
    fire_power_per_edge_point: int = 3
    army_kill_points: int = 3
    navy_kill_points: int = 3
    carrier_kill_points: int = 10
    captured_on: int = 4
    most_prizes: int = 3
    # B9
    march_grain: int = 1
    airlift_oil: int = 2
    sail_oil: int = 1
    armies_per_navy: int = 4
    # B10, B11
    unit_price: int = 100
    units_per_set: int = 3
    nuke_price: int = 500
    nuke_minerals: int = 1
    lstar_price: int = 1000
    lstar_minerals: int = 2
    card_price: int = 200
    prospecting_tries: int = 3
    # B14
    company_worth: int = 100
    unit_worth: int = 50
    nuke_worth: int = 250
    lstar_worth: int = 500
    carrier_worth: int = 1500
    # C1 to C5
    most_carriers: int = 3
    carrier_price: int = 1500
    carrier_armies: int = 2
    carrier_range: int = 5


@dataclass(frozen=True)
class Options:
    detente_turn: int = 20
    carrier_range_per: str = "turn"
    carrier_fire_power: int = 6
    secret_carriers: bool = True
    declassify_after: int | None = None
    figures: Figures = Figures()


# Figures that divide, or that count dice or cards, stop making sense at zero or in thousands.
_SMALL_AND_POSITIVE = ("_dice", "_cards", "_points", "_point", "_per_set", "_per_navy")
_NOT_IN_THIS_VERSION = ("expansions", "market", "pace")


def read_options(table: Table) -> Options:
    for key in _NOT_IN_THIS_VERSION:
        if table.values.get(key):
            table.refuse(key, "this version of pbem does not play that option. Remove it.")
    table.only([field.name for field in fields(Options)] + ["expansions"])
    usual = Options()
    declassify = "declassify_after" in table
    return Options(
        detente_turn=table.number("detente_turn", usual.detente_turn, 1, LAST_LINK),
        carrier_range_per=table.choice("carrier_range_per", ("turn", "move"), "turn"),
        carrier_fire_power=table.number("carrier_fire_power", usual.carrier_fire_power, 1, 100),
        secret_carriers=table.flag("secret_carriers", usual.secret_carriers),
        declassify_after=table.number("declassify_after") if declassify else None,
        figures=_read_figures(table.table("figures")),
    )


def _read_figures(table: Table) -> Figures:
    table.only([field.name for field in fields(Figures)])

    def figure(name: str) -> int:
        if name.endswith(_SMALL_AND_POSITIVE):
            return table.number(name, least=1, most=100)
        return table.number(name, least=int(name == "loan_step"), most=1_000_000)

    return Figures(**{name: figure(name) for name in table})


def write_options(options: Options) -> Json:
    """Every option, but only those figures that differ from the rulebook's."""
    usual = asdict(Figures())
    written = {name: value for name, value in asdict(options).items() if value is not None}
    written["figures"] = {k: v for k, v in written["figures"].items() if v != usual[k]}
    return written
