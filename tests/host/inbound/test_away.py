from datetime import date

import pytest

from pbem.engine.errors import Refused
from pbem.host.core.days import read_day

TODAY = date(2027, 3, 14)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("14 march", TODAY),
        ("13 march", date(2028, 3, 13)),
        ("29 feb", date(2028, 2, 29)),
        ("friday the 3rd of sept, a holiday", date(2027, 9, 3)),
        ("3apr2027", date(2027, 4, 3)),
        ("2027/4/3", date(2027, 4, 3)),
    ],
)
def test_a_day_without_a_year_is_the_next_such_day(text, day):
    assert read_day(text, TODAY) == day


@pytest.mark.parametrize(
    "text",
    ["3/4", "3/4/2027", "14-27 april", "april", "april 2027", "10 months", "3 may or june"],
)
def test_a_day_that_would_take_a_guess_is_refused(text):
    with pytest.raises(Refused, match="Write the day like"):
        read_day(text, TODAY)
