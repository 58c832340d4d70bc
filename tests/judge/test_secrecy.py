"""Twin games that differ only in one seat's secrets look the same to every other seat."""

import pytest

from tests.judge.twins import same_dice_for_both, seen_by_others  # noqa: F401


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("seed", range(3))
def test_other_seats_cannot_tell_the_twins_apart(tmp_path, seed):
    one, own = seen_by_others(tmp_path / "one", seed, "one")
    two, twin = seen_by_others(tmp_path / "two", seed, "two")
    assert own.view["powers"]["usa"] != twin.view["powers"]["usa"]
    assert any(event["kind"] == "searched" for event in own.played.events)
    for ours, theirs in zip(one, two, strict=True):
        assert ours == theirs


def test_a_miss_and_an_empty_sea_read_the_same(club):
    club.play(usa="move carrier 1 to Gulf of Guinea")
    attack = "attack {} from Cape of Good Hope with 2 navies\n".format
    club.play(africa=attack("Gulf of Guinea") + attack("Straits of Malacca"))
    miss, empty = (outcome["words"] for outcome in club.report_json("africa")["played"]["orders"])
    assert miss.replace("Gulf of Guinea", "Straits of Malacca") == empty
    assert empty.endswith("No contact.")
    told = club.report_json("usa")
    assert told.pop("phrasebook") == club.report_json("usa", "--turn", 0)["phrasebook"]
    assert "Malacca" not in str(told)
    own = club.report_json("africa")
    assert all("faces" not in str(opening) for opening in own["openings"])


def test_no_export_holds_an_address_or_an_unused_link(club):
    club.play(usa="vote detente", africa="vote detente")
    exported = "".join(path.read_text(encoding="utf-8") for path in club.export().iterdir())
    assert "example.org" not in exported
    with club.office.campaign("cape") as campaign:
        assert campaign.log.last_link not in exported
