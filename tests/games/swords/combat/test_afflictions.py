from random import Random
from typing import get_args

import pytest

from pbem.engine.dice import Rolled
from pbem.games.swords.combat.chances import foe_numbers, odds_sections
from pbem.games.swords.combat.fight import Fight
from pbem.games.swords.combat.judging import judge
from pbem.games.swords.combat.simulation import simulate
from pbem.games.swords.content.abilities import Affliction, Moment
from pbem.games.swords.events.arms import ArmsSevered
from pbem.games.swords.events.fights import FightEnded, FoeStruck, HirelingStruck
from pbem.games.swords.events.journeys import Witnessed
from pbem.games.swords.phrases import say
from pbem.games.swords.rules.party import Party
from pbem.games.swords.state import Band
from tests.games.swords.arena import Arena, at_the_hall

KINDS = [kind.__struct_config__.tag for kind in Affliction.__subclasses__()]
FOES_FIRST = [1, 6]


def foe(*abilities, name="thing", hp=1, attacks='"claw (1)"'):
    return f"""
[[foe]]
name = "{name}"
armour = 0
hit_dice = 1
hp = {hp}
morale = 12
attacks = [{attacks}]
abilities = [{", ".join(abilities)}]
"""


class Pit(Arena):
    """Fighters with so many arms, who fail every save, deal 1 a sword, and never retreat."""

    def __init__(self, foes, *arms, **settings):
        super().__init__(more=foes, **settings)
        for name, swd in zip(("Brunhild", "Osric"), arms, strict=False):
            self.send(self.hero(name, swd=swd), "RETREAT AT NEVER")
        self.run_turn()
        for purpose in ("save", "damage", "foe-target"):
            self.script(purpose, *[1] * 2000)

    def fight(self, count=1, surprised="neither", **dice):
        self.dice(**dice)
        before = len(self.log)
        fight = Fight(Party(self.table, list(self.world.fighters.values())), (Band("thing", count),))
        fight.run(surprised)
        self.last = self.log[before:]
        return fight

    def wounds(self):
        return [(event.name, event.arms) for event in self.events(ArmsSevered)]

    def seen(self):
        return [say(event.text) for event in self.events(Witnessed)]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_works_by_its_name_alone(kind):
    pit = Pit(foe(f'"{kind}"', hp=30), 20)
    pit.fight(initiative=FOES_FIRST, foe_attack=[20])
    assert pit.rolls("save")[0].success is False
    assert pit.seen()[0].startswith("Brunhild ")
    assert "a thing's " in pit.seen()[0]
    assert pit.wounds()


@pytest.mark.parametrize(("save", "wounds"), [(7, [1, 1, 3]), (8, [1, 1])])
def test_a_turns_blows_call_for_one_save_at_the_arms_that_they_leave(save, wounds):
    pit = Pit(foe('"poison"', attacks='"2 claws (1)"'), 10)
    pit.fight(initiative=FOES_FIRST, foe_attack=[20, 20], save=[save], harm=[3])
    assert [roll.against for roll in pit.rolls("save")] == [8]
    assert [arms for _, arms in pit.wounds()] == wounds


def test_neither_a_miss_nor_a_parting_blow_calls_for_a_save():
    pit = Pit(foe('"poison"', hp=99), 10)
    pit.turn("RETREAT AT 9")
    pit.rule("SET Brunhild arms 9")
    pit.fight(initiative=FOES_FIRST, foe_attack=[1, 20])
    assert (pit.wounds(), pit.rolls("save")) == ([("Brunhild", 1)], [])


def test_sight_comes_before_the_first_blow_whatever_the_armour_and_the_small_fighter_saves():
    pit = Pit(foe('{ kind = "spell", on = "sight", harm = 5, name = "wail", all = true }'), 25, 4)
    pit.fight(count=3, save=[20, 4])
    assert pit.seen() == ["Brunhild was struck by a thing's wail.", "Osric saved against a thing's wail."]
    assert pit.wounds() == [("Brunhild", 5)]
    assert pit.last.index(pit.events(ArmsSevered)[0]) < pit.last.index(pit.rolls("attack")[0])


def test_sight_comes_before_the_free_attack_that_a_stench_allows():
    pit = Pit(foe('"stench"', '{ kind = "spell", on = "sight", harm = 2 }'), 10)
    pit.fight(save=[1, 20])
    assert [roll.target for roll in pit.rolls("save")] == ["the spell", "the stench"]


