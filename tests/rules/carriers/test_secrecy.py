"""With every expansion on, a hidden carrier and secret orders change nothing that others see."""

from random import Random

import pytest

from pbem.kit import check_secrecy_twins
from pbem.proof import dice
from pbem.rules.carriers.core.board import world
from pbem.tables import Table
from tests.bots import RULES

SEATS = ("africa", "china", "usa")
ARMED = {
    "cash": 20_000,
    **dict.fromkeys(("grain", "oil", "minerals"), 12),
    **dict.fromkeys(("nukes", "neutrons", "lstars", "satellites", "naval_level"), 2),
}
# Each would find a carrier in the Red Sea, or trip over it, if anything did.
PROBES = """
neutron Red Sea
biowar Red Sea
chemwar Red Sea
envirowar Red Sea
assassinate admiral of usa on carrier 1
attack Red Sea from Egypt with 2 armies against usa
attack Sahara from Egypt with 1 army if Red Sea holds at least 2
sail 1 submarine from Indian Ocean to Red Sea
move carrier 1 to Red Sea
seize companies with carrier 1
build 1 navy in Red Sea
sell 1 oil to usa for 100
"""
SECRETS = (
    "defend default: fight aircraft reinforce 1 army from Alaska counterattack",
    "vote detente\ntrade 1 nuke to china for 5\nbuy 1 oil from africa for 99\nnonsense",
    "nuke Zaire if I have at least 99 oil\nmove carrier 1 to Indian Ocean\nrefit carrier 2",
)


@pytest.fixture(autouse=True)
def _veiled_dice_miss(monkeypatch):
    """A search that finds a carrier, or a storm that sinks one, is rightly no secret."""
    true_faces = dice.faces
    monkeypatch.setattr(dice, "veiled_seed", lambda *_: "ff" * 32)
    monkeypatch.setattr(
        dice, "faces", lambda seed, *roll: (1,) if seed == "ff" * 32 else true_faces(seed, *roll)
    )


def twin(sea, secrets, stage, **options):
    usa = {
        "carriers": {"1": {"sea": sea, "hidden": True, "cargo": {"air": 2, "army": 1}}},
        "officers": [["admiral", "carrier 1"]],
        "companies": [["Red Sea", "minerals", 3]],
    }
    africa = {
        "armies": {"Egypt": 4},
        "submarines": {"Indian Ocean": 1},
        "carriers": {"1": {"sea": "Indian Ocean"}},
    }
    powers = {"usa": ARMED | usa, "africa": ARMED | africa, "china": ARMED}
    powers["pirates"] = {"armies": {"Sahara": 2}, "navies": {"Arabian Sea": 2}}
    chosen = RULES.options(Table({"expansions": "all", **options}))
    state = RULES.setup(chosen, SEATS, Table({"stage": stage, "powers": powers}))
    return state, {"africa": PROBES, "usa": f"bid attack\nbid move\nbid build\n{secrets}"}


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(
    ("stage", "options"),
    [
        ("pay", {}),
        ("pay", {"market": "pooled"}),
        *((stage, {"pace": "stage"}) for stage in ("sell", "attack", "move", "buy")),
    ],
)
def test_the_twins_look_alike(stage, options):
    seas = ["Red Sea", "Arabian Sea", Random(stage).choice(sorted(world().seas))]
    twins = [
        twin(sea, secrets, stage, **options) for sea, secrets in zip(seas, SECRETS, strict=True)
    ]
    check_secrecy_twins(RULES, SEATS, "usa", twins, turns=25)


def test_the_check_can_fail():
    twins = [twin(sea, "reveal carrier 1", "pay") for sea in ("Java Sea", "Mid Pacific")]
    with pytest.raises(AssertionError, match="differ in their log"):
        check_secrecy_twins(RULES, SEATS, "usa", twins)
