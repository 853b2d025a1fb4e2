from pbem.games.swords.events.belongings import TreasureFound
from pbem.games.swords.turn.muster import MOST_IN_A_PARTY
from tests.games.swords.arena import Arena


def company(hall="", at="", days=7, **sheet):
    """Brunhild (10 arms) leads Cato (8) and Dagny (12)."""
    arena = Arena(hall, days=days)
    for name, swd in (("Brunhild", 10), ("Cato", 8), ("Dagny", 12)):
        arena.hero(name, swd, at=at, **sheet)
    arena.send("p2", "FOLLOW Brunhild")
    arena.send("p3", "follow cato")
    return arena


def test_a_follower_travels_to_his_leader_and_then_goes_where_he_goes():
    arena = company()
    arena.rule("MOVE Cato TO Tang")
    arena.turn("REST 4", "GO Pit", "REST")
    assert arena.activities("p2") == ["travel"] * 3 + ["rest", "travel", "rest", "rest"]
    assert arena.sheet("p2")["party"] == ["Brunhild", "Cato", "Dagny"]
    assert arena.sheet("p3")["place"] == "Pit"


def test_gold_is_split_evenly_and_a_hireling_takes_a_half_share():
    arena = company('treasure = "701 gold"', gold=5)
    arena.turn("HIRE Wat", "ENTER 1", "ENTER 2")
    assert [share.gold for share in arena.events(TreasureFound)[0].shares] == [201, 200, 200]
    assert arena.sheet("p2")["gold"] == 205


def test_a_followers_purchases_wait_for_town_and_his_own_travels_are_skipped():
    arena = company(at="Pit")
    arena.send("p2", "GO Tang", "BUY 2 torches")
    arena.turn("REST")
    assert arena.sheet("p2")["torches"] == 6
    assert "GO Tang was skipped" in arena.told("p2")
    arena.turn("GO Hilt")
    assert arena.sheet("p2")["torches"] == 8


def test_the_leaders_rest_until_whole_covers_everyone():
    arena = company(days=3)
    arena.rule("SET Cato arms 4")
    arena.dice(regrowth=[2, 2])
    arena.turn("REST UNTIL WHOLE", "GO Pit")
    assert arena.activities() == ["rest", "rest", "travel"]


def test_a_circle_of_followers_gives_way_to_the_highest_maximum_swd():
    arena = company()
    assert arena.turn("FOLLOW Dagny")["party"] == ["Dagny", "Brunhild", "Cato"]


def test_the_party_keeps_a_dead_leaders_goods_but_not_his_kit_and_follows_its_strongest():
    arena = company()
    arena.send("p3", "FOLLOW Brunhild")
    arena.turn()
    arena.rule("ADJUST Brunhild gold +100")
    arena.rule("HURT Brunhild 50")
    arena.rule("HURT Brunhild 1")
    sheet = arena.turn(player="p2")
    assert (sheet["gold"], sheet["torches"], sheet["party"]) == (80, 6, ["Dagny", "Cato"])


def test_dismiss_expels_a_follower_and_refuses_him_for_four_turns():
    arena = company(days=1)
    arena.turn("DISMISS Dagny", "GO Pit")
    assert (arena.sheet("p3")["place"], arena.sheet("p2")["place"]) == ("Hilt", "Pit")
    arena.turn("GO Hilt")
    parties = [arena.turn("FOLLOW Brunhild", player="p3")["party"] for _ in range(3)]
    assert parties == [[], [], ["Brunhild", "Cato", "Dagny"]]


def test_a_party_has_a_limit():
    arena = Arena(days=1)
    players = [arena.hero(f"Hero {chr(65 + n)}") for n in range(MOST_IN_A_PARTY + 1)]
    for player in players[1:]:
        arena.send(player, "FOLLOW Hero A")
    assert len(arena.turn()["party"]) == MOST_IN_A_PARTY
    assert "a party is limited" in arena.told(players[-1])


def test_parties_at_one_dungeon_go_in_rolled_order_and_the_later_finds_what_was_left():
    arena = Arena('treasure = "100 gold"', days=1)
    for name in ("Brunhild", "Cato"):
        arena.send(arena.hero(name, at="Pit"), "ENTER 1", "ENTER 2")
    arena.dice(precedence=[700, 20])
    assert (arena.turn()["gold"], arena.sheet("p2")["gold"]) == (30, 130)


def test_a_fighters_rolls_come_from_his_stream_and_shared_ones_from_the_leaders():
    arena = company('foes = "6 kobolds"', at="Pit", days=1)
    arena.dice(attack=[1] * 12)
    arena.turn("STANCE fight", "ENTER 1", "ENTER 2")
    seen = {(roll.purpose, roll.stream.partition("/")[0]) for roll in arena.account("p2").rolls}
    assert {("attack", "p2"), ("initiative", "p1"), ("reaction", "p1")} <= seen
    assert {owner for _, owner in seen} == {"p1", "p2"}
    assert ("attack", "p1") not in seen


def test_a_hireling_is_paid_each_turn_and_leaves_when_he_is_not():
    arena = Arena(days=1)
    arena.hero(gold=12)
    sheets = [arena.turn("HIRE Wat"), arena.turn(), arena.turn()]
    assert [(sheet["gold"], sheet["hirelings"]) for sheet in sheets] == [(7, ["Wat"]), (2, ["Wat"]), (2, [])]


def test_a_hireling_fights_and_after_a_retreat_leaves_if_2d6_beats_his_loyalty():
    arena = Arena('foes = "ogre"', days=2)
    arena.hero()
    arena.dice(attack=[1], hireling_attack=[14], hireling_damage=[3], hit_points=[8] * 4)
    arena.dice(foe_target=[1], foe_attack=[19], foe_damage=[5], loyalty=[4, 4])
    assert arena.turn("HIRE Wat", "STANCE fight", "ENTER 1", "ENTER 2")["hirelings"] == []
    assert [roll.total for roll in arena.rolls("hireling-damage")] == [3]
    assert "Wat had seen enough" in arena.told()


def test_a_hireling_can_be_killed_or_paid_off():
    arena = Arena('foes = "ogre"', days=2)
    arena.hero(swd=18)
    arena.dice(initiative=[1, 6], foe_target=[2], foe_attack=[19], foe_damage=[9])
    assert arena.turn("HIRE Wat", "STANCE fight", "ENTER 1", "ENTER 2")["hirelings"] == []
    assert "Wat was killed by an ogre" in arena.told()
    assert arena.turn("GO Hilt", "HIRE Wat")["hirelings"] == ["Wat"]
    assert arena.turn("DISMISS Wat")["hirelings"] == []


def test_a_follower_who_is_put_on_leave_goes_home():
    arena = company(at="Pit")
    for _ in range(5):
        arena.turn("REST")
    assert arena.sheet("p2")["party"] == ["Brunhild", "Cato", "Dagny"]
    arena.turn("REST")
    assert (arena.sheet("p2")["party"], arena.sheet("p2")["place"]) == ([], "Hilt")
