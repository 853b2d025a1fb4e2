"""What the referee is shown of each party."""

from tests.games.swords.arena import GAME, Arena, at_the_hall


def shown(arena, title):
    """A party's facts, and its next rooms."""
    (section,) = (each for each in GAME.overview(arena.campaign) if each.title == title)
    rooms = [row for block in section.blocks if block.kind == "grid" for row in block.rows]
    return dict(section.blocks[0].rows), rooms


def test_a_party_is_shown_once_with_its_leader_followers_hirelings_and_plan():
    arena = Arena(days=1)
    arena.hero("Osric", gold=50)
    arena.hero("Brunhild", gold=50)
    arena.send("p1", "FOLLOW Brunhild")
    arena.turn("HIRE Wat", "REST 1", player="p2")
    arena.send("p2", "GO Pit", "EXPLORE")
    facts, rooms = shown(arena, "Brunhild's party")
    assert list(facts.items()) == [
        ("Place", "In Hilt"),
        ("Brunhild", "10 of 10 arms. Plan: GO Pit; EXPLORE."),
        ("Osric", "10 of 10 arms. Follows Brunhild."),
        ("Hirelings", "Wat (porter)"),
    ]
    assert rooms == [("Gate (1), the entrance", "No", "-")]
    assert [each.title for each in GAME.overview(arena.campaign)][:2] == [
        "Brunhild's party",
        "Vault: Level 1 (depth 1)",
    ]

    arena.rule("MOVE Osric TO Tang")
    assert shown(arena, "Osric")[0]["Place"] == "In Tang"
    assert "Osric" not in shown(arena, "Brunhild")[0]


def test_the_next_rooms_are_those_with_foes_and_those_not_yet_seen():
    facts, rooms = shown(at_the_hall("2 goblins"), "Brunhild")
    assert facts["Place"] == "Camped at Pit"
    assert rooms == [("Hall (2), from 1", "Day 1", "2 goblins"), ("Well (3), from 2", "No", "-")]


def test_a_secret_door_that_was_walked_past_is_shown_with_what_waits_behind_it():
    arena = Arena('foes = "1 ogre"', way="secret", days=1)
    arena.hero(at="Pit")
    arena.turn("ENTER 1")
    assert shown(arena, "Brunhild")[1] == [
        ("Hall (2), by a secret door from 1", "No, nor the door", "1 ogre")
    ]


def test_a_party_on_the_road_is_placed_along_it():
    arena = Arena(days=1)
    arena.hero()
    arena.turn("GO Tang")
    facts, _ = shown(arena, "Brunhild")
    assert facts["Place"] == "1 day along the road from Hilt to Tang"
    assert facts["Brunhild"].endswith("Plan: GO Tang.")
