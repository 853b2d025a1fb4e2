"""Treasure and truth values as referees write them."""

import pytest

from tests.games.swords.arena import GAME, Arena
from tests.games.swords.content.shelf import LIBRARY, PIT, mistakes, read

THINGS = '\n[[thing]]\nname = "salt and pepper"\n[[thing]]\nname = "copper coin"'


def gate(keys):
    return read(PIT + keys).dungeons["Pit"].rooms[1]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("200 sp", "20 gold"),
        ("5 gold, 6 gold", "11 gold"),
        ("100 gold pieces", "100 gold"),
        ("50 gold and 3 gems", "50 gold, 3 gems"),
        ("1,000cp, 55 silver, 4 EP, 10 gp, and 2 platinum pieces", "37 gold"),
        ("1d6x100 sp & 20 g.p.", "1d6+2x10 gold"),
        ("a potion and flame sword and 2 torches", "1 potion, flame sword, 2 torches"),
        ("3 gems (50 gp each)", "3 gems"),
        ("5 gp and salt and pepper", "5 gold, salt and pepper"),
    ],
)
def test_treasure_is_read_as_modules_print_it(written, plain):
    assert gate(f'treasure = "{written}"{THINGS}') == gate(f'treasure = "{plain}"{THINGS}')


def test_a_thing_that_is_named_like_money_stays_a_thing():
    assert gate(f'treasure = "2 copper coins"{THINGS}').treasure.things == ("copper coin",) * 2


def test_changed_coins_are_listed_as_assumed():
    review = GAME.review_content(PIT + 'hidden = "5 gp, 200 sp"', "pit.toml", LIBRARY, GAME.new_world())
    assert review.remarks == [
        'pit.toml: dungeon "Pit", room "Gate", hidden: assumed: 5 gold and 200 sp is 25 gold'
    ]


@pytest.mark.parametrize(
    ("keys", "mend"),
    [
        (
            'treasure = "2 rubies (500 gp each)"',
            'write "2 rubies", and give a [[thing]] name = "ruby" and price = 1000',
        ),
        ('treasure = "gem worth 10 gp"', 'name = "gem" and price = 20. That is then the price of every one'),
        ('treasure = "3d6x5 sp"', 'Write "5 gold"'),
        ('treasure = "1d6 gp, 1d6 pp"', 'Write "21 gold"'),
        ('treasure = "200 groats"', 'There is no thing "groats"'),
        ("halts = True", "Write true, in lower case"),
        ("halts = no # for now", "Write false, in lower case"),
        ("notes = No way out", 'in "quotes"'),
    ],
)
def test_what_cannot_be_read_is_given_its_mend(keys, mend):
    (mistake,) = mistakes(PIT + keys)
    assert mend in mistake


def test_yes_and_no_in_quotes_are_read():
    assert (gate('halts = "Yes"').halts, gate('halts = "no"').halts) == (True, False)


def test_a_thing_with_nothing_to_explain_is_only_listed_on_the_sheet():
    arena = Arena('treasure = "iron key, gem"', more='[[thing]]\nname = "iron key"', days=1)
    arena.hero(at="Pit")
    arena.turn("ENTER 1", "ENTER 2")
    story = str(arena.account("p1").story)
    assert "('Things', 'iron key')" in story and "iron key:" not in story and "gem: Small" in story
