"""What the story tells, what it folds, and what heads it."""

from typing import ClassVar

import pytest
from msgspec.structs import replace

from benchmarks.freshness import repetition
from pbem.games.swords.events.bases import Happening
from pbem.games.swords.events.dungeon import DelveEnded, room_label
from pbem.games.swords.telling import headline
from pbem.reports.visibility import Accounts, shown_to
from pbem.testing import Rehearsal
from tests.games.swords.arena import GAME, Arena, at_the_hall
from tests.games.swords.war.stage import scene


class Omen(Happening):
    weight: int = 0
    notable: ClassVar[bool] = True
    opens: ClassVar[bool] = True

    def tell(self):
        return "Brunhild sees a comet."

    def headline(self):
        return self.weight, "A comet"


def story_of(arena, player="p1"):
    return arena.account(player).story


def paragraphs(arena):
    return [(each.lead, each.text) for each in story_of(arena).sections[0].blocks]


def test_a_fight_that_was_not_close_is_told_in_a_sentence():
    arena = at_the_hall("2 goblins")
    arena.dice(initiative=[1, 6], foe_attack=[19, 19], foe_damage=[1, 2], attack=[12, 12], hit_points=[2, 2])
    arena.turn("TACTICS spread", "ATTACK goblins")
    assert "You felled the goblins in one round, at a cost of 3 of your arms." in arena.told()
    assert story_of(arena).summary[0] == "Brunhild delved in Pit, won 1 fight and lost 3 arms."
    assert story_of(arena).headline == "Brunhild sees off 2 goblins, and is three arms the lighter"


def test_a_close_fight_is_told_blow_by_blow():
    arena = at_the_hall("orc")
    arena.dice(
        initiative=[1, 6, 1, 6], foe_attack=[20, 20], foe_damage=[4, 3], attack=[1, 12], hit_points=[1]
    )
    arena.turn("RETREAT AT NEVER", "ATTACK orc WITH 1")
    assert (
        "The orc took 4 of your arms, leaving 6, and you missed. The orc took 3 of your arms, leaving 3. "
        "You felled the orc in two rounds."
    ) in arena.told()
    assert story_of(arena).headline == "Brunhild is down to three arms against an orc"


def test_a_death_is_an_event_with_a_place_and_a_killer():
    arena = at_the_hall("ogre", swd=3)
    arena.dice(initiative=[1, 6] * 2, foe_attack=[20, 20], foe_damage=[6, 6])
    arena.turn("RETREAT AT NEVER", "ATTACK ogre")
    assert (
        paragraphs(arena)[-1][1] == "Brunhild was killed by an ogre in Hall (2), with no arm left to raise."
    )
    assert "The ogre took 3 of your arms, leaving none" in arena.told()
    assert story_of(arena).headline == "Brunhild falls to an ogre in the Hall"


def test_a_stay_ends_with_its_last_day_though_a_burial_comes_later():
    arena = Arena('foes = "ogre"', more=scene())
    arena.hero(swd=3, at="Pit", gold=90)
    arena.dice(reaction=[1, 1], initiative=[1, 6] * 2, foe_attack=[20, 20], foe_damage=[6, 6])
    arena.turn("STANCE fight", "RETREAT AT NEVER", "ENTER 1", "ENTER 2")
    assert [lead for lead, _ in paragraphs(arena) if lead] == ["Day 1", "Day 7"]


def test_a_routine_delve_is_one_line_with_its_particulars():
    arena = at_the_hall("2 goblins", swd=30)
    arena.dice(attack=[12] * 9, hit_points=[1, 1])
    arena.turn("STANCE careful", "TACTICS spread", "ENTER 2")
    assert [text for _, text in paragraphs(arena)] == [
        "One day in Pit (Level 1): one fight with goblins; no wounds; nothing to show for it."
    ]


def test_a_delve_that_the_light_cut_short_says_so():
    arena = at_the_hall("2 goblins", swd=30)
    arena.dice(attack=[12] * 9, hit_points=[1, 1])
    start = len(arena.log)
    arena.turn("STANCE careful", "TACTICS spread", "ENTER 2")
    dark = [
        replace(event, why="light") if type(event) is DelveEnded else event for event in arena.log[start:]
    ]
    (stay,) = GAME.story(arena.account("p1").view, shown_to("p1", dark)).sections[0].blocks
    assert "no wounds; cut short for want of light; nothing" in stay.text


