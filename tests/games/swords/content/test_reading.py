import contextlib
import re
import tomllib
from pathlib import Path

import msgspec
import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.engine.errors import Refused
from pbem.games.swords.content.abilities import Regenerates
from pbem.games.swords.content.parts import Amount, Group, Reveal, Treasure
from pbem.games.swords.content.schema import Adventure, Exit, Road
from tests.games.swords.content.shelf import LIBRARY, PIT, mistakes, read

HALL = '[[dungeon.room]]\nname = "Hall"\n'
PAGE = (Path(__file__).parents[4] / "docs/adventures.md").read_text(encoding="utf-8")
EXAMPLE, *ADDITIONS = re.findall(r"```toml\n(.*?)```", PAGE, re.S)


def gate(keys):
    return read(PIT + keys).dungeons["Pit"].rooms[1]


def test_a_town_a_road_and_a_room_make_an_adventure():
    adventure = read(PIT)
    assert (adventure.name, adventure.start) == ("pit", "Hilt")
    assert adventure.kit == Treasure(Amount(plus=30), potions=1, torches=6)
    assert adventure.towns["Hilt"].roads == (Road("Pit", 1),)
    assert adventure.dungeons["Pit"].levels[0].wanderers == adventure.stocks[0].foes


def test_the_examples_in_the_manual_are_sound():
    adventure = read(EXAMPLE)
    assert adventure.towns["Tang"].rumours[0].reveals == Reveal(foe="giant rat")
    assert ADDITIONS
    for addition in ADDITIONS:
        assert read(addition, onto=adventure) != adventure


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ('"hall"', "open"),
        ("2", "open"),
        ('"Stuck door to Hall"', "stuck"),
        ('"shaft down to 2"', "climb"),
        ('[{ to = "Hall", kind = "secret" }]', "secret"),
    ],
)
def test_an_exit_is_written_once_and_works_both_ways(written, kind):
    rooms = read(f"{PIT}exits = {written}\n{HALL}").dungeons["Pit"].rooms
    assert (rooms[1].exits, rooms[2].exits) == ((Exit(2, kind),), (Exit(1, kind),))


@pytest.mark.parametrize(
    ("written", "group"),
    [
        ("an Ogre", Group("ogre")),
        ("3 goblins", Group("goblin", Amount(plus=3))),
        ("12 x goblin", Group("goblin", Amount(plus=12))),
        ("1d4 goblin", Group("goblin", Amount(1, 4))),
        ("1d4 + 1 wolves", Group("wolf", Amount(1, 4, 1))),
        ("2-8 lizard men", Group("lizard man", Amount(2, 4))),
    ],
)
def test_foes_are_counted_in_plain_words(written, group):
    assert gate(f'foes = "{written}"').foes == (group,)


def test_treasure_is_a_phrase_a_list_a_number_or_a_table():
    hoard = Treasure(Amount(2, 6, 0, 10), potions=1, swords=("flame",), things=("jade idol",))
    assert gate('treasure = "2d6 x 10 gp, a potion, a flame sword, Jade Idol"').treasure == hoard
    assert gate('treasure = ["2d6x10 gold", "1 potion", "flame sword", "jade idol"]').treasure == hoard
    assert (
        gate('treasure = {gold = "2d6x10", potions = 1, sword = "flame", thing = "jade idol"}').treasure
        == hoard
    )
    assert (
        gate("treasure = 1500").treasure
        == gate('treasure = "1,500 gold"').treasure
        == Treasure(Amount(plus=1500))
    )


def test_a_foe_is_a_stat_block_in_the_files_armour_style_or_keys():
    foes = read(
        'armour = "ascending"\nfoes = ["Imp: AC 14, HD 1", '
        '{name = "slug", armor = 9, hd = "2+1", attacks = "2 rasps 1d3", abilities = "regenerates"}]' + PIT
    ).foes
    assert foes["Imp"].armour == 14
    slug = foes["slug"]
    assert (slug.plural, slug.attack_bonus, len(slug.attacks), slug.abilities) == (
        "slugs",
        2,
        2,
        (Regenerates(),),
    )


def test_an_entry_amends_the_one_of_its_name_in_a_pack():
    library = LIBRARY | {"_damp": '[[foe]]\nname = "Goblin"\nmorale = 3\n[prices]\npotion = 9'}
    adventure = read('packs = ["damp"]\ntag = {name = "flame", price = 7}' + PIT, library=library)
    assert (adventure.foes["goblin"].morale, adventure.foes["goblin"].armour) == (3, 13)
    assert (adventure.prices.potion, adventure.prices.arm) == (9, 500)
    assert (adventure.tags["flame"].price, adventure.tags["flame"].lasts) == (7, 10)


def test_a_word_processors_quotes_and_spaces_are_forgiven():
    assert read("\ufeff" + re.sub(r' "(.*)"', "\u00a0“\\1”", PIT)) == read(PIT)


