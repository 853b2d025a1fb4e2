"""Who reads the referee's words, and what companions see of each other."""

import pytest

from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE
from pbem.engine.registry import find_game
from pbem.engine.secrecy import aside_in
from pbem.testing import Rehearsal

ANN, BOB, CY = "p1", "p2", "p3"


def table(game="tabletop", **settings):
    played = Rehearsal(find_game(game), "starter" * (game == "swords"), **settings)
    for name in ("Ann", "Bob the Bold", "Cy"):
        played.join(name)
    return played


def story(played, player):
    return [(block.lead, block.text) for block in played.account(player).narration]


@pytest.mark.parametrize(
    ("line", "readers", "words"),
    [
        ("NARRATE TO Ann, Bob: It rains.", (ANN, BOB), "It rains."),
        ("NARRATE TO Ann, Bob It rains.", (ANN, BOB), "It rains."),
        ("NARRATE TO ann and cy it rains.", (ANN, CY), "it rains."),
        ("NARRATE TO Ann Cy: It rains.", (ANN, CY), "It rains."),
        ("narrate to Ann, Bob the Bold & Cy - It rains.", (ANN, BOB, CY), "It rains."),
        ("NARRATE TO Ann Cy falls down.", (ANN,), "Cy falls down."),
        ("NARRATE TO Ann: Bob, Cy and you are late.", (ANN,), "Bob, Cy and you are late."),
        ("NARRATE TO the party: It rains.", (ANN, BOB, CY), "It rains."),
        ("TELL Cy's party It rains.", (CY, ANN, BOB), "It rains."),
        ("TELL everyone: It rains.", (EVERYONE, ANN, BOB, CY), "It rains."),
        ("TELL Bold: It rains.", (BOB,), "It rains."),
        ("TELL Cy and Bold: It rains.", (CY, BOB), "It rains."),
        ("TELL Ann: The party is over.", (ANN,), "The party is over."),
        ("TELL Ann you see Bob's party leave.", (ANN,), "you see Bob's party leave."),
    ],
)
def test_words_reach_just_those_who_are_named(line, readers, words):
    act, said = table().rule(line, why="")
    assert (act.seen_by, said.seen_by, said.words, act.tell()) == (readers, readers, words, "")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("NARRATE TO Ann, Bob is a spy.", "or for Ann alone"),
        ("NARRATE TO Ann Cy It rains.", "or for Ann alone"),
        ("NARRATE TO Ann, Bbo: It rains.", '"Bbo" looks like more names'),
        ("NARRATE TO Ann and Zed: It rains.", "looks like more names"),
        ("TELL Ann, Cy:", "Say what to narrate"),
    ],
)
def test_a_doubtful_list_is_refused(line, reason):
    with pytest.raises(Refused, match=reason):
        table().rule(line)


def test_in_swords_a_party_is_those_who_travel_together():
    played = table("swords")
    played.send(BOB, "FOLLOW Ann")
    played.send(ANN, "REST 7")
    played.run_turn()
    assert played.rule("NARRATE TO party: It rains.")[1].seen_by == (ANN, BOB)
    played.send(BOB, "DO wave")
    assert played.rule("ANSWER 1 Nobody waves back.")[1].seen_by == (BOB, ANN)


def test_companions_see_an_action_with_its_answer_or_else_in_the_report():
    played = table()
    played.send(ANN, "DO search for secret doors")
    played.send(BOB, "DO wait")
    played.rule("ANSWER 1 There is one.")
    played.rule("ANSWER 1 SECRET It is trapped.")
    played.run_turn()
    waits = ("Bob the Bold", '"wait" (not yet answered)')
    assert story(played, CY) == [("Ann", '"search for secret doors"'), ("", "There is one."), waits]
    assert story(played, ANN) == [
        ("You", '"search for secret doors"'),
        ("", "There is one."),
        ("To you alone", "It is trapped."),
        waits,
    ]