@pytest.mark.parametrize(("surprised", "saves"), [("foes", 0), ("party", 2), ("neither", 2)])
def test_each_foe_aims_its_own_sight_unless_surprised(surprised, saves):
    pit = Pit(foe('{ kind = "spell", on = "sight" }'), 20)
    pit.fight(count=2, surprised=surprised)
    assert len(pit.rolls("save")) == saves


def test_a_turn_takes_the_place_of_attacks_at_first_and_then_two_times_in_six():
    pit = Pit(foe('{ kind = "spell", harm = 1 }', hp=36), 10)
    pit.fight(ability=[3, 2, 6])
    deeds = [e.purpose for e in pit.last if type(e) is Rolled and e.purpose in ("save", "foe-attack")]
    assert deeds == ["save", "foe-attack", "save"]


@pytest.mark.parametrize(("everyone", "hurt"), [("false", ["Osric"]), ("true", ["Brunhild", "Osric"])])
def test_death_falls_on_the_slayer_or_on_all_and_a_drain_does_not_raise_the_dead(everyone, hurt):
    pit = Pit(foe(f'{{ kind = "drain", on = "death", all = {everyone} }}', hp=15), 10, 10)
    assert pit.fight().won
    assert [name for name, _ in pit.wounds()] == hurt
    assert pit.events(FightEnded)[0].rounds == 1


def test_a_drain_heals_the_foe():
    pit = Pit(foe('{ kind = "drain", on = "turn", harm = 2 }', hp=18), 10)
    pit.fight(ability=[6, 6])
    assert [event.damage for event in pit.events(FoeStruck)] == [10, 8, 8]


def test_a_disease_bites_each_round_until_a_save():
    pit = Pit(foe('{ kind = "disease", on = "sight", harm = 2 }', hp=60), 16)
    pit.fight(save=[1, 1, 20])
    assert [roll.against for roll in pit.rolls("save")] == [16, 14, 12]
    assert pit.wounds() == [("Brunhild", 2)] * 2


def test_breath_is_halved_by_a_save_and_for_a_hireling():
    pit = Pit(foe('{ kind = "breath", harm = 5 }'), 20, 10)
    pit.turn("HIRE Wat")
    pit.fight(initiative=FOES_FIRST, save=[1, 20])
    assert pit.wounds() == [("Brunhild", 5), ("Osric", 2)]
    assert [event.damage for event in pit.events(HirelingStruck)] == [2]


def test_stone_costs_arms_and_one_turn():
    pit = Pit(foe('"petrification"'), 20)
    pit.fight(harm=[4])
    assert (pit.wounds(), pit.events(FightEnded)[0].rounds) == ([("Brunhild", 4)], 2)


def test_one_blow_lands_on_the_paralysed_without_a_roll_and_frees_him_for_good():
    pit = Pit(foe('{ kind = "paralysis", on = "sight" }', '"paralysis"', attacks='"2 claws (40)"'), 30)
    pit.fight(ability=[4])
    assert pit.wounds() == [("Brunhild", 15)]
    assert (len(pit.rolls("save")), len(pit.rolls("foe-attack"))) == (1, 1)
    assert pit.events(FightEnded)[0].rounds == 2


def test_paralysis_wears_off():
    pit = Pit(foe('{ kind = "paralysis", on = "sight" }', attacks=""), 10)
    pit.fight(ability=[3])
    assert pit.events(FightEnded)[0].rounds == 4


@pytest.mark.parametrize("arms", [(10,), (10, 10)])
def test_a_paralysed_fighter_still_gets_away(arms):
    pit = Pit(foe('"paralysis"', hp=99, attacks='"claw (5)"'), *arms)
    pit.turn("RETREAT AT 5")
    pit.fight(initiative=FOES_FIRST, foe_attack=[20, 1], ability=[4])
    assert pit.seen()[-1] == "Brunhild came round in time to run."
    assert (pit.events(FightEnded)[0].result, pit.wounds()) == ("withdrew", [("Brunhild", 5)])


def test_the_charmed_cut_at_friends_until_they_cut_themselves():
    pit = Pit(foe('"charm"', hp=20), 20, 6)
    pit.fight(ability=[3], foe_target=[1, 2, 1, 1], harm=[4, 2])
    assert pit.wounds() == [("Osric", 3), ("Brunhild", 2)]
    assert [roll.actor for roll in pit.rolls("attack")] == ["Osric", "Osric", "Brunhild"]


