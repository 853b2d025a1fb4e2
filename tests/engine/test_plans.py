from itertools import permutations

import pytest

from pbem.engine.errors import Refused
from pbem.engine.order import MAX_ASIDES
from pbem.engine.plans import OrdersAccepted, plan_of, sent_orders
from pbem.engine.questions import waiting
from pbem.engine.reading.draft import MAX_LINES, Draft
from pbem.engine.reading.grammar import order_book


def plan(lake):
    return [step.text for step in plan_of(lake.game, lake.campaign, "p1")]


def letter(lake, written, *lines):
    draft = Draft(order_book(lake.game), lake.campaign, "p1", pytest.fail)
    for line in lines:
        draft.take(line)
    return draft.letter(written)


@pytest.mark.parametrize(
    ("mail", "after"),
    [
        (["FISH 1"], ["FISH 1"]),
        (["ALSO FISH 1"], ["FISH 3", "FISH 1"]),
        (["ROLL 1d6"], ["FISH 3", "ROLL 1d6"]),
        (["ROLL 1d6", "FISH 1"], ["ROLL 1d6", "FISH 1"]),
        (["BAIT fly", "LUCK herring"], ["FISH 3"]),
        (["CANCEL"], []),
        (["FISH 2", "CANCEL", "FISH 1"], ["FISH 1"]),
    ],
)
@pytest.mark.parametrize("carried", [False, True])
def test_a_mail_replaces_the_plan_adds_to_it_or_leaves_it_alone(lake, carried, mail, after):
    lake.send("p1", "FISH 10" if carried else "FISH 3")
    if carried:
        lake.run_turn()
    lake.send("p1", *mail)
    assert plan(lake) == after


def test_standing_orders_outlive_a_new_plan_but_not_cancel(lake):
    lake.send("p1", "BAIT worm", "LUCK herring", "FISH 3")
    lake.send("p1", "FISH 1", "BAIT fly")
    assert sent_orders(lake.campaign, "p1").input == "LUCK herring\nFISH 1\nBAIT fly"
    lake.send("p1", "CANCEL")
    assert sent_orders(lake.campaign, "p1").input == ""


@pytest.mark.parametrize("arrival", list(permutations(range(4))))
def test_the_order_in_which_mail_arrives_makes_no_difference(lake, arrival):
    mails = [
        ["FISH 1", "BAIT worm", "DO dig"],
        ["FISH 2", "LUCK x"],
        ["BAIT fly"],
        ["ALSO FISH 3", "DO wave"],
    ]
    for written in arrival:
        lake.table.play(OrdersAccepted("p1", letter(lake, written, *mails[written])))
    assert sent_orders(lake.campaign, "p1").input == "FISH 2\nLUCK x\nBAIT fly\nFISH 3\nDO wave"
    assert [question.text for question in waiting(lake.campaign)] == ["wave"]


@pytest.mark.parametrize(
    ("line", "limit"), [("ALSO FISH 1", MAX_LINES), ("ROLL 1d6", MAX_ASIDES), ("DO wave", MAX_ASIDES)]
)
def test_limits_count_the_lines_of_earlier_mails(lake, line, limit):
    lake.send("p1", *[line] * limit)
    with pytest.raises(Refused, match=str(limit)):
        lake.send("p1", line)
    assert len(plan(lake)) == limit


def test_the_referees_orders_stand_over_the_players_and_the_report_says_so(lake):
    lake.send("p1", "FISH 3")
    lake.rule("ORDERS Brunhild FISH 1; BAIT fly")
    assert plan(lake) == ["FISH 1"]
    lake.run_turn()
    assert "The referee entered orders for you, for turn 1." in lake.account("p1").messages


def test_a_death_drops_the_plan(lake):
    lake.send("p1", "FISH 3")
    lake.send("p1", "RETIRE", "CREATE Gudrun")
    assert plan(lake) == []
