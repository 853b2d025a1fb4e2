"""Whatever a file adds to a running campaign takes effect, or is refused, or is plainly reported."""

import re

import pytest

from pbem.engine.errors import Refused
from pbem.games.swords.events.fights import FoesMet
from tests.games.swords.arena import GAME, Arena, world
from tests.games.swords.content.shelf import LIBRARY

HALL = 'treasure = "10 gold", special = { name = "urn", outcome = { treasure = "5 gold" } }'


@pytest.fixture
def arena():
    """Brunhild has emptied the Hall, and the Pit has grown a third level."""
    arena = Arena(HALL, days=1)
    arena.hero(at="Pit", gold=0)
    assert arena.turn("ENTER 1", "ENTER 2", "ENTER 3", "ENTER 4")["gold"] == 15
    return arena


def room(keys, name="Hall"):
    return f'[[dungeon]]\nname = "Pit"\n[[dungeon.room]]\nname = "{name}"\n{keys}'


def review(arena, text):
    return GAME.review_content(text, "more.toml", LIBRARY, arena.world)


def add(arena, text):
    said = "\n".join(review(arena, text).remarks)
    arena.load(text)
    return said


def test_what_is_put_in_a_visited_room_is_there_to_be_found(arena):
    said = add(arena, room('treasure = "3 gems"\nhidden = "7 gold"'))
    assert "Changed Hall (2) of Pit: treasure and hidden. It has been visited" in said
    sheet = arena.turn("SEARCH Hall")
    assert (sheet["things"], sheet["gold"]) == (["gem"] * 3, 22)


def test_so_are_foes_a_trap_and_a_special(arena):
    add(
        arena,
        room('trap = { name = "rake", harm = 2 }\nspecial = { name = "jar", outcome = { treasure = 4 } }'),
    )
    arena.dice(save=[20])
    assert arena.turn("ENTER Hall")["gold"] == 19
    assert len(arena.rolls("save")) == 1
    add(arena, room('foes = "1d2+1 orcs"'))
    arena.turn("STANCE avoid", "ENTER Hall")
    assert [met.foes[0].foe for met in arena.events(FoesMet)] == ["orc"]


def test_the_same_file_again_changes_nothing_and_says_what_stays_used_up(arena):
    again = review(arena, world(HALL))
    assert not again.changes
    assert "Not put back in Pit" in again.remarks[0]
    assert "Hall (2), treasure." in again.remarks[0]
    arena.load(world(HALL).replace('name = "Well"', 'name = "Well", description = "Wet."'))
    assert arena.turn("ENTER Hall")["gold"] == 15


def test_a_room_is_not_merged_into_a_grown_one_unless_its_number_says_so(arena):
    grown = arena.world.adventure.dungeons["Pit"].rooms[5].name
    with pytest.raises(Refused, match=r"has grown a room of this name, number 5.*RENAME"):
        arena.load(room('exits = "Gate"', grown))
    assert "Changed" in add(arena, room('number = 5\ndescription = "Mine now."', grown))
    arena.rule("RENAME Pit 5 TO Boot Room")
    assert f"New in Pit: {grown} (15)." in add(arena, room('exits = "Gate"', grown))


def test_a_renamed_room_keeps_its_orders_and_is_not_copied_by_an_old_file(arena):
    arena.send("p1", "REST 1", "SEARCH Hall")
    act, renamed = arena.rule("rename pit hall to Great Hall.")
    assert (act.seen_by, renamed.new) == (("p1",), "Great Hall")
    arena.turn()
    arena.turn()
    assert arena.world.fighters["Brunhild"].survey("Pit").rooms[2].searched
    arena.turn("REST 1", "ENTER hall")
    assert arena.world.fighters["Brunhild"].plan[0].text == "ENTER Great Hall"
    for text in (world(HALL), room("number = 2")):
        with pytest.raises(Refused, match=r'is now "Great Hall"\. Call it that'):
            arena.load(text)
    for ruling, mend in {"TO Well": "already", "TO 12": "letters", "": "Give the new name"}.items():
        with pytest.raises(Refused, match=mend):
            arena.rule(f"RENAME Pit 2 {ruling}")


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (room("", "HALL"), "keeps its spelling"),
        (room('description = "Damp."'), "Only a party that is new to it"),
        (room("exits = []"), "Nothing is removed"),
        (room('exits = "locked door to Well"'), "only your UNLOCK"),
        (room('exits = "locked door to Well with jade idol, gem"'), "needs the gem, which no treasure"),
        (room('level = 3\nexits = "Deep"', "Annexe"), "is one that grew"),
        ('kit = "9 gold"', "Only new fighters"),
        ('[[foe]]\nname = "orc"\nmorale = 2', "Changed the foe orc: morale."),
        ('[[town]]\nname = "Quillon"\nroads = "Hilt"', "New town: Quillon."),
    ],
    ids=range(9),
)
def test_the_answer_says_what_really_changes(arena, text, remark):
    assert remark in add(arena, text)


@pytest.mark.parametrize(
    ("name", "keys"), [("Hlal", HALL), ("Halls", "notes = 'New.'"), ("Nave", f"{HALL}, number = 2")]
)
def test_a_name_corrected_in_the_whole_file_renames_the_room(arena, name, keys):
    rooms = len(arena.world.adventure.dungeons["Pit"].rooms)
    text = world(keys).replace("Hall", name)
    said = add(arena, text)
    assert f"Renamed Hall (2) of Pit to {name}" in said and "New in" not in said
    pit = arena.world.adventure.dungeons["Pit"]
    assert (len(pit.rooms), pit.rooms[2].name) == (rooms, name)
    assert not review(arena, text).changes
    assert arena.turn("ENTER Hall")["gold"] == 15


@pytest.mark.parametrize(
    "text", [world(HALL).replace("Hall", "Nave"), room('exits = ["Gate", "Well"]', "Halls")], ids=range(2)
)
def test_a_room_that_may_be_a_copy_is_refused_with_both_mends(arena, text):
    with pytest.raises(Refused, match=r"rule (RENAME Pit 2 TO \w+),.*add number = 15") as refusal:
        arena.load(text)
    ruling = re.search(r"RENAME Pit 2 TO (\w+)", str(refusal.value))
    named = f'name = "{ruling[1]}"'
    numbered = text.replace(f"{named},", f"{named}, number = 15,").replace(
        f"{named}\n", f"{named}\nnumber = 15\n"
    )
    assert f"New in Pit: {ruling[1]} (15)." in review(arena, numbered).remarks
    arena.rule(ruling[0])
    assert "New in" not in add(arena, text)


def test_a_whole_file_with_a_room_quite_unlike_the_one_left_out_says_that_both_are_there(arena):
    said = add(arena, world('foes = "orc"').replace("Hall", "Nave"))
    assert "New in Pit: Nave (15)." in said and "does not have them: Hall (2)." in said


def test_files_of_new_rooms_may_hold_twins(arena):
    for name in ("Cell 1", "Cell 2", "East Cell", "West Cell", "Cell II", "Cell III", "Cell A", "Cell B"):
        assert f"New in Pit: {name}" in add(arena, room('exits = "Gate"\nfoes = "orc"', name))
