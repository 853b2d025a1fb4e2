"""The reader on a plug-in game that lists no phrasings of its own."""

import contextlib
import textwrap
from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.engine.errors import Refused
from pbem.engine.reading.draft import MAX_LINES
from pbem.engine.reading.findings import Line, Unsure
from pbem.engine.reading.lexicon import Lexicon
from pbem.engine.reading.reader import Reader
from pbem.engine.reading.recogniser import Recogniser
from pbem.engine.reading.wrapping import unwrapped
from pbem.engine.words import MAX_TEXT

LONG = (
    "DO walk down to the jetty and ask the ferryman what he would do if the fish stopped biting, and also "
    "say that we will cancel the debt and roll the barrels home for him if he can describe the place where "
    "his father used to fish 3 nights a week, since luck alone will not do and I mean to retire rich"
)


def read(book, text):
    recogniser = Recogniser(Lexicon(book, {}))
    return Reader(recogniser).read(unwrapped(text.split("\n"), recogniser))


def orders(book, text):
    return [each.text for each in read(book, text) if isinstance(each, Line)]


@pytest.mark.parametrize(
    "line",
    [
        *("Hi Sam,", "Hello!", "Thanks", "Cheers,", "Best regards", "Ann", "-- ", "Sent from my iPhone"),
        *("Do you know when the next turn is?", "Do let me know", "Say hi to Bob", "Also, I was away"),
        *("Good luck!", "See you Friday", "So sorry this is late", "Rob", "Bart", "Wish me luck", "Lucy"),
        *("Tel: 555 0100", "PS", "OK", "Dear referee", "Fishing is fun", "Cancer Research volunteer"),
    ],
)
def test_greetings_and_signatures_are_not_orders_and_raise_no_alarm(book, line):
    assert orders(book, f"{line}\nFISH 3\n\n{line}") == ["FISH 3"]
    assert not any(isinstance(each, Unsure) for each in read(book, line))


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        *[("FSIH 3", ["FISH 3"]), ("fihs 3", ["FISH 3"]), ("bat fly", ["BAIT fly"])],
        *[("Please fish 3", ["FISH 3"]), ("I'll fish for three days", ["FISH 3"])],
        *[("Also, fish 3", ["ALSO FISH 3"]), ("Hi Sam, FISH 3", ["FISH 3"])],
        ("Let's bait fly and then fish 2, thanks", ["BAIT fly", "FISH 2"]),
    ],
)
def test_its_exact_forms_are_read_within_sentences_and_across_a_slip(book, line, meant):
    assert orders(book, line) == meant


def test_a_slip_is_not_swallowed_by_a_long_line_above_it(book):
    long = "Sorry that these are so late again, it has been a very busy week here"
    assert orders(book, f"{long}\nFSIH 3") == ["FISH 3"]


@pytest.mark.parametrize("line", ["Fish 3 if it rains", "FISH if it rains", "fish lots"])
def test_a_faulty_order_is_not_mistaken_for_chat(book, line):
    [found] = read(book, line)
    assert isinstance(found, Unsure) or not book.parses(found.text, {})


@pytest.mark.parametrize("rule", ["-" * 64, "=" * 72, "_" * 90])
def test_a_long_rule_is_not_joined_to_an_order(book, rule):
    assert orders(book, f"FISH 3\n{rule}\nFISH 2\n{rule}") == ["FISH 3", "FISH 2"]


def test_a_verb_in_capitals_is_taken_at_its_word(book):
    assert orders(book, "DO let me in, I tell the guard") == ["DO let me in, I tell the guard"]


@pytest.mark.parametrize(("width", "verb"), list(zip(range(66, 79), cycle(["DO", "do", "Say"]))))
@pytest.mark.parametrize(
    "after", ["FISH 3", "Fish 3", "fish 3", "bait fly", "- fish", "DO wave", "Say hello"]
)
def test_a_hard_wrapped_order_is_rejoined_and_the_next_is_not_swallowed(book, width, verb, after):
    whole = verb + LONG[2:]
    wrapped = textwrap.wrap(whole, width)
    for count in range(1, len(wrapped) + 1):
        found = orders(book, "\n".join([*wrapped[:count], after]))
        assert found == [" ".join(wrapped[:count]), after.removeprefix("- ")]


@pytest.mark.parametrize("width", range(66, 79))
def test_no_order_is_found_in_the_middle_of_a_wrapped_paragraph(book, width):
    assert orders(book, textwrap.fill("Next week I might" + LONG[2:], width)) == []


@pytest.mark.parametrize("tail", ["retire", "cancel", "bait worm."])
def test_the_tail_of_a_wrapped_sentence_is_no_order(book, tail):
    first = textwrap.wrap(LONG, 72)[0]
    assert orders(book, f"{first}\n{tail}") == [f"{first} {tail}"]


def test_a_blank_line_or_a_signature_ends_a_long_order(book):
    first = textwrap.wrap(LONG, 72)[0]
    assert orders(book, f"{first}\n\nAnn") == orders(book, f"{first}\n-- \nAnn") == [first]


def test_a_farewell_is_not_joined_to_prose(book):
    assert orders(book, "DO wave\nthanks, Ann") == ["DO wave"]


def test_comments_and_blank_lines_are_passed_over(book):
    assert read(book, "# FISH 3\n \nFISH 2") == [Line("FISH 2", book.orders["FISH"])]


def test_a_mail_with_too_many_orders_is_refused_whole(book):
    assert len(orders(book, "FISH\n" * MAX_LINES + "Thanks")) == MAX_LINES
    with pytest.raises(Refused, match="200 order lines"):
        read(book, "FISH\n" * (MAX_LINES + 1))


@pytest.mark.parametrize("joiner", [" ", "\n"])
def test_an_order_past_the_limit_is_refused_and_not_cut_short(book, joiner):
    (text,) = orders(book, joiner.join(textwrap.wrap("DO " + "word " * MAX_TEXT, 72)))
    with pytest.raises(Refused, match="limited"):
        book.parse(text, {})


PIECES = [
    *("DO", "SAY", "ALSO", "ROLL", "FISH", "LUCK", "BAIT", "FOR", "CREATE", "a", "d6", "3", "1,000", "fly"),
    *"*_#.,;:'\"-( \n\u200b\ud800",
]
TYPED = st.lists(st.sampled_from(PIECES) | st.sampled_from(PIECES).map("{} ".format) | st.text(max_size=3))


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.sampled_from(PIECES[:7]), TYPED.map("".join), st.sampled_from([1] * 11 + [300]))
def test_any_text_is_read_or_refused_and_a_canonical_form_reads_as_itself(book, verb, text, times):
    lines = []
    with contextlib.suppress(Refused):
        lines = orders(book, f"{verb} {text * times}")
    for line in lines[:5]:
        try:
            order = book.parse(line, {})
        except Refused:
            continue
        assert book.parse(order.text(), {}) == order
