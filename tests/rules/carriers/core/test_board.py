import json

from pbem.rules.carriers.core.board import world


def test_every_border_runs_both_ways_and_every_port_is_on_a_light_sea():
    board = world()
    for name, zone in board.zones.items():
        assert list(zone.borders) == sorted(zone.borders)
        assert all(board.touches(other, name) for other in zone.borders)
        assert set(zone.ports) <= board.light_seas & set(zone.borders)


def test_the_board_has_the_given_facts(shared):
    given = json.loads((shared / "rules" / "world.json").read_text())
    assert {
        name: (zone.kind, list(zone.borders), list(zone.ports))
        for name, zone in world().zones.items()
    } == {
        name: (zone["kind"], sorted(zone["adjacent"]), zone.get("ports", []))
        for name, zone in given["zones"].items()
    }
    cards = given["home_companies"] + given["neutral_companies"] + given["house_neutral_companies"]
    assert [list(card) for card in world().companies(["usa", "ussr"])] == sorted(cards)


def test_among_equal_routes_the_first_alphabetically_is_taken():
    is_sea = world().seas.__contains__
    route = world().route("Long Island Sound", "Cape of Good Hope", is_sea)
    assert route == ["Mid Atlantic", "Gulf of Guinea", "Cape of Good Hope"]
