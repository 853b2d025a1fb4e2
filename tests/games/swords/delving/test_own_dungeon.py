"""Locks, bars, ways out, notes, counted things, and the switches for growing and restocking."""

import json
import tomllib

import pytest

from pbem.engine.errors import Refused
from pbem.games.swords.events.content import LevelGrown
from pbem.games.swords.events.doors import DoorOpened
from pbem.games.swords.events.dungeon import RoomEntered
from pbem.reports.visibility import Accounts
from tests.games.swords.arena import GAME, Arena
from tests.games.swords.content.shelf import LIBRARY, PIT, mistakes, read

KEYS = '[[thing]]\nname = "brass key"\nprice = 10\n'


def keep(gate, hall="", cell="", keys="", **settings):
    """Brunhild is camped at the Keep, whose Gate leads to a Hall as `gate` says, and to a Cell."""
    arena = Arena(
        more=f"""
        [[dungeon]]
        name = "Keep"
        roads = "Hilt"
        {keys}
        [[dungeon.room]]
        name = "Gate"
        exits = [{gate}]
        [[dungeon.room]]
        name = "Hall"
        {hall}
        [[dungeon.room]]
        name = "Cell"
        {cell}
        {KEYS}""",
        **{"days": 1} | settings,
    )
    arena.hero(at="Keep", torches=99)
    return arena


def locked(key='treasure = "brass key"', **more):
    return keep('"locked door to Hall with brass key", "Cell"', cell=key, **more)


def seen(arena, name="Brunhild"):
    return sorted(arena.world.fighters[name].survey("Keep").rooms)


def mapped(arena, player="p1"):
    return list(GAME.describe(GAME.view(arena.campaign, player))[0].blocks[0].lines)


def test_exploring_fetches_the_key_and_opens_the_door_for_good():
    arena = locked()
    arena.turn("ENTER 1", "ENTER 2")
    assert "the door to room 2 is locked" in arena.told()
    assert "1 Gate: to 2? (locked), 3?" in mapped(arena)
    assert arena.turn("EXPLORE")["things"] == ["brass key"]
    assert "You unlocked the door between rooms 1 and 2 with the brass key." in arena.told()
    assert "1 Gate: to 2, 3" in mapped(arena)
    assert arena.turn("GO Hilt", "SELL LOOT")["things"] == ["brass key"]
    other = arena.hero("Cato", at="Keep")
    arena.turn("EXPLORE", player=other)
    assert seen(arena, "Cato") == [1, 2, 3]


def test_a_party_pools_its_keys():
    arena = keep('"locked door to Hall with 2 brass keys", "Cell"')
    arena.send(arena.hero("Cato", at="Keep", things="brass key"), "FOLLOW Brunhild")
    arena.turn("EXPLORE")
    assert seen(arena) == [1, 3]
    assert "is locked, with 2 keyholes" in arena.told()
    arena.rule("GIVE Brunhild brass key")
    arena.turn("EXPLORE")
    assert seen(arena) == seen(arena, "Cato") == [1, 2, 3]


def test_a_map_shows_a_door_as_locked_until_he_has_seen_it_open():
    arena = locked("")
    arena.turn("ENTER 1")
    arena.turn("ENTER 1", "ENTER 2", player=arena.hero("Cato", at="Keep", things="brass key"))
    assert "1 Gate: to 2? (locked), 3?" in mapped(arena)
    arena.turn("GO Keep", "ENTER 2")
    arena.turn()
    assert seen(arena) == [1, 2]


def test_the_referee_unlocks_and_a_file_can_lock_again():
    arena = keep('"locked door to Hall", "Cell"')
    arena.turn("EXPLORE")
    with pytest.raises(Refused, match="no door that is locked"):
        arena.rule("UNLOCK Keep Cell")
    assert arena.rule("UNLOCK Keep Hall")[1].seen_by == ("p1",)
    arena.turn("EXPLORE")
    assert seen(arena) == [1, 2, 3]
    arena.load(
        '[[dungeon]]\nname = "Keep"\nroom = { name = "Gate", exits = "locked to Hall with brass key" }'
    )
    arena.turn("ENTER Hall")
    assert "is locked" in arena.told()


def test_a_key_that_leaves_play_with_its_bearer_goes_back_where_it_was():
    arena = locked()
    arena.turn("ENTER 1", "ENTER 3")
    arena.send("p1", "RETIRE")
    arena.turn("EXPLORE", player=arena.hero("Cato", at="Keep"))
    assert seen(arena, "Cato") == [1, 2, 3]


def test_a_barred_door_opens_from_one_side_and_then_stays_open():
    arena = keep('"Cell"', hall='exits = "portcullis to Gate"', cell='exits = "secret door to Hall"')
    arena.turn("ENTER 1", "ENTER 2")
    assert "barred from the other side" in arena.told()
    arena.dice(search=[1])
    arena.turn("SEARCH 3", "ENTER 2", "ENTER 1")
    assert [(each.start, each.to) for each in arena.events(DoorOpened)] == [(2, 1)]