def test_no_bid_that_would_win_the_headline_is_passed_over(monkeypatch):
    play = Rehearsal(GAME, seed="headlines")
    players = [play.join() for _ in range(4)]
    for _ in range(20):
        start = len(play.log)
        play.play_demo_turn()
        accounts = Accounts(GAME, play.campaign, play.log[start:])
        titles = [account.story.headline for account in accounts.of_each(players)]
        with monkeypatch.context() as patch:
            patch.setattr(headline, "_HIGHEST", dict.fromkeys(GAME.events, 100))
            patch.setattr(headline, "_highest_of", lambda meeting: 100)
            assert [account.story.headline for account in accounts.of_each(players)] == titles


def test_days_of_rest_are_told_once():
    arena = Arena()
    arena.hero()
    arena.turn()
    arena.turn()
    assert paragraphs(arena) == [("Days 8-14", "You rested seven days in Hilt.")]
    assert story_of(arena).headline == "Seven quiet days in Hilt"


def test_detours_are_mentioned():
    arena = Arena(days=4)
    arena.hero(at="Pit", torches=0, gold=50)
    arena.turn("EXPLORE 1", "GO Tang")
    assert "One day in Pit (Level 1) and two on a detour to Hilt for torches:" in arena.told()
    arena.rule("MOVE Brunhild TO Pit")
    arena.turn("GO Tang")
    assert "You walked to Tang by way of Hilt." in arena.told()


def test_a_description_is_given_once_though_two_rooms_have_it():
    arena = Arena(days=1)
    more = 'name = "Cave"\nroads = ["1 day to Hilt"]\nroom = [ROOM "A", exits = ["B"] }, ROOM "B" }]'
    arena.load("[[dungeon]]\n" + more.replace("ROOM", '{ description = "It drips.", name ='))
    arena.hero(at="Cave")
    arena.turn("ENTER 1")
    assert "A (1). It drips." in arena.told()
    arena.turn("ENTER 2")
    assert "B (2)" in arena.told() and "drips" not in arena.told()


def test_a_foe_is_described_once():
    arena = at_the_hall("3 ogres")
    description = arena.world.adventure.foes["ogre"].description
    assert description in arena.told()
    arena.turn("TALK ogre")
    assert "ogres" in arena.told() and description not in arena.told()


def test_words_that_say_you_are_kept_from_one_who_did_not_act():
    outcome = '{ text = "The lid lifts. You carry it off.", harm = 1 }'
    arena = Arena(
        f'special = {{ name = "urn", text = "An urn.", roll = "test", outcome = {outcome} }}', days=1
    )
    arena.hero(at="Pit")
    arena.send(arena.hero("Cyrus", at="Pit"), "FOLLOW Brunhild")
    arena.dice(victim=[2], test=[1])
    arena.turn("ENTER 1", "ENTER 2")
    assert "Cyrus passed the test. The lid lifts. Cyrus lost 1 arm" in arena.told("p1")
    assert "You passed the test. The lid lifts. You carry it off." in arena.told("p2")


def test_a_generated_rooms_number_is_not_doubled():
    assert room_label("Echoing Dome 44", 44) == room_label("Echoing Dome", 44) == "Echoing Dome (44)"
    arena = Arena(days=1)
    arena.load('[[dungeon]]\nname = "Cave"\nroads = ["1 day to Hilt"]\nroom = [{ name = "Dome 1" }]')
    arena.hero(at="Cave")
    arena.turn("ENTER 1")
    assert "Dome 1" not in repr(story_of(arena)) and "1 Dome: to" in repr(story_of(arena).sheet)


@pytest.mark.parametrize(("weight", "wins"), [(99, True), (1, False)])
def test_a_notable_event_is_printed_whole_in_the_longest_story_and_bids_for_the_headline(weight, wins):
    play = Rehearsal(GAME, "starter", days=60)
    play.join("Brunhild")
    for ruling in ("arms 100", "torches 900", "tags 10 defensive"):
        play.rule(f"SET Brunhild {ruling}")
    play.send("p1", "STANCE fight", "EXPLORE 300 ROOMS", "EXPLORE")
    events = [event for event in play.run_turn() if "p1" in event.seen_by]
    at = max(n for n, event in enumerate(events) if type(event) is DelveEnded)
    events.insert(at, Omen(weight, day=events[at].day))
    story = GAME.story(play.account("p1").view, events)
    texts = [block.text for block in story.sections[0].blocks]
    assert any("Much else" in text for text in texts)
    assert any(text.startswith("Brunhild sees a comet.") for text in texts)
    assert (story.headline == "A comet") == wins


def test_repetition_blanks_names_and_numbers_and_counts_only_long_sentences():
    first = ["Day 1: Ann lost 3 arms to an orc. It was dark."]
    last = ["Days 8-9: Sir Bob lost four arms to an orc. It was dark. A wholly new thing then happened."]
    assert repetition([[first, [], [], last], [[], [], [], last]], ["Ann", "Sir Bob"]) == (1, 4)
