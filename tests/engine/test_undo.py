"""UNDO takes a ruling back by further events, in every game."""

import pytest

from pbem.audit.log import verify_log
from pbem.engine.errors import Refused
from pbem.engine.questions import waiting
from pbem.engine.registry import find_game
from pbem.testing import Rehearsal
from tests.audit.campaigns import entries_of

RULINGS = {
    "swords": [
        "GIVE Ann 50 gold",
        "GIVE Ann 2 flame swords",
        "TAKE Ann 1 torch",
        "HURT Ann 1d2",
        "SET Ann arms 25",
        "SET Ann max_swd 1",
        "ADJUST Ann potions +3",
        "MOVE Ann TO Gloveworks",
        "TEST Ann to climb",
    ],
    "swarm": ["HURT Ann 2", "SET Ann level 3", "GIVE Ann a brass key", "TAKE Ann pack", "KILL Ann"],
    "backswords": ["SET Ann gold 5", "HURT Ann 1", "BENE Ann", "REFUSE Ann"],
    "swordhands": ["HURT Ann 1", "GIVE Ann a rose", "KILL Ann"],
    "tabletop": [
        "HURT Ann 99",
        "SET Ann hp 70/90",
        "SET Ann class elf, luck 3",
        "GIVE Ann 3 gems, a rope, 20 gold",
        "GIVE Ann 2 torches",
        "TAKE Ann a torch",
        "TAKE Ann 3 torches",
        "KILL Ann",
    ],
}


def table(game):
    played = Rehearsal(find_game(game), {"swords": "starter", "tabletop": "bx"}.get(game, ""))
    played.join(
        next(o for o in played.game.orders if o.verb == "CREATE").example.replace("Brunhild", "Ann")[7:]
    )
    if game == "tabletop":
        played.send("p1", "ADD 3 torches")
    return played


def standing(played):
    sheet = {key: sorted(each) if key == "gear" else each for key, each in played.sheet("p1").items()}
    return sheet, played.campaign.living_names(), dict(played.campaign.settings)


@pytest.mark.parametrize("game", RULINGS)
def test_the_sheet_is_as_it_was_and_the_log_verifies(game):
    played = table(game)
    for ruling in [*RULINGS[game], "HOUSE days 3"]:
        before = standing(played)
        played.rule(ruling)
        assert standing(played) != before or ruling.startswith("TEST"), ruling
        events = played.rule(f"UNDO {played.campaign.rulings_made}", why="")
        assert standing(played) == before, ruling
        assert events[0].tell().startswith("The referee takes back his ruling ")
    played.run_turn()
    played.game.check_report(played.report("p1"))
    assert verify_log(entries_of(played)).word == "verified"


def test_placed_foes_and_a_new_name_are_taken_back():
    played = table("swords")

    def room():
        world = played.world
        return world.sites["Gloveworks"].rooms[3].foes, world.adventure.dungeons["Gloveworks"].rooms[3].name

    played.rule("PLACE 2 ogres IN Gloveworks 3")
    before = room()
    for ruling in (
        "PLACE 1 ogre IN Gloveworks 3",
        "REMOVE 1 ogre FROM Gloveworks 3",
        "RENAME Gloveworks 3 TO Den",
    ):
        played.rule(ruling)
        assert room() != before
        played.rule(f"UNDO {played.campaign.rulings_made}")
        assert room() == before
    played.rule("UNDO 1")
    assert "ogre" not in str(room())
    with pytest.raises(Refused, match="holds none"):
        played.rule("REMOVE 1 ogre FROM Gloveworks 3")


def test_what_has_happened_since_stands():
    played = table("swords")
    gold = played.sheet("p1")["gold"]
    played.rule("GIVE Ann 50 gold")
    played.rule("GIVE Ann 7 gold")
    played.run_turn()
    played.rule("UNDO 1")
    assert played.sheet("p1")["gold"] == gold + 7


def test_undoing_a_wound_that_has_mended_gives_no_arm_past_the_maximum():
    played = table("swords")
    played.rule("HURT Ann 2")
    played.rule("HEAL Ann 1")
    played.rule("UNDO 1")
    assert (
        played.sheet("p1")["swd"] == played.sheet("p1")["max_swd"] == table("swords").sheet("p1")["max_swd"]
    )


@pytest.mark.parametrize(
    ("rulings", "reason"),
    [
        ([], "There is no ruling to undo"),
        (["GIVE Ann 50 gold", "SET Ann gold 3"], "Ann no longer has all of that"),
        (["GIVE Ann 50 gold", "UNDO 1"], "has been undone already"),
        (["MOVE Ann TO Gloveworks", "MOVE Ann TO Hilt"], "has moved since"),
        (["HOUSE days 3", "HOUSE days 4"], "days has been changed again since"),
        (["ADD TAG keen"], "No ruling reverses it"),
        (["ORDERS Ann REST 2"], "Enter other orders"),
    ],
)
def test_what_cannot_be_undone_is_refused_with_the_mend(rulings, reason):
    played = table("swords")
    for ruling in rulings:
        played.rule(ruling)
    events = len(played.log)
    with pytest.raises(Refused, match=reason):
        played.rule("UNDO 1")
    assert len(played.log) == events


def test_an_answer_is_taken_back_and_its_question_waits_again():
    played = table("swarm")
    played.send("p1", "DO knock")
    played.rule("ANSWER 1 A dragon opens.")
    played.rule("UNDO 1")
    assert [each.id for each in waiting(played.campaign)] == [1]
    played.rule("ANSWER 1 A butler opens.")
    played.rule("ANSWER Ann He bows.")
    played.rule("UNDO 4")
    assert waiting(played.campaign) == []
    played.run_turn()
    account = played.account("p1")
    assert [block.text for block in account.narration] == ['"knock"', "A butler opens."]
    assert account.notes == [
        f'The referee takes back his words "{x}"' for x in ("A dragon opens.", "He bows.")
    ]


def test_narration_that_nobody_has_read_is_withdrawn_without_a_word():
    played = table("swarm")
    played.rule("NARRATE The butler did it.")
    played.rule("UNDO 1")
    played.run_turn()
    assert played.account("p1").messages == []


def test_no_player_learns_a_number_which_would_betray_secret_rulings():
    played = table("swords")
    for _ in range(41):
        played.rule("ROLL SECRET 1d6")
    told = [event.tell() for ruling in ("GIVE Ann 5 gold", "UNDO 42") for event in played.rule(ruling)]
    assert "takes back his ruling GIVE 5 gold TO Ann" in " ".join(told)
    assert "42" not in " ".join(told)