def test_every_mistake_gets_one_line_with_its_file_entry_and_mend():
    text = PIT + 'descripton = "Damp."\nfoes = "2 goblns"\ntrap = {name = "pit", harm = "1d"}\n' + HALL
    at = 'pit.toml: dungeon "Pit", room '
    assert mistakes(text) == [
        at + '"Gate": There is no key "descripton". Did you mean "description"?',
        at + '"Gate", foes, foe: There is no foe "goblns". Did you mean "goblin"?',
        at + '"Gate", trap, harm: "1d" is not a number or dice. Write it like 3, 1d4, 2d6+1 or 2d6x10.',
        at + '"Hall": It cannot be reached from the entrance, "Gate". '
        "Add an exit between it and a room that can.",
    ]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (PIT + "foes = 3 goblins", 'line 9, "foes = 3 goblins": This is not TOML'),
        (PIT + 'name = "Door"', "Give each key once"),
        (PIT + 'exits = "Hal"\n' + HALL, 'Did you mean "Hall"?'),
        (PIT + 'exits = "secert to Hall"\n' + HALL, 'Did you mean "secret"?'),
        (PIT + 'exits = "Gate"', "leads back to this same room"),
        (PIT + 'exits = "Hall"\n' + HALL + 'exits = "door to Gate"', 'both "open" and "door"'),
        (PIT + '[[dungeon.room]]\nname = "GATE"', "Another room has this name"),
        (PIT + 'number = 4\nexits = "Hall"\n' + HALL + "number = 4", 'Room 4 is "Gate"'),
        (PIT + '[[room]]\nname = "Hall"', "Write [[dungeon.room]]"),
        (PIT + 'foes = "400 goblins"', "from 1 to 30 foes"),
        (PIT + 'foes = "1d4-1 goblins"', "from 1 to 30 foes"),
        (PIT + 'treasure = "flaming sword"', 'There is no tag "flaming"'),
        (PIT + 'treasure = "5 potions, 6 potions"', "It has potions twice"),
        (PIT + 'trap = {name = "pit"}', "It has no harm"),
        (PIT + "level = 1.5", "Write a whole number"),
        (PIT + f'description = "{"x" * 2001}"', "It is 2,001 characters"),
        (
            PIT + 'foes = "imp"\n[[foe]]\nstats = "Imp: HD 1"',
            'foe "Imp", stats: The stat block gives no armour',
        ),
        (PIT + '[[foe]]\nname = "ogre"\nabilities = "regenerate"', 'Did you mean "regenerates"?'),
        (PIT + '[[town]]\nname = "Tang"', 'No road leads here from "Hilt"'),
        (PIT + '[[town]]\nname = "Tang"\nroads = "Hilt"\nknown = false', "nothing reveals it"),
        (
            PIT + '[[tag]]\nname = "dull"\n[[town]]\nname = "T"\nroads = "Hilt"\nswords = "dull"',
            "has no price",
        ),
        (PIT + "[[stock]]\ndepth = 2\ntraps = []", "The table is empty"),
        (PIT + "[[dungeon.level]]\n[[dungeon.level]]", "Level 2 has no rooms"),
        ('packs = "bestiery"' + PIT, 'Did you mean "bestiary"?'),
        ('start = "Pit"' + PIT, "is not a known town"),
        ('[[town]]\nname = "Hilt"', "It has no dungeon"),
        pytest.param("#" * 1_000_001, "over 1,000,000 characters", id="too long"),
        pytest.param("a = " + "[" * 5000, "nests too deeply", id="too deep"),
    ],
)
def test_one_mistake_gets_one_line(text, complaint):
    [line] = mistakes(text)
    assert line.startswith("pit.toml: ")
    assert complaint in line


def test_adding_to_a_campaign_keeps_what_it_has():
    before = read(EXAMPLE)
    more = """
        town = {name = "tang", rumours = "The mill has a loft."}
        dungeon = {name = "old mill", room = {name = "Loft", exits = "climb to Yard", foes = "mire imp"}}
    """
    after = read(more, onto=before)
    old, new = before.dungeons["Old Mill"].rooms, after.dungeons["Old Mill"].rooms
    assert list(new) == [*old, 5]
    assert new[1].exits == (*old[1].exits, Exit(5, "climb"))
    assert new[3] == old[3]
    assert after.towns["Tang"].rumours[:-1] == before.towns["Tang"].rumours
    assert after.towns["Tang"].roads == before.towns["Tang"].roads


def test_adding_the_same_file_again_changes_nothing():
    starter = read(LIBRARY["starter"])
    assert read(LIBRARY["starter"], onto=starter) == starter


def test_naming_a_pack_again_does_not_undo_the_referees_changes():
    adventure = read('foe = {name = "goblin", morale = 3}\nprices = {arm = 9}' + PIT)
    assert read('packs = ["bestiary", "basics"]', onto=adventure) == adventure


def test_an_addition_cannot_replace_a_room_or_a_place():
    adventure = read(PIT)
    assert (
        'Room 1 is "Gate"'
        in mistakes('dungeon = {name = "Pit", room = {name = "Hall", number = 1}}', adventure)[0]
    )
    assert "both have this name" in mistakes('town = {name = "Pit"}', adventure)[0]


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.data())
def test_a_spoilt_file_is_refused_or_survives_the_log(data):
    written = tomllib.loads(EXAMPLE)
    holder, key = data.draw(st.sampled_from(list(slots(written))))
    holder[key] = data.draw(
        st.sampled_from(["", "Tang", -1, 10**30, 1.5, True, [], [[]], {}, [{}], {"name": []}])
    )
    with contextlib.suppress(Refused):
        adventure = read(tomli_w.dumps(written))
        assert msgspec.json.decode(msgspec.json.encode(adventure), type=Adventure) == adventure
