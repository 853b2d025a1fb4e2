import pytest

from pbem.engine.characters import TURNS_BETWEEN_CREATION_ROLLS
from pbem.engine.errors import Refused


def test_retiring_a_poor_character_gains_no_new_rolls(lake):
    skill = lake.sheet("p1")["skill"]
    for _ in range(TURNS_BETWEEN_CREATION_ROLLS - 1):
        lake.run_turn()
    lake.send("p1", "RETIRE", "CREATE Gudrun")
    assert (lake.sheet("p1")["skill"], lake.report("p1")["rolls"]) == (skill, [])
    assert "rolls that you last made" in lake.account("p1").messages[0]


def test_a_player_gets_fresh_rolls_after_four_turns(lake):
    for _ in range(TURNS_BETWEEN_CREATION_ROLLS):
        lake.run_turn()
    lake.send("p1", "RETIRE", "CREATE Gudrun")
    report = lake.report("p1")
    assert [stream["input"] for stream in report["streams"]] == ["CREATE Gudrun"]
    assert report["character"]["skill"] == report["rolls"][0]["total"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "with a letter"),
        ("42", "with a letter"),
        ("x" * 41, "40"),
        ("BRÜNHILD", "taken"),
        ("Referee", "taken"),
    ],
)
def test_a_bad_name_is_refused_and_spends_no_dice(lake, name, cause):
    player = lake.join()
    unused = lake.campaign.between_stream(player)
    with pytest.raises(Refused, match=cause):
        lake.send(player, f"CREATE {name}")
    assert (lake.campaign.between_stream(player), lake.campaign.latest(player)) == (unused, None)


def test_a_player_has_one_living_character_and_the_dead_keep_their_names(lake):
    with pytest.raises(Refused, match="already play Brunhild"):
        lake.send("p1", "CREATE Gudrun")
    with pytest.raises(Refused, match="taken"):
        lake.send("p1", "RETIRE", "CREATE Brunhild")