def test_a_way_out_is_a_way_in_for_those_who_have_found_it():
    arena = keep('"Cell"', hall='way_out = true\nexits = "Cell"')
    arena.turn("EXPLORE")
    arena.rule("PLACE orc IN Keep Cell")
    arena.turn("SEARCH Hall")
    assert not arena.events(RoomEntered)
    assert arena.world.fighters["Brunhild"].survey("Keep").rooms[2].searched == 2


@pytest.mark.parametrize(
    ("gate", "hall", "mend"),
    [
        ('"locked door to Hall with brass key"', 'hidden = "brass key"', "Put the key on this side"),
        ("[]", 'exits = "barred door to Gate"', "a side that cannot be reached"),
        ('"barred door to Hall"', 'exits = "barred door to Gate"', "only in the room from which it opens"),
        ('"locked door to Hall with bras key"', "", 'Did you mean "brass key"'),
        ('"door to Hall with brass key"', "", "Only a locked door has a key"),
        ('"locked door to Hall with 1d4 brass keys"', "", "Write a number"),
        ('"Hall"', 'treasure = "101 gems"', "not from 1 to 100"),
    ],
)
def test_a_door_or_a_count_that_cannot_work_is_refused(gate, hall, mend):
    (line,) = mistakes(f'{PIT}exits = {gate}\n[[dungeon.room]]\nname = "Hall"\n{hall}\n{KEYS}')
    assert mend in line


def test_keys_that_lock_each_other_in_are_refused():
    rooms = "".join(
        f'[[dungeon.room]]\nname = "{name}"\ntreasure = "{holds}"\nexits = "locked to Gate with {needs}"\n'
        for name, holds, needs in (("Hall", "brass key", "gem"), ("Cell", "gem", "brass key"))
    )
    assert len(mistakes(PIT + rooms + KEYS)) == 2
    assert read(PIT + 'treasure = "gem"\n' + rooms + KEYS)


def test_notes_reach_the_referee_as_a_party_comes_and_no_player():
    arena = keep('"Hall", "Cell"', hall='note = "The rug is xyzzy."', keys='notes = "Plugh built it."')
    arena.turn("EXPLORE")
    assert Accounts(GAME, arena.campaign, arena.last).hidden() == [
        "Brunhild reached Keep. Your notes: Plugh built it.",
        "Brunhild reached Hall (2) of Keep. Your notes: The rug is xyzzy.",
    ]
    account = arena.account("p1")
    his = f"{account.story} {account.news} {json.dumps(arena.report('p1'))} {GAME.describe(account.view)}"
    assert [(word in his, word in str(GAME.overview(arena.campaign))) for word in ("xyzzy", "Plugh")] == [
        (False, True)
    ] * 2


def test_counted_things_are_found_shared_given_sold_and_taken():
    arena = keep('"Hall", "Cell"', hall='treasure = "5 gems, 1d4 garnet rings"')
    arena.send(arena.hero("Cato", at="Keep", things="3 brass keys"), "FOLLOW Brunhild")
    arena.dice(treasure=[2])
    arena.turn("ENTER 1", "ENTER 2")
    assert [arena.sheet(player)["things"].count("gem") for player in ("p1", "p2")] == [3, 2]
    assert "3 gems and the garnet ring" in arena.told()
    assert arena.rule("TAKE Cato 2 brass keys")[1].tell() == "By a ruling, Cato lost 2 brass keys."
    arena.send("p1", "GIVE 1 gem TO Cato", "GO Hilt", "SELL 2 gems")
    assert arena.forecast("p1").schedule[-1][1] == "SELL 2 gems"
    arena.turn()
    assert "sold 2 gems for 100 gold" in arena.told()
    assert "3 gems" in str(GAME.describe(GAME.view(arena.campaign, "p2")))


@pytest.mark.parametrize(("keys", "levels"), [("", 0), ("grows = true", 1)])
def test_a_referees_dungeon_grows_only_if_he_asks(keys, levels):
    arena = keep('"Hall", "Cell"', keys=keys)
    arena.turn("ENTER 1")
    assert len(arena.events(LevelGrown)) == levels


def test_every_bundled_dungeon_asks_to_grow():
    dungeons = [each for text in LIBRARY.values() for each in tomllib.loads(text).get("dungeon", ())]
    assert {each.get("grows") for each in dungeons} == {True}


@pytest.mark.parametrize(("keys", "restocks"), [("", True), ("restocks = false", False)])
def test_restocking_can_be_switched_off(keys, restocks):
    arena = keep('"Hall", "Cell"', keys=keys, days=17)
    arena.turn("ENTER 1", "REST 15", "ENTER 1")
    assert bool(arena.rolls("stocking")) == restocks
