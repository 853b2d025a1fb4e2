"""The challengers whom pbem plays."""

from collections import Counter

import pytest

from pbem.audit.log import verify_log
from pbem.engine.errors import Refused
from pbem.engine.registry import find_game
from pbem.games.swordhands.game import Swordhands
from pbem.library import read_library
from pbem.testing import Rehearsal
from tests.audit.campaigns import entries_of
from tests.games.refereed.campaigns import campaign, part_of_sheet
from tests.games.swordhands.circuit import circuit, enter
from tests.language import worlds

WAT = '[[challenger]]\nname = "Wat"\nhouse = "Oriel"\nstyle = "brawler"\nlevel = 1\ntext = "He mows."\n'


def lone(**settings):
    """Ann, whom the first on the list has called out."""
    played = circuit(challengers=True, **settings)
    played.script("challenger", 1)
    enter(played, "Ann")
    return played


def visitor(played, player="p1"):
    return played.report(player)["visitor"]


def fight(played, *, win):
    played.script("initiative", *((1, 20) if win else (20, 1)))
    played.script("attack", 20, 4)
    played.script("damage", 8)
    played.run_turn()


def test_a_newcomer_is_called_out_at_once_and_one_tap_gets_him_a_duel():
    played = lone()
    account = played.account("p1")
    assert account.story.decisions[0].startswith("Ottoline Crake of House Tallow calls you out. She has")
    played.send("p1", *account.suggestions[0].orders)
    fight(played, win=True)
    assert played.account("p1").story.summary == [
        "Ann fells Ottoline Crake in 1 round.",
        "Ottoline asks which page that was on.",
    ]
    assert part_of_sheet(played, "wins", "wins_this_level", "hp") == (1, 1, 12)
    assert [rung["name"] for rung in played.report("p1")["ladder"]] == ["Ann"]
    assert visitor(played)["name"] != "Ottoline Crake"


@pytest.mark.parametrize("order", ["ACCEPT", "ACCEPT Ottoline", "CHALLENGE Ottoline"])
def test_a_lost_duel_is_summed_up_with_the_hit_points_that_it_left(order):
    played = lone()
    played.rule("HURT Ann 8")
    played.send("p1", order, "REST")
    fight(played, win=False)
    assert played.account("p1").story.summary[-1] == "Ann is left with 0 of 12 hit points."
    assert part_of_sheet(played, "losses", "hp") == (1, 0)
    assert played.campaign.living("p1")


def test_silence_costs_nothing_and_a_player_on_leave_is_left_in_peace():
    played = lone()
    before = played.sheet("p1")
    for _ in range(8):
        played.run_turn()
        assert played.report("p1")["duels"] == []
    assert played.sheet("p1") == before
    assert (played.campaign.seats["p1"].status, visitor(played)) == ("on leave", None)


def test_a_duel_between_players_displaces_one_that_was_agreed_earlier():
    played = lone()
    enter(played, "Bob")
    played.send("p1", "ACCEPT Ottoline")
    played.send("p2", "CHALLENGE Ann")
    played.send("p1", "ACCEPT Bob")
    assert played.forecast("p1").schedule == [("Last day", "The duel with Bob")]
    played.run_turn()
    assert [duel["challenger"] for duel in played.report("p1")["duels"]] == ["Bob"]
    assert "Ottoline Crake's challenge to Ann gives way" in str(played.account("p1").story)


def test_a_bare_accept_answers_the_player_and_the_challenger_is_no_longer_offered():
    played = lone()
    enter(played, "Bob")
    played.send("p2", "CHALLENGE Ann")
    assert played.account("p1").suggestions[0].label == "Fight Bob"
    played.send("p1", "ACCEPT")
    assert played.account("p1").view.booked() == ["Bob"]
    assert "Ottoline" not in str(played.account("p1").suggestions)


@pytest.mark.parametrize(
    ("rulings", "level", "yield_at"),
    [
        ([], 3, 0),
        (["SET Ann wins 4"], 4, 0),
        (["SET Ann losses 4"], 2, 0),
        (["SET Ann hp 2"], 3, 21 - 8),
    ],
)
def test_a_challenger_is_matched_to_level_record_and_wounds(rulings, level, yield_at):
    played = lone(starting_level=3)
    for ruling in rulings:
        played.rule(ruling)
    played.send("p1", "DECLINE")
    played.run_turn()
    drawn = visitor(played)
    assert (drawn["level"], drawn["hp"], drawn["yield_at"]) == (level, 7 * level, yield_at)
    assert abs(played.world.visitors["Ann"].entry.level - level) <= 1


