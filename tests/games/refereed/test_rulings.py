import pytest

from pbem.engine.errors import Refused
from tests.games.refereed.campaigns import campaign, faces_of, part_of_sheet

pytestmark = pytest.mark.parametrize("game", ["swordhands", "swarm", "backswords"])


def test_every_number_on_a_sheet_can_be_set_and_adjusted(game):
    played = campaign(game, "Old Brunhild")
    for key, (low, _) in played.world.sheets["Old Brunhild"].numbers.items():
        played.rule(f"SET old brunhild {key} {low + 3}")
        played.rule(f"ADJUST Old Brunhild {key} -1")
        assert played.sheet("p1")[key] == low + 2, key


def test_every_word_on_a_sheet_can_be_set(game):
    played = campaign(game, "Brunhild")
    for key, choices in played.world.sheets["Brunhild"].labels.items():
        value = choices[-1] if choices else "Something Else"
        played.rule(f"SET Brunhild {key} {value}")
        assert played.sheet("p1")[key] == value


@pytest.mark.parametrize(
    ("ruling", "mend"),
    [
        ("SET Brunhild gold -1", "from 0 to"),
        ("ADJUST Brunhild gold -9999", "must stay from 0"),
        ("SET Brunhild goldd 1", "Did you mean gold"),
        ("GIVE Brunhild 50 gold", r"ADJUST Brunhild gold \+50"),
        ("TAKE Brunhild a crown", "No entry in Brunhild's gear"),
        ("HURT Gunther 1", "No character called"),
    ],
)
def test_a_wrong_ruling_is_refused_with_the_mend(game, ruling, mend):
    with pytest.raises(Refused, match=mend):
        campaign(game, "Brunhild").rule(ruling)


def test_healing_stops_at_the_maximum(game):
    played = campaign(game, "Brunhild")
    health = played.game.tracked
    (whole,) = part_of_sheet(played, health)
    (_, hurt) = played.rule("HURT Brunhild 1")
    assert played.sheet("p1")[health] == whole - 1
    assert list(played.game.track(hurt)) == [("Brunhild", whole - 1)]
    played.rule("HEAL Brunhild 50")
    assert played.sheet("p1")[health] == whole


def test_what_is_given_can_be_taken_and_only_its_owner_hears(game):
    played = campaign(game, "Brunhild", "Gunther")
    events = played.rule("GIVE Brunhild a brass key")
    assert "a brass key" in played.sheet("p1")["gear"]
    assert {event.seen_by for event in events} == {("p1",)}
    played.rule("TAKE Brunhild a brass")
    assert "a brass key" not in played.sheet("p1")["gear"]


def test_a_player_whose_name_is_refused_starts_again_without_new_dice(game):
    played = campaign(game, "Mr Blobby", challengers=False)
    before = played.sheet("p1")
    played.rule("REFUSE NAME Mr Blobby")
    start = len(played.log)
    played.send("p1", "CREATE Brunhild")
    assert played.sheet("p1") == before
    assert not [event for event in played.log[start:] if hasattr(event, "purpose")]


def test_the_referee_may_kill(game):
    played = campaign(game, "Brunhild")
    played.rule("KILL Brunhild")
    played.run_turn()
    assert played.account("p1").news[-1] == "Brunhild has died."
    assert "CREATE" in played.account("p1").story.decisions[0]


def test_a_players_roll_is_logged_at_the_deadline(game):
    played = campaign(game, "Brunhild")
    played.send("p1", "ROLL 2d6 FOR haggling")
    played.script("asked-roll", 3, 4)
    assert faces_of(played.run_turn(), "asked-roll") == [(3, 4)]