@pytest.mark.parametrize("overflow", [False, True])
@pytest.mark.parametrize("on", get_args(Moment))
def test_no_run_of_failed_saves_takes_a_last_arm_or_outlasts_the_fight(on, overflow):
    """The foes' rolled blows all miss, so whatever is lost comes of a save. Hits are for 1 and come once."""
    random = Random(on)
    abilities = [
        f'{{ kind = "{kind}", on = "{on}", harm = "9d20", all = {everyone} }}'
        for kind in KINDS
        for everyone in ("true", "false")
    ]
    mixes = [[each] for each in abilities] + [random.sample(abilities, 4) for _ in range(16)]
    foes = "".join(foe(*mix, name=f"thing {n}", hp=20, attacks='"claw (1)"') for n, mix in enumerate(mixes))
    pit = Pit(foes, 10, 10, overflow_kills=overflow)
    for n in range(len(mixes)):
        fighters = list(pit.world.fighters.values())[: random.randint(1, 2)]
        for fighter in fighters:
            fighter.swd = fighter.max_swd = random.randint(4, 40)
        before = [(fighter.max_swd, fighter.marks) for fighter in fighters]
        pit.table.script["foe-attack"].clear()
        pit.dice(foe_attack=[20] * (on == "hit") + [1] * 200, initiative=FOES_FIRST)
        pit.dice(save=[1] * 500, damage=[1] * 500, foe_target=[1] * 500)
        start = len(pit.log)
        Fight(Party(pit.table, fighters), (Band(f"thing {n}", random.randint(1, 3)),)).run()
        assert any(type(event) is Rolled and event.purpose == "save" for event in pit.log[start:])
        assert len(pit.world.fighters) == 2
        assert all(fighter.swd >= 1 for fighter in fighters)
        assert [(fighter.max_swd, fighter.marks) for fighter in fighters] == before


def odds(pit, name, fights=300):
    fighters, bands = list(pit.world.fighters.values()), (Band(name, 1),)
    trials = simulate(pit.world.adventure, fighters, bands, pit.campaign.settings, fights)
    return judge(pit.world.adventure, fighters, bands), trials


@pytest.mark.parametrize("overflow", [False, True])
@pytest.mark.parametrize("kind", ["paralysis", "charm"])
def test_being_held_alone_is_no_death_sentence(kind, overflow):
    ghoulish = {"hp": 9, "attacks": '"3 claws 1d3"'}
    foes = foe(name="plain", **ghoulish) + foe(f'{{ kind = "{kind}", on = "sight" }}', **ghoulish)
    pit = Pit(foes, 14, overflow_kills=overflow)
    pit.turn("RETREAT AT 7")
    plain, held = (odds(pit, name)[1] for name in ("plain", "thing"))
    assert held.severed > 2 * plain.severed
    assert held.deaths - plain.deaths < 0.05 * held.fights


def test_saves_are_judged_by_the_fighters_arms():
    foes = foe(name="plain") + foe('{ kind = "spell", on = "sight", harm = 20 }', '"paralysis"')
    assert not odds(Pit(foes, 24), "plain", 1)[0].hard
    assert odds(Pit(foes, 24), "thing", 1)[0].hard
    lucky = Pit(foes + '[[tag]]\nname = "lucky"\nsave = 12', 24)
    lucky.rule("SET Brunhild tags lucky, lucky")
    assert not odds(lucky, "thing", 1)[0].hard


def test_careful_parties_shun_a_foe_that_only_its_affliction_makes_deadly():
    brute = {"hp": 20, "attacks": '"2 fists 1d8"'}
    pit = Pit(foe(name="plain", **brute) + foe('{ kind = "petrification", harm = 9 }', **brute), 16)
    (plain, few), (gazing, many) = odds(pit, "plain"), odds(pit, "thing")
    assert (plain.good, gazing.good) == (True, False)
    assert few.deaths < 0.03 * few.fights < many.deaths


def test_players_are_told_the_terms_and_their_chance():
    adventure = Arena().world.adventure
    assert foe_numbers(adventure.foes["basilisk"]).endswith(
        "gaze (on sight, all save or lose 1d6 arms and a turn)."
    )
    assert foe_numbers(adventure.foes["chimera"]).endswith(
        "fire (instead of attacking, all lose 3d6 arms, or half on a save)."
    )
    for name, swd, chance in (("ghoul", 6, "75% at SWD 6"), ("ghoul", 21, "0% at SWD 21"), ("orc", 6, None)):
        (answer,) = odds_sections(adventure, name, swd)
        assert dict(answer.blocks[3].rows).get("You save") == chance


def test_the_report_tells_it_to_the_reader():
    arena = at_the_hall("basilisk", swd=24)
    arena.dice(harm=[3], hit_points=[1] * 6, attack=[12])
    arena.turn("ATTACK basilisk")
    assert (
        "You were turned partly to stone by a basilisk's gaze. "
        "You felled the basilisk in two rounds, at a cost of 3 of your arms."
    ) in arena.told()
