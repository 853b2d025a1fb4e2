"""Each order is read forgivingly, has one canonical form, and is refused with a mend."""

import pytest

from pbem.engine.errors import Refused
from pbem.engine.reading.grammar import order_book
from tests.games.swords.arena import GAME, Arena
from tests.games.swords.centerra.test_year import SPELLINGS as PACK_SPELLINGS
from tests.games.swords.war.stage import scene
from tests.old_names import as_in_1_0_0

BOOK = order_book(GAME)


@pytest.fixture(scope="module")
def view():
    arena = Arena(more=scene())
    arena.hero("Cato")
    arena.dice(swd=[3, 3, 4], tags=[2])
    arena.join("Brunhild")
    arena.turn("ENTER 1", player="p2")
    arena.world.fighters["Brunhild"].tags_due = 2
    return GAME.view(arena.campaign, "p2")


SPELLINGS = {
    "CREATE Zoë the Red": ['create "Zoë the Red".'],
    "TAG flame, flame": ["tags: 2 flame swords", "tag flame flame light"],
    "ODDS 3 wolf": ["odds three wolves"],
    "REST": ["rest."],
    "REST 3": ["REST 3 days", "rest for three days", "Rest3"],
    "REST 7": ["rest for a week"],
    "REST UNTIL WHOLE": ["rest until fully healed", "rest till I am whole"],
    "REST UNTIL 8": ["rest until 8 arms"],
    "GO Hilt": ["GO TO Hilt", "go back to hi", "travel to HILT"],
    "EXPLORE": ["explore the dungeon"],
    "EXPLORE 2": ["explore for two days"],
    "EXPLORE 1 ROOMS": ["explore 1 room"],
    "ENTER 2": ["enter room 2"],
    "SEARCH Gate": ["search the gate"],
    "ATTACK ogre": ["fight the ogre"],
    "ATTACK ogre WITH 5, goblin WITH 4": ["attack ogre with five swords and goblin 2 with 4"],
    "TALK goblin": ["talk to the goblins"],
    "BUY 1 arm": ["buy an arm", "buy arm", "Buy another arm"],
    "BUY 2 potions": ["BUY 2 potion", "buy two healing potions"],
    "BUY 6 torches": ["buy 6 torch"],
    "BUY 1 vicious sword": ["buy vicious"],
    "BUY 1 rumour": ["buy a rumor"],
    "SELL 2 troll salves": ["sell 2 troll salves"],
    "SELL LOOT": ["sell all", "sell my treasure"],
    "GIVE 1000 gold TO Cato": ["give 1,000 gp to cato"],
    "DRINK": ["drink a potion"],
    "USE troll salve": ["use the troll"],
    "HIRE Wat": ["hire wat"],
    "DISMISS Cato": ["dismiss ca"],
    "TEST to lift it": ["test to lift it."],
    "SAVE vs poison": ["save vs poison"],
    "IF ARMS < 5 THEN REST 2": ["if swd<5 then rest two days", "if arms below 5, rest 2"],
    "IF GOLD >= 500 THEN BUY 1 arm ELSE EXPLORE": ["if gold ≥ 500 then buy arm, otherwise explore"],
    "IF AT Hilt THEN DO sing": ["if in hilt then do sing", "if in hilt then do sing!"],
    "IF GOLD > 1 THEN ROLL 3d6!": ["if gold > 1 then roll 3d6!."],
    "IF GOLD > 1 THEN ROLL 3d6! ELSE ROLL 2d6!": ["if gold > 1, roll 3d6!, otherwise roll 2d6!"],
    "REPEAT": ["repeat"],
    "STANCE careful": ["stance: Care"],
    "RETREAT AT 3": ["RETREAT 3", "retreat at three arms"],
    "RETREAT AT NEVER": ["retreat never"],
    "DRINK AT HALF": ["drink at half"],
    "DRINK AT 0": ["drink at zero"],
    "TACTICS spread": ["tactics spread"],
    "TARGET weakest": ["target the weak"],
    "TARGET orc": ["target orcs"],
    "IGNITE never": ["ignite NEVER"],
    "WIELD defensive, light": ["wield def then light"],
    "CHOOSE Pay the toll": ["choose 1", "vote for pay", "choose option one"],
    "ROLE scout": ["role: Scout"],
    "CRY Mind the elbows!": ['cry "Mind the elbows!"'],
    "FOLLOW Cato": ["follow cato"],
    "FOLLOW none": ["follow nobody"],
}


@pytest.mark.parametrize(("canonical", "typed"), SPELLINGS.items())
def test_every_spelling_gives_the_canonical_order(view, canonical, typed):
    order = BOOK.parse(canonical, view)
    assert order.text() == canonical
    assert BOOK.open(order.filed()) == order
    assert [BOOK.parse(line, view) for line in typed] == [order] * len(typed)


def test_a_keyword_does_not_hide_a_name_that_begins_with_it():
    arena = Arena(more='[[thing]]\nname = "treasure map"\nprice = 10')
    arena.hero(things="treasure map")
    with as_in_1_0_0():
        arena.hero("None the Wiser")
    view = GAME.view(arena.campaign, "p1")
    assert BOOK.parse("sell treasure map", view).text() == "SELL 1 treasure map"
    assert BOOK.parse("follow none the wiser", view).text() == "FOLLOW None the Wiser"


def test_every_order_has_a_spelling_here(view):
    in_the_pack = {BOOK.find(line)[0] for line in PACK_SPELLINGS.values()}
    assert {type(BOOK.parse(line, view)) for line in SPELLINGS} | in_the_pack == set(GAME.orders)


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("REST 0", "from 1 to 365"),
        ("REST UNTIL dawn", "REST UNTIL WHOLE"),
        ("GO Hlit", "Did you mean Hilt"),
        ("GO Vault", "No place called"),
        ("ENTER Well", "No room called"),
        ("ATTACK troll", "No foe called"),
        ("ATTACK", "Say which foe"),
        ("BUY 1000 torches", "at most 100"),
        ("SELL 1 arm", "Arms do not sell"),
        ("GIVE 5 gold", "Say who gets it"),
        ("GIVE gold TO Cato", "how much"),
        ("RETREAT AT 10", "from 0 to 9"),
        ("FOLLOW Brunhild", "No other fighter"),
        ("IF ARMS THEN REST", "Write it like"),
        ("IF ARMS < 3 THEN STANCE avoid", "cannot go inside IF"),
        ("IF ARMS < 3 THEN ROLL 3d6!!", "explode only"),
        ("IF ARMS < 3 THEN REPEAT", "cannot go inside IF"),
        ("IF ARMS < 3 THEN IF GOLD > 1 THEN REST", "not another IF"),
        ("DRINK 3", "DRINK AT"),
    ],
)
def test_a_bad_order_is_refused_with_its_mend(view, line, mend):
    with pytest.raises(Refused, match=mend):
        BOOK.parse(line, view)
