"""Answering a scene in one's own words, for every scene of the war."""

import pytest

from pbem.games.swords.annals import Offer
from pbem.host.core.sitting import rehearse
from pbem.host.inbound.understanding import Understanding
from tests.club import ANN, Club
from tests.language import worlds

BRIDGES = (
    "Draw the Crocodile a map",
    "Put arms in the barrow",
    "Point every way at once",
    "Promise to think about it",
)
PLANS = {
    "Go back to town, buy a potion and rest": ["GO Hilt", "BUY 1 potion", "REST"],
    "Keep exploring. Be careful!": ["EXPLORE", "STANCE careful"],
    "Follow Cyrus": ["FOLLOW Cyrus"],
    "Thanks, that was a good one. See you next week.": [],
}


@pytest.fixture(scope="module")
def ann(tmp_path_factory):
    with worlds.ann(tmp_path_factory.mktemp("host")) as player:
        yield player


def offered(player, *labels, scene="Eleven Bridges"):
    player.view.fighter.offer = Offer(scene, ("Ann",), labels)
    player.understanding = Understanding(player.sitting, player.sitting.person("p1"), player.book)
    return player


def test_every_label_is_understood_and_none_captures_a_plan(ann):
    """Sentences are slow to read, so they are tried for one scene in twenty."""
    wrong = []
    for number, scene in enumerate(ann.view.adventure.scenes.values()):
        labels = [choice.label for choice in scene.choices]
        offered(ann, *labels, scene=scene.name)
        said = {f"CHOOSE {label}": [f"CHOOSE {label}"] for label in labels}
        said["Thanks. Cheers!"] = []
        if not number % 20:
            said |= PLANS | {f"Let's {label.lower()}!": [f"CHOOSE {label}"] for label in labels}
            said[f"I vote to {labels[0].lower()}, then keep exploring"] = [f"CHOOSE {labels[0]}", "EXPLORE"]
        wrong += [(text, got) for text, meant in said.items() if (got := ann.orders(text)) != meant]
    assert wrong == []


def test_a_number_answers_the_latest_report_and_no_earlier_one(swords_club):
    club = swords_club
    club.run_turn()
    old = club.last(ANN, "report")
    club.run_turn()
    assert "past turn's choice" in club.send(ANN, "CHOOSE 2", answering=old).text
    latest = club.last(ANN, "report")
    for text in ("CHOOSE 2", "I vote for the second one"):
        assert latest.report["choices"][1]["orders"][0] in club.send(ANN, text, answering=latest).text


def test_a_vote_is_changed_by_a_number_in_reply_to_its_receipt(swords_club):
    club = swords_club
    club.run_turn()
    report = club.last(ANN, "report")
    first, second = (each["orders"][0] for each in report.report["choices"][:2])
    receipt = club.send(ANN, "2", answering=report)
    assert second in receipt.text
    changed = club.send(ANN, "1", answering=receipt).text
    assert first in changed and "no such number" not in changed


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("let's draw a map", BRIDGES[0]),
        ("I'll go with the pointing one", BRIDGES[2]),
        ("The barrow one please", BRIDGES[1]),
        ("choose promise", BRIDGES[3]),
        ("CHOOSE 3", BRIDGES[2]),
        ("Don't put arms in the barrow", None),
        ("Should we draw the Crocodile a map?", None),
        ("That crocodile made me laugh", None),
    ],
)
def test_part_of_a_label_will_do_but_talk_is_no_answer(ann, text, label):
    offered(ann, *BRIDGES)
    assert ann.orders(text) == [f"CHOOSE {label}"] * bool(label)


@pytest.mark.parametrize(
    ("text", "numbers", "more"),
    [
        ("Hilt is about to fall! 2 and 5 please", [2, 5], []),
        ("3 and stay here", [3], ["REST"]),
        ("2. Rest until whole", [2], ["REST UNTIL WHOLE"]),
        ("be careful, and 2", [2], ["STANCE careful"]),
        ("Poor Wilf. the second one", [2], []),
        ("actually no, 1", [1], []),
        ("1. Rest until whole\n2. Be careful", [], ["REST UNTIL WHOLE", "STANCE careful"]),
        ("We lost 3 - 1", [], []),
        ("I don't fancy 2 and 3", [], []),
        ("My battle cry is Mind the elbows!", [], ["CRY Mind the elbows!"]),
        ("Stand guard at Span", [], ["GO Span", "REST"]),
    ],
)
def test_a_number_counts_beside_other_words(newcomer, text, numbers, more):
    club, welcome = newcomer
    with rehearse(club.host, "vale", club.now) as sitting:
        player = worlds.Player(sitting)
        report = welcome.report
        buttons = {each["number"]: each["orders"] for each in (*report["choices"], *report["suggestions"])}
        assert sorted(player.orders(text)) == sorted([*more, *(line for n in numbers for line in buttons[n])])


@pytest.fixture(scope="module")
def newcomer(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("host")) as club:
        club.started("swords").tick()
        yield club, club.last(ANN, "welcome")


@pytest.mark.parametrize("text", ["She can have mine for her barrow", "not the barrow!"])
def test_a_remark_that_is_near_a_label_is_asked_about(ann, text):
    offered(ann, *BRIDGES)
    assert (ann.orders(text), ann.asked(text)) == ([], [["CHOOSE Put arms in the barrow"]])


def test_a_redo_names_an_answer_whose_choice_is_gone(swords_club):
    club = swords_club
    club.run_turn()
    (order,) = club.last(ANN, "report").report["choices"][0]["orders"]
    club.send(ANN, order)
    club.ok("rule", "vale", "OFFER Brunhild The Hilt Handshake", "--why", "a whim")
    assert "no longer counts" in club.run("turn", "redo", "vale", "--why", "oops").err
    club.tick()
    assert any(f'"{order}" no longer counts' in mail.text for mail in club.mails(ANN, "notice"))
