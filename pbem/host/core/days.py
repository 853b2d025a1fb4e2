"""Days as people write them: "Friday", "14 March", "two weeks"."""

import re
from datetime import UTC, date, datetime, timedelta

from pbem.engine.errors import Refused
from pbem.engine.reading.english import WEEKDAYS
from pbem.engine.words import NUMBER_WORDS

NO_YEAR = 4
"""Stands in for a year that was left out. It is a leap year, so that 29 February is read."""
DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
SPAN = re.compile(rf"(?:for )?(\w+) ({'|'.join(DAYS_IN)})s?")
_NTH = re.compile("(?:[a-z]+day )?(?:the )?([0-9]{1,2})(?:st|nd|rd|th)")


def _days_ahead(text: str, today: date) -> int:
    """For words that count from today, or else 0. Next week ends on its Sunday."""
    if (weekday := text.removeprefix("next ")) in WEEKDAYS:
        return (WEEKDAYS.index(weekday) - today.weekday() - 1) % 7 + 1
    if nth := _NTH.fullmatch(text):
        return next((n for n in range(1, 63) if (today + timedelta(n)).day == int(nth[1])), 0)
    if not (span := SPAN.fullmatch(text)):
        return int(text == "tomorrow")
    if span.groups() == ("next", "week"):
        return 13 - today.weekday()
    return count_in(span[1]) * DAYS_IN[span[2]]


def count_in(word: str) -> int:
    """Of days or the like. It is 0 for a word that is no number."""
    return min(int(word[:6]), 9999) if word.isdecimal() else {**NUMBER_WORDS, "a": 1, "an": 1}.get(word, 0)


def read_day(text: str, today: date) -> date:
    if days := _days_ahead(text, today):
        return today + timedelta(days)
    from dateutil.parser import parse, parserinfo  # Slow to load, and seldom needed.

    words, digits = re.findall("[a-z]{3,}", text), re.findall("[0-9]{1,4}", text)
    months = [name for *_, name in parserinfo.MONTHS if any(map(name.lower().startswith, words))]
    try:
        day = parse(" ".join(months + digits), default=datetime(NO_YEAR, 1, 1, tzinfo=UTC)).date()
        # The parser guesses at what is missing or out of order, so each number must be where it was put.
        numbers = [int(number) for number in digits]
        if months and numbers == [day.day]:
            return day.replace(year=today.year + (day < today.replace(year=NO_YEAR)))
        if sorted(numbers) == [day.day, day.year] if months else numbers == [day.year, day.month, day.day]:
            return day
    except ValueError:
        if digits and len(months) < 2:
            raise Refused(f'There is no such day as "{text}".') from None
    raise Refused(
        "Write the day like 14 March or 2027-03-14. A form such as 3/4 could mean either of two days."
    )
