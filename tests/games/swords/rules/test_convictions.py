import pytest

from pbem.engine.errors import Refused
from pbem.games.swords.events.dungeon import DelveBegan
from pbem.games.swords.events.lives import OrderSkipped
from pbem.games.swords.phrases import say
from tests.games.swords.centerra.marsh import FOES_FIRST, Marsh


def ordeal(ruling, **dice):
    marsh = Marsh(convictions=True)  # Willpower 10, with pride and duty.
    marsh.dice(**dice)
    marsh.last = marsh.rule(f"ORDEAL Brunhild {ruling}")
    return marsh


def test_he_gives_up_only_once_the_total_exceeds_his_willpower():
    assert "bore the ordeal" in ordeal("2", ordeal=[6, 4]).seen()
    beaten = ordeal("5", ordeal=[6, 5])
    assert "in round 2, at 11 against Willpower 10" in beaten.seen()
    assert beaten.rolls("conviction") == []  # No Conviction opposed it, so he could not spend the point.


def test_each_opposing_conviction_takes_one_off_a_round_but_not_below_nothing():
    assert "reaching 4" in ordeal("3 pride, duty, greed", ordeal=[1, 6, 2]).seen()


def test_a_point_takes_off_a_d6_once_and_is_restored_in_town():
    marsh = ordeal("3 pride", ordeal=[6, 6, 3], conviction=[2])
    assert "reaching 10" in marsh.seen()
    assert marsh.fighter.marks.points_spent == 1
    marsh.turn("REST")
    assert marsh.fighter.marks.points_spent == 0


def test_giving_up_loses_a_conviction_and_town_gives_another():
    marsh = ordeal("5 pride", ordeal=[6] * 5, conviction=[6])
    assert (len(marsh.rolls("conviction")), marsh.fighter.marks.convictions) == (1, ("duty",))
    with pytest.raises(Refused, match="2 Convictions at most"):
        marsh.send("p1", "CONVICTIONS duty, greed, faith")
    marsh.turn("convictions duty and greed")
    assert marsh.fighter.marks.convictions == ("duty", "greed")


@pytest.mark.parametrize(("face", "prize"), [(3, ("covenant seed",)), (6, ())])
def test_the_pain_box_is_five_rounds(face, prize):
    marsh = Marsh(convictions=True)
    marsh.dice(ordeal=[2, 2, 2, face, face], conviction=[1])
    marsh.until_done("PETITION Sister Aloft BY ordeal")
    assert (len(marsh.rolls("ordeal")), marsh.fighter.goods.things) == (5, prize)


def test_a_companions_death_can_bring_dread_which_bars_that_dungeon_until_it_is_renounced():
    marsh = Marsh(convictions=True)
    marsh.rule("MOVE Brunhild TO Pumphouse")
    cato = marsh.hero("Cato", at="Pumphouse", arms=0)
    marsh.send(cato, "FOLLOW Brunhild", "RETREAT AT NEVER")
    marsh.rule("PLACE 1 orc IN Pumphouse 1")
    marsh.dice(initiative=FOES_FIRST, foe_target=[2], foe_attack=[20], ordeal=[6] * 4, conviction=[1])
    marsh.turn("STANCE fight", "ENTER 1")
    assert marsh.fighter.marks.dreads == ("Pumphouse",)

    marsh.send("p1", "ENTER 1")
    assert "dreads Pumphouse" in marsh.forecast("p1").warnings[0]
    marsh.turn()
    assert "dreads Pumphouse" in say(marsh.events(OrderSkipped)[0].reason)
    marsh.until_done("EXPLORE 1")
    assert [delve.dungeon for delve in marsh.events(DelveBegan)] == ["Eel Barrow"]

    marsh.dice(ordeal=[4, 4, 4])
    marsh.until_done("GO Stilts", "RENOUNCE Pumphouse")
    assert marsh.fighter.marks.dreads == ()


def test_the_referee_gives_and_lifts_dread():
    marsh = Marsh(convictions=True)
    marsh.rule("DREAD Brunhild Scabbard")
    assert marsh.fighter.marks.dreads == ("Scabbard",)
    marsh.rule("DREAD Brunhild NOT Scabbard")
    assert marsh.fighter.marks.dreads == ()
