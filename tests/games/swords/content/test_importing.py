"""One Page Dungeon exports: an invented one, spoilt in many ways, and the real ones if they are at hand."""

import json
import tomllib
from copy import deepcopy
from pathlib import Path

import pytest

from pbem.engine.errors import Refused
from pbem.games.swords.content.importing import Wishes, import_file
from pbem.games.swords.content.onepage.notes import read_note
from pbem.games.swords.content.reading import read_packs
from pbem.games.swords.game import Swords
from pbem.testing import Rehearsal
from tests.audit.campaigns import entries_of, exported, verify_export
from tests.club import pbem
from tests.games.swords.content.shelf import LIBRARY, read

CORPUS = Path(__file__).parents[5] / "shared" / "bx-corpus" / "one-page-dungeon"
EAST, WEST, NORTH, SOUTH = (1, 0), (-1, 0), (0, -1), (0, 1)


def drawn(rects, doors, notes):
    return {
        "title": "Cellars of the Late Bursar",
        "story": "Nobody has been down since the audit.",
        "rects": [
            dict(zip("xywh", rect, strict=True)) for rect in rects + [(*door[:2], 1, 1) for door in doors]
        ],
        "doors": [
            {"x": x, "y": y, "dir": {"x": to[0], "y": to[1]}, "type": kind} for x, y, to, kind in doors
        ],
        "notes": [
            {"text": text, "ref": str(n), "pos": {"x": x + 0.5, "y": y + 0.5}}
            for n, (x, y, text) in enumerate(notes, 1)
        ],
    }


# A is the entrance. B lies east of it along a corridor, and C south of B behind the gate. D lies south of A,
# and is joined to C, with a portcullis on the way back to A. E is west of A, and F east of B behind a secret.
CELLARS = drawn(
    [(-1, 1, 3, 3), (3, 2, 3, 1), (7, 1, 3, 3), (3, 5, 7, 3), (-1, 5, 3, 3), (-5, 1, 3, 3), (11, 1, 3, 3)],
    [
        *[(0, 0, SOUTH, 3), (2, 2, EAST, 0), (6, 2, EAST, 1), (8, 4, SOUTH, 5), (2, 6, WEST, 9)],
        *[(0, 4, SOUTH, 4), (-2, 2, WEST, 2), (10, 2, EAST, 6), (5, 8, NORTH, 3), (0, 8, SOUTH, 8)],
    ],
    [
        (8, 2, "A squat oak door with a keyhole to the south."),
        (-4, 2, "A dented coffer holds a bone key and some gold."),
        (5, 6, "A portrait of the bursar, bites whoever dusts it when disturbed."),
        (12, 2, "An abacus concealed behind a loose brick."),
    ],
)


def imported(export=CELLARS, seed=None):
    return import_file(json.dumps(export), "cellars.json", LIBRARY, Wishes(seed))


def rooms_of(export=CELLARS, seed=None):
    (dungeon,) = read(imported(export, seed).text, read_packs(LIBRARY)).dungeons.values()
    return {room.name: room for room in dungeon.rooms.values()}


def ways_of(export):
    rooms = rooms_of(export).values()
    return {(room.number, way.to): way for room in rooms for way in room.exits if room.number < way.to}


def changed(key, number, **fields):
    export = deepcopy(CELLARS)
    export[key][number] |= fields
    return export


def test_corridors_and_door_cells_become_exits_of_the_right_kinds():
    names = {room.number: name for name, room in rooms_of().items()}
    ways = {frozenset((names[a], names[b])): way for (a, b), way in ways_of(CELLARS).items()}
    assert {" / ".join(sorted(ends)): way.kind for ends, way in ways.items()} == {
        "East Cell / Entrance Cell": "door",
        "Entrance Cell / West Cell": "open",
        "Entrance Cell / Stair Cell": "barred",
        "East Cell / Postern Gallery": "locked",
        "Postern Gallery / Stair Cell": "stairs",
        "East Cell / Grey Cell": "secret",
    }
    assert [way.keys for way in ways.values() if way.keys] == [("bone key",)]
    assert [names[way.opens_from] for way in ways.values() if way.opens_from] == ["Stair Cell"]
    assert [name for name, room in rooms_of().items() if room.way_out] == ["Postern Gallery"]


def test_a_note_is_the_referees_and_players_get_what_is_in_plain_sight():
    rooms = rooms_of()
    assert rooms["Postern Gallery"].notes == f"Map note 3: {CELLARS['notes'][2]['text']}"
    assert "A portrait of the bursar." in rooms["Postern Gallery"].description
    assert (rooms["West Cell"].treasure.things, rooms["Grey Cell"].hidden.things) == (
        ("bone key",),
        ("abacus",),
    )
    shown = " ".join(f"{name} {room.description}" for name, room in rooms.items())
    assert not [word for word in ("bites", "abacus", "brick", "bone key") if word in shown]
    remarks = "\n".join(imported().remarks)
    assert "cannot see, in Postern Gallery" in remarks
    assert "below the stairs in Stair Cell" in remarks


