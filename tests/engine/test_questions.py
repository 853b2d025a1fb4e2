import pytest

from pbem.engine.errors import Refused
from pbem.engine.questions import waiting


def questions(lake):
    return [(question.id, question.text) for question in waiting(lake.campaign)]


def test_a_do_reaches_the_referee_at_once_and_waits_past_the_turn(lake):
    lake.send("p1", "DO wave")
    assert questions(lake) == [(1, "wave")]
    lake.run_turn()
    lake.send("p1", "FISH 1")
    assert questions(lake) == [(1, "wave")]


def test_a_new_plan_withdraws_the_questions_that_it_leaves_out(lake):
    lake.send("p1", "DO wave", "DO dig")
    lake.send("p1", "FISH 1", "DO dig", "DO sing")
    assert questions(lake) == [(2, "dig"), (3, "sing")]


def test_an_answer_goes_to_the_asker_alone(lake):
    other = lake.join("Åsa")
    lake.send("p1", "DO wave", "DO dig")
    lake.rule("ANSWER Brunhild Nobody waves back.")
    lake.run_turn()
    assert 'To "DO wave" the referee answers: Nobody waves back.' in lake.account("p1").messages
    assert (lake.account(other).messages, questions(lake)) == ([], [(2, "dig")])


def test_an_answered_question_is_not_asked_again_by_a_later_mail(lake):
    lake.send("p1", "DO wave")
    lake.rule("ANSWER 1 No.")
    lake.send("p1", "DO wave", "FISH 1")
    assert questions(lake) == []


def test_only_a_waiting_question_can_be_answered(lake):
    with pytest.raises(Refused, match="No question is waiting"):
        lake.rule("ANSWER 1 No.")
    lake.send("p1", "DO wave")
    with pytest.raises(Refused, match="These are: 1"):
        lake.rule("ANSWER 2 No.")


def test_a_ruling_needs_a_reason(lake):
    with pytest.raises(Refused, match="Give a reason"):
        lake.rule("SET Brunhild fish 3", why=" ")
