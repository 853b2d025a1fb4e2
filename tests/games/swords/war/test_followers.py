"""Deputies, roles and cries."""

from pbem.games.swords.events.company import Cried, DeputyLed
from pbem.games.swords.events.dungeon import TrapSprung
from tests.games.swords.arena import Arena


def party(hall="", **settings):
    arena = Arena(hall, **settings)
    for name, swd in (("Ann", 10), ("Bo", 12), ("Cy", 8)):
        arena.send(arena.hero(name, swd, torches=20), *["FOLLOW Ann"] * (name != "Ann"), "LUCK 1")
    arena.turn("REST")
    return arena


def test_a_deputy_leads_while_the_leader_is_silent_and_then_stands_down():
    arena = party()
    arena.send("p2", "GO Pit")
    arena.turn("ROLE deputy", "GO Tang", player="p3")
    assert {arena.sheet(each)["place"] for each in ("p1", "p2", "p3")} == {"Tang"}
    assert all("led as deputy" in arena.told(each) for each in ("p1", "p2", "p3"))
    assert arena.turn("GO Hilt")["party"] == ["Ann", "Bo", "Cy"]
    assert (arena.events(DeputyLed), arena.sheet("p3")["place"]) == ([], "Hilt")


def test_a_deputy_with_no_plan_explores_and_leaves_a_leader_on_leave_behind():
    arena = party(missed_turns=1)
    arena.send("p2", "LUCK 2")
    arena.turn("LUCK 3", player="p3")
    assert "delve" in arena.activities("p1")
    arena.turn("GO Tang", player="p2")
    assert [arena.sheet(each)["place"] for each in ("p1", "p2")] == ["Hilt", "Tang"]


def test_a_follower_who_writes_is_told_that_he_may_lead():
    arena = party()
    arena.send("p2", "LUCK 2")
    assert arena.forecast("p2").schedule[-1] == (
        "If Ann sends nothing",
        "You may lead as deputy, and explore",
    )


def test_followers_are_told_why_they_were_idle():
    arena = party()
    arena.turn()
    assert any("Ann gave no plan" in each for each in arena.account("p2").story.decisions)


def test_a_scout_meets_the_traps_and_halves_surprise():
    arena = party('trap = { name = "pit", harm = 1 }, foes = "1 kobold"')
    arena.send("p3", "ROLE scout")
    arena.turn("ENTER 1", "ENTER 2")
    assert [event.name for event in arena.events(TrapSprung)] == ["Cy"]
    assert [roll.against for roll in arena.rolls("surprise")][:2] == [1, 2]


def test_a_rearguard_takes_the_parting_blows():
    arena = party('foes = "6 wolves"')
    arena.send("p2", "ROLE rearguard")
    arena.dice(reaction=[1, 1])
    arena.turn("STANCE avoid", "ENTER 1", "ENTER 2")
    assert [roll.target for roll in arena.rolls("foe-attack")] == ["Bo"] * 6


def test_companions_hear_a_new_cry_once():
    arena = party('foes = "1 kobold"')
    arena.send("p2", "CRY Mind the elbows!")
    arena.rule("PLACE 1 kobold IN Pit 3")
    arena.turn("STANCE fight", "EXPLORE")
    assert len(arena.events(Cried)) == 1
    assert "Mind the elbows!" in arena.told("p1")


def test_neither_a_stranger_nor_a_hothead_can_lead_a_silent_leader_away():
    arena = party()
    arena.send("p2", "STANCE fight", "GO Pit")
    arena.turn("FOLLOW Ann", "GO Tang", player=arena.hero("Di"))
    assert (arena.events(DeputyLed), arena.sheet("p1")["place"]) == ([], "Hilt")
