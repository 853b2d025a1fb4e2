import pytest

from pbem.engine.phrases import Phrasebook, phrase


@pytest.mark.parametrize(
    ("wording", "fact", "said"),
    [
        ("{x:,} gold", 1200, "1,200 gold"),
        ("{x:day/days}", 1, "1 day"),
        ("{x:day/days}", 3, "3 days"),
        ("by {x:a}", "ogre", "by an ogre"),
        ("by {x:a}", "Old Tom", "by Old Tom"),
        ("{x:The} ran", "wolf", "The wolf ran"),
        ("{x:and}", ("Ann", phrase("pet", name="Rex"), "Bob"), "Ann, little Rex and Bob"),
        ("{x} fell", "{x.book} {0}", "{x.book} {0} fell"),
    ],
)
def test_a_fact_is_put_into_its_wording(wording, fact, said):
    assert Phrasebook({"it": wording, "pet": "little {name}"}).say(phrase("it", x=fact)) == said


def test_a_string_is_told_as_it_stands():
    assert Phrasebook({}).say("in {camp}") == "in {camp}"