@pytest.mark.parametrize(
    ("win", "level", "told"),
    [(True, 2, "whom you beat in turn 1, is back with a grudge"), (False, 1, "who beat you in turn 1")],
)
def test_an_old_opponent_comes_back(win, level, told):
    played = lone()
    played.send("p1", "ACCEPT")
    fight(played, win=win)
    played.script("rematch", 4)
    for _ in range(4):
        assert visitor(played)["name"] != "Ottoline Crake"
        played.send("p1", "REST")
        played.run_turn()
    assert (visitor(played)["name"], visitor(played)["level"]) == ("Ottoline Crake", level)
    assert told in played.account("p1").story.decisions[0]


def test_a_challenger_and_a_character_never_share_a_name():
    played = circuit(challengers=True)
    played.script("challenger", 1)
    enter(played, "Ottoline")
    assert visitor(played)["name"] == "Barnaby Sprake"
    with pytest.raises(Refused, match="already a challenger"):
        played.join("barnaby sprake")


def test_a_challenger_leaves_when_his_swordhand_does():
    played = lone()
    played.send("p1", "ACCEPT", "RETIRE")
    played.run_turn()
    assert (played.world.visitors, played.world.challenges, visitor(played)) == ({}, [], None)


def test_a_table_larger_than_the_list_shares_its_challengers():
    played = campaign("swordhands", *(f"Hero {n}" for n in range(100, 170)))
    for player in played.campaign.seats:
        played.send(player, "ACCEPT")
    played.run_turn()
    assert {hand.wins + hand.losses + hand.draws for hand in played.world.sheets.values()} == {1}


def test_a_new_campaigns_own_file_adds_to_the_challengers():
    played = Rehearsal(find_game("swordhands"), WAT)
    assert len(played.world.roster) == 65
    assert len({name.split()[0] for name in played.world.roster}) == 65


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (WAT.replace("brawler", "mower"), 'no style is called "mower"'),
        (WAT.replace("Oriel", "Morn"), 'no house is called "Morn"'),
        (WAT.replace("1", "6"), "<= 5"),
        (WAT.replace("Wat", "The Referee"), "taken for the referee"),
        ('[[style]]\nname = "x"\ntext = "x"\nweapon = "scythe"\narmour = "none"', "weapon must be dagger"),
    ],
)
def test_a_mistake_in_the_lists_is_named(text, rule):
    with pytest.raises(Refused, match=rule):
        lone().load(text)


def test_a_campaign_without_the_list_has_no_challengers_until_it_is_added():
    class Unlisted(Swordhands):
        default_adventure = ""

    played = Rehearsal(Unlisted())
    played.join("Ann")
    played.load('[[house]]\nname = "Morn"\nalignment = "lawful"')
    played.run_turn()
    assert visitor(played) is None
    played.load(read_library(played.game.library)["challengers"])
    played.run_turn()
    assert visitor(played)


@pytest.mark.parametrize("players", [1, 2, 4])
def test_a_small_table_duels_every_week_of_a_year_and_nobody_dies(players):
    fought = Counter()
    played = Rehearsal(find_game("swordhands"), seed="a")
    for _ in range(players):
        played.join()
    for _ in range(52):
        played.play_demo_turn()
        for player in played.campaign.seats:
            fought.update(
                duel["challenger"] in played.world.sheets for duel in played.report(player)["duels"]
            )
    assert len(played.campaign.living_names()) == len(played.campaign.characters) == players
    turns = 52 * players
    assert fought.total() >= 0.98 * turns
    assert players == 1 or fought[True] >= 0.25 * turns
    assert verify_log(entries_of(played)).word == "verified"


def test_a_lone_player_who_taps_the_first_button_meets_many_and_wins_about_half():
    wins = losses = 0
    for seed in "abcd":
        played = campaign("swordhands", "Ann", seed=seed)
        for _ in range(52):
            played.send("p1", *played.account("p1").suggestions[0].orders)
            played.run_turn()
        assert sum(known.duels > 0 for known in played.world.met["Ann"].values()) >= 33
        wins, losses = wins + played.sheet("p1")["wins"], losses + played.sheet("p1")["losses"]
    assert 0.4 < wins / (wins + losses) < 0.6


def test_plain_words_with_no_name_answer_the_player_and_with_one_the_challenger(tmp_path):
    before = [(1, "CHALLENGE Wren")]
    with worlds.campaign(tmp_path, ["Wren", "Ysolde"], "--game", "swordhands", before=before) as wren:
        name = wren.view.visitor.sheet.name
        assert wren.orders("I accept") == ["ACCEPT Ysolde"]
        assert wren.orders(f"Turn {name} down") == [f"DECLINE {name}"]
