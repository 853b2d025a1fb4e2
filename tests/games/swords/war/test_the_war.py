"""The default adventure, played."""

import json
import re
import tomllib
from collections import Counter

from benchmarks.seasons import DEMO, play_year
from pbem.games.swords.content.reading import read_adventure
from pbem.games.swords.events.scenes import SceneOffered
from pbem.games.swords.rules.roads import known_places
from pbem.library import read_library
from pbem.testing import Rehearsal
from tests.audit.campaigns import Forgery
from tests.games.swords.arena import GAME

LIBRARY = read_library(GAME.library)
WAR = read_adventure(LIBRARY["war"], "war.toml", LIBRARY)


def test_no_pack_replaces_another_packs_scene_or_foe():
    files = [tomllib.loads(text) for name, text in LIBRARY.items() if "centerra" not in name]
    scenes = Counter(scene["name"] for file in files for scene in file.get("scene", ()))
    foes = Counter(
        foe.get("name") or foe["stats"].split(":")[0] for file in files for foe in file.get("foe", ())
    )
    assert [
        name for name, count in (scenes + foes).items() if count > 1 and not (name in scenes and name in foes)
    ] == []
    assert scenes.keys() == WAR.scenes.keys()
    assert len(scenes) >= 150


def test_studying_wins_a_season_that_silence_loses():
    outcomes = [play_year(way, 3, "choices", 13)[0].outcomes for way in ("studies", "defaults")]
    assert outcomes == [{"won": 1}, {"lost": 1}]


def test_the_war_goes_on_past_its_written_seasons_and_verifies():
    _, play = play_year(DEMO, 2, "on and on", 70)
    titles = [past.title for past in play.world.annals.past]
    assert (len(titles), titles[0], "{" in titles[4]) == (5, "The War of the Left Hand", False)
    late = {event.turn for event in play.log if type(event) is SceneOffered and event.turn > 52}
    assert late == set(range(53, 72))
    assert Forgery(play).verify().word == "verified"


def test_no_report_names_a_room_or_place_that_its_reader_has_not_found_or_leaves_a_blank():
    play = Rehearsal(GAME, seed="secrets")
    players, known = [play.join() for _ in range(6)], {}
    for _ in range(28):
        play.play_demo_turn()
        adventure, gazettes = play.world.adventure, set()
        for player in players:
            report = play.report(player)
            gazettes.add(tuple(report["gazette"]))
            words = json.dumps([report[key] for key in ("story", "gazette", "choices", "suggestions")])
            assert not re.search(r"\{\w+\}", words)
            if not (fighter := play.world.fighters.get(report["character"]["name"])):
                continue
            known.setdefault(player, set()).update(known_places(adventure, fighter))
            places = {*adventure.towns, *adventure.dungeons} - known[player]
            assert [place for place in places if re.search(rf"\b{place}\b", words)] == []
            rooms = {
                room.description
                for name, dungeon in adventure.dungeons.items()
                for room in dungeon.rooms.values()
                if room.description and room.description in " ".join(report["story"])
            }
            seen = {
                adventure.dungeons[at].rooms[n].description
                for at, each in fighter.surveys.items()
                for n in each.rooms
            }
            assert rooms <= seen
        assert len(gazettes) == 1


def test_a_file_may_amend_a_place_that_its_pack_brings():
    text = 'packs = ["war"]\n[[town]]\nname = "Hilt"\nrumours = ["Geese."]\n'
    hilt = read_adventure(text, "mine.toml", LIBRARY).towns["Hilt"]
    assert (hilt.rumours[-1].text, hilt.hirelings, hilt.roads) == (
        "Geese.",
        WAR.towns["Hilt"].hirelings,
        WAR.towns["Hilt"].roads,
    )
