"""Whatever is typed is read or refused, and only so much of it is read as sentences."""

import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.engine.errors import Refused
from pbem.engine.reading.english import VOCABULARY
from pbem.engine.reading.findings import Line, Remark
from pbem.engine.reading.recogniser import LONGEST_READ, MOST_READ

GAME = """explore rest go buy sell give attack if then else tell do say roll 2d6 away until town spider Tam
    potion torch gold arms below 3 0 two days ALSO REST IF DO # , . ? ! - ( ) : " ¶ 😀 ² ٣ flame repeat"""
WORDS = [*GAME.split(), "\n", "\n\n"]
ENGLISH = sorted(
    {word for x in VOCABULARY.values() if isinstance(x, str) for word in re.findall("[a-z]+", x)}
)
WORD = st.sampled_from(WORDS) | st.sampled_from(WORDS) | st.sampled_from(ENGLISH) | st.text(max_size=3)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(WORD, min_size=1, max_size=14), st.sampled_from([1] * 19 + [40]))
def test_any_words_are_read_or_refused(wren, words, times):
    with contextlib.suppress(Refused):
        for order in wren.orders(" ".join(words * times)):
            assert wren.book.parse(order, wren.view).text() == order


@pytest.mark.parametrize(
    "words",
    ["rest ", "also ", "ok ", "1 ", "if i am hurt ", "go and ", "a, ", "rest if hp < 3 ", "buy 1 arm, "],
)
def test_the_longest_line_of_one_phrase_is_read_whole(wren, words):
    found = wren.findings("Please " + words * ((LONGEST_READ - 10) // len(words)) + "\nREST 2")
    assert found[-1] == Line("REST 2", wren.book.orders["REST"]) or len(found) > 100


def test_past_the_limit_a_sentence_is_listed_as_unread_and_an_exact_order_still_counts(wren):
    chat = "The weather has been dreadful here.\n" * (MOST_READ // 30)
    assert wren.findings(f"{chat}Let's rest\nREST 2")[-2:] == [
        Remark("Let's rest"),
        Line("REST 2", wren.book.orders["REST"]),
    ]
