import tomllib

import pytest
import tomli_w
from msgspec.structs import replace

from pbem.engine.errors import Refused
from pbem.games.swords.content.generating import generate_adventure
from pbem.games.swords.content.writing import written_room
from tests.games.swords.content.shelf import LIBRARY, read


@pytest.mark.parametrize(
    ("seed", "dungeons", "rooms"),
    [("", 1, 1), ("pike", 2, 20), ('two\nlines "quoted" é', 3, 13), ("", 8, 5), ("pike", 1, 200)],
)
def test_a_generated_adventure_passes_the_checker_at_the_size_asked(seed, dungeons, rooms):
    adventure = read(generate_adventure(seed, LIBRARY, dungeons, rooms))
    assert [len(dungeon.rooms) for dungeon in adventure.dungeons.values()] == [rooms] * dungeons


def test_the_seed_decides_the_adventure():
    first, again, other = (tomllib.loads(generate_adventure(seed, LIBRARY)) for seed in "aab")
    assert first == again != other


@pytest.mark.parametrize(("dungeons", "rooms"), [(0, 20), (9, 20), (2, 0), (2, 201)])
def test_a_size_past_the_limits_is_refused(dungeons, rooms):
    with pytest.raises(Refused, match="Ask for 1 to"):
        generate_adventure("a", LIBRARY, dungeons, rooms)


def test_written_rooms_read_back_the_same():
    starter, written = read(LIBRARY["starter"]), tomllib.loads(LIBRARY["starter"])
    for table, dungeon in zip(written["dungeon"], starter.dungeons.values(), strict=True):
        table["room"] = [written_room(room, dungeon) for room in dungeon.rooms.values()]
    for name, dungeon in read(tomli_w.dumps(written)).dungeons.items():
        for number, room in dungeon.rooms.items():
            original = starter.dungeons[name].rooms[number]
            assert set(room.exits) == set(original.exits)
            assert replace(room, exits=()) == replace(original, exits=())


def test_no_two_generated_levels_share_a_theme():
    dungeons = read(generate_adventure("pike", LIBRARY, 4, 30)).dungeons.values()
    names = {level.name for dungeon in dungeons for level in dungeon.levels}
    assert len(names) == 12
    assert not any(name.startswith("Level") for name in names)