@pytest.mark.parametrize(
    "order",
    [
        "SECRET pocket the ring",
        "secretly pocket the ring",
        "DO secretly pocket the ring",
        "DO pocket the ring (secret)",
        "DO Secret: pocket the ring",
        "DO pocket the ring without the others noticing",
        "DO pocket the ring while no one is looking",
        "DO pocket the ring. Don't tell the others",
        "DO (GM only) pocket the ring",
        "DO Private note for Martin: I pocket the ring",
        "DO While the others aren't looking, I pocket the ring",
        "DO I whisper to the ring",
        "DO I take Wren aside and show her the ring",
        "DO show Wren the ring, so Tuck can't see",
        "DO quietly tell Wren about the ring",
        "DO pocket the ring when Tuck isn't looking",
        "DO hide the ring from Tuck",
        "DO lift Wren's ring",
        "DO take the ring, hoping she won't notice",
        "DO pocket the ring, and don't let Tuck know",
    ],
)
def test_a_secret_action_and_its_answer_are_seen_by_nobody_else(order):
    played = table()
    played.send(ANN, order, order.replace("ring", "ring and the pin"))
    played.rule("ANSWER 1 The ring is yours.")
    played.run_turn()
    assert "ring" in str(story(played, ANN))
    assert story(played, BOB) == played.account(BOB).messages == []


@pytest.mark.parametrize(
    "words",
    [
        "A creak. Secret the blood is warm.",
        "Only Wren hears this bit: someone is humming.",
        "PS for Ysolde only - the date is Thursday.",
        "(Privately, Bob: you're right not to.)",
        "A creak. Just for you, Ann, it smells of home.",
        "You alone notice the draught.",
        "The others don't see it, but he winks.",
        "Nobody else has noticed the blood.",
        "Psst, it is a fake.",
        "Note to Ann: it is a fake.",
        "Keep this quiet, but it is a fake.",
        "It is your cult's amulet. The others don't.",
        "Aldo, you recognise the amulet.",
        "It is hot. Keep that under your hat.",
        "Unknown to the other two, he winks.",
    ],
)
def test_a_referees_aside_is_noticed(words):
    assert aside_in(words)


@pytest.mark.parametrize(
    "words",
    [
        "Secret doors line the wall. He whispers a secret to the cat.",
        "Only the wind answers. You stand alone, and have only one torch.",
        "Aside from the rats, it is empty. The others see it too.",
        "Secretly, he has always hated soup.",
    ],
)
def test_story_that_speaks_of_secrets_is_no_aside(words):
    assert not aside_in(words)


def test_an_action_that_only_speaks_of_seeing_is_shared():
    played = table()
    played.send(ANN, "DO light a torch so I don't miss anything, and so the others can see")
    played.run_turn()
    assert "torch" in str(story(played, BOB))


def test_an_action_whose_answer_stands_in_part_is_not_called_unanswered():
    played = table()
    played.send(ANN, "DO knock")
    for ruling in ("ANSWER 1 A cough.", "ANSWER 1 A sneeze.", "UNDO 1"):
        played.rule(ruling)
    played.run_turn()
    assert "A sneeze." in str(story(played, BOB)) and "not yet" not in str(story(played, BOB))


def test_what_was_sent_in_private_stays_so_when_the_setting_changes():
    played = table(companions=False)
    played.send(ANN, "DO pocket the ring")
    played.rule("HOUSE companions on")
    assert played.rule("ANSWER 1 It is yours.")[1].seen_by == (ANN,)


def test_an_answer_reaches_only_those_of_whom_its_asker_was_told_and_he_can_still_hide_it():
    played = table()
    played.send(ANN, "DO wave", "DO pocket the ring")
    played.join("Di")
    assert played.rule("ANSWER 1 Nobody waves back.")[1].seen_by == (ANN, BOB, CY)
    played.send(ANN, "KEEP SECRET")
    assert played.rule("ANSWER 2 It is yours.")[1].seen_by == (ANN,)


def test_an_answer_that_turns_secret_halfway_is_refused():
    played = table()
    played.send(ANN, "DO wave")
    with pytest.raises(Refused, match="SECRET must begin an answer"):
        played.rule("ANSWER 1 Nobody waves back. ¶ SECRET One does.")