@pytest.mark.parametrize(
    ("note", "seen", "items", "hidden"),
    [
        ("A bored clerk, lying in ambush.", "", [], []),
        ("A trapdoor under the rug.", "", [], []),
        ("Two wolves wait behind the curtain.", "", [], []),
        ("A secret stair behind the dresser.", "", [], []),
        ("An ogre under the table.", "", [], []),
        ("A wardrobe. It is a mimic.", "A wardrobe.", [], []),
        ("A chest with 3 rubies.", "A chest.", [], []),
        ("A cursed spoon and a thin, bent fork in a sack.", "A sack.", ["spoon", "thin bent fork"], []),
        ("A dead cook, a tin key in her mouth.", "A dead cook.", [], ["tin key"]),
        ("A sign by the door: The key is a lie.", "A sign by the door: The key is a lie.", [], []),
    ],
)
def test_what_a_note_shows_and_gives(note, seen, items, hidden):
    meaning = read_note(note)
    assert (" ".join(meaning.seen), meaning.items, meaning.hidden) == (seen, items, hidden)


@pytest.mark.parametrize(
    ("export", "remark"),
    [
        (changed("notes", 1, pos={"x": 5, "y": 6}), "no key lies on this side of it, so it is a stuck door"),
        (
            changed("notes", 0, text="A gate with two keyholes to the south."),
            "opens to the 1 key on this side",
        ),
        (changed("notes", 0, text="A gate with a keyhole to the north."), "No door fits the note"),
        (changed("doors", 6, type=7), "opens from the near side"),
        (changed("doors", 6, type=42), "unknown type 42"),
        (changed("doors", 7, x=50), "does not join two rooms"),
        (changed("notes", 3, pos={"x": 15, "y": 2}), "lies in no room"),
        (CELLARS | {"doors": CELLARS["doors"][1:8]}, "no way out"),
        (CELLARS | {"title": "Hilt"}, "called Under Hilt"),
        ({"rects": CELLARS["rects"][:1]}, "called Cellars"),
    ],
)
def test_a_doubtful_export_still_plays_and_the_doubt_is_listed(export, remark):
    assert any(remark in line for line in imported(export).remarks)
    assert rooms_of(export, "seed")


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        (json.dumps(CELLARS)[:300], "line 1, column .*cut short"),
        ("", "not JSON"),
        ("[]", 'no "rects"'),
        ("[" * 100_000, "nests too deeply"),
        (json.dumps(changed("rects", 2, w=0)), "rects, entry 3: w: .*Write it like"),
        (json.dumps(changed("doors", 1, dir={"x": 1, "y": 1})), "doors, entry 2: Its dir"),
        (json.dumps(changed("notes", 0, pos=None)), "notes, entry 1: pos"),
        (json.dumps(CELLARS | {"doors": 7}), "doors: Make it a list"),
        (json.dumps({"rects": [{"x": 0, "y": 0, "w": 200, "h": 200}] * 6}), "smaller dungeon"),
    ],
    ids=range(9),
)
def test_a_bad_export_is_refused_with_the_entry_and_the_mend(text, mend):
    with pytest.raises(Refused, match=f"cellars.json: .*{mend}"):
        import_file(text, "cellars.json", LIBRARY, Wishes())


def test_stocking_follows_its_seed_and_keeps_what_the_notes_placed():
    assert imported(seed="a").text == imported(seed="a").text != imported(seed="b").text
    stocked = [rooms_of(seed=seed) for seed in "abc"]
    assert all(rooms["West Cell"].treasure.things == ("bone key",) for rooms in stocked)
    assert any(room.foes for rooms in stocked for room in rooms.values())
    assert not any(room.foes or room.trap or room.special for room in rooms_of().values())


def test_the_command_writes_a_file_that_checks_and_replaces_none_unasked(tmp_path):
    source, file = tmp_path / "cellars.json", tmp_path / "cellars.toml"
    source.write_text(json.dumps(CELLARS, indent=1), "utf-16")
    assert "with 6 rooms" in pbem("adventure", "import", source, file).out
    assert "no mistakes" in pbem("adventure", "check", file).out
    plain = file.read_text("utf-8")
    assert "--force" in pbem("adventure", "import", source, file, "--stock").err
    assert "Name another" in pbem("adventure", "import", source, source, "--force").err
    assert file.read_text("utf-8") == plain
    pbem("adventure", "import", source, file, "--stock", "--force")
    assert tomllib.loads(file.read_text("utf-8"))["dungeon"][0]["restocks"]


def real_campaigns(seed, **settings):
    """Each real export's dungeon, in a campaign of its own."""
    if not CORPUS.is_dir():
        pytest.skip(f"{CORPUS} is absent")
    paths = sorted(CORPUS.glob("*.json"))
    assert paths
    for path in paths:
        text = import_file(path.read_text("utf-8"), path.name, LIBRARY, Wishes(seed)).text
        play = Rehearsal(Swords(), text, **settings)
        yield play, *play.world.adventure.dungeons.values()


def test_one_who_finds_every_secret_door_sees_all_of_every_real_dungeon():
    for play, dungeon in real_campaigns(None, days=30):
        play.script("search", *[1] * 100)
        play.script("wanderers", *[6] * 2000)
        play.join("Brunhild")
        play.rule("SET Brunhild torches 500")
        play.send("p1", "EXPLORE")
        play.run_turn()
        assert play.world.sites[dungeon.name].rooms.keys() == dungeon.rooms.keys(), dungeon.name


def test_the_demos_players_explore_every_real_dungeon_stocked_and_it_verifies():
    for play, dungeon in real_campaigns("1"):
        for _ in range(3):
            play.join()
        for _ in range(4):
            play.play_demo_turn()
        assert 2 * len(play.world.sites[dungeon.name].rooms) > len(dungeon.rooms), dungeon.name
        assert verify_export(exported(entries_of(play))).word == "verified"
