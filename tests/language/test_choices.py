"""Answering a scene in one's own words, for every scene of the war."""

import pytest

from pbem.games.swords.annals import Offer
from pbem.host.inbound.understanding import Understanding
from tests.club import ANN
from tests.language import worlds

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
    """Sentences are slow to read, so they are tried for one scene in eight."""
    wrong = []
    for number, scene in enumerate(ann.view.adventure.scenes.values()):
        labels = [choice.label for choice in scene.choices]
        offered(ann, *labels, scene=scene.name)
        said = {f"CHOOSE {label}": [f"CHOOSE {label}"] for label in labels}
        if not number % 8:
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


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("let's pay the ferryman", "Pay the ferryman in arms"),
        ("I'll go with the rowing one", "Row them over yourselves"),
        ("choose walk", "Walk round by the bridge"),
        ("CHOOSE 3", "Walk round by the bridge"),
        ("Don't pay the ferryman in arms", None),
        ("Should we row them over?", None),
        ("That ferryman made me laugh", None),
    ],
)
def test_part_of_a_label_will_do_but_talk_is_no_answer(ann, text, label):
    offered(ann, "Pay the ferryman in arms", "Row them over yourselves", "Walk round by the bridge")
    assert ann.orders(text) == [f"CHOOSE {label}"] * bool(label)
