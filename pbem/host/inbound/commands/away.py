import re
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from pbem.engine.errors import Refused
from pbem.engine.words import Words
from pbem.host.campaign.deadlines import review_readiness
from pbem.host.inbound.reply import Command, Reply

_LONGEST = timedelta(days=366)
_NO_YEAR = 4
"""Stands in for a year that was left out. It is a leap year, so that 29 February is read."""


class Away(Command, frozen=True):
    until: str

    verb = "AWAY"
    syntax = "AWAY UNTIL date"
    help = (
        "Excuses you through that day: no reminders, no leave, and nobody waits for you. AWAY NONE ends it."
    )
    example = "AWAY UNTIL 14 March"
    form = "UNTIL {until}"

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        words.take("UNTIL", "TILL", "TO")
        return cls(words.rest())

    def run(self, reply: Reply) -> None:
        sitting, person = reply.sitting, reply.person
        if self.until.lower() in ("none", "now", "today", "never"):
            person.away_until = None
            reply.note("You are no longer marked as away.")
        else:
            zone = ZoneInfo(person.timezone or sitting.hosting.timezone)
            today = sitting.now.astimezone(zone).date()
            day = _read_day(self.until.lower(), today)
            if not today <= day <= today + _LONGEST:
                raise Refused("Give a day within the coming year.")
            person.away_until = datetime.combine(day + timedelta(days=1), time(), zone)
            reply.note(f"You are away through {day.day} {day:%B %Y}. Turns still run, and your plan goes on.")
        review_readiness(sitting)


def _read_day(text: str, today: date) -> date:
    from dateutil.parser import parse, parserinfo  # Slow to load, and seldom needed.

    words, digits = re.findall("[a-z]{3,}", text), re.findall("[0-9]{1,4}", text)
    months = [name for *_, name in parserinfo.MONTHS if any(map(name.lower().startswith, words))]
    try:
        day = parse(" ".join(months + digits), default=datetime(_NO_YEAR, 1, 1, tzinfo=UTC)).date()
        # The parser guesses at what is missing or out of order, so each number must be where it was put.
        numbers = [int(number) for number in digits]
        if months and numbers == [day.day]:
            return day.replace(year=today.year + (day < today.replace(year=_NO_YEAR)))
        if sorted(numbers) == [day.day, day.year] if months else numbers == [day.year, day.month, day.day]:
            return day
    except ValueError:
        if digits and len(months) < 2:
            raise Refused(f'There is no such day as "{text}".') from None
    raise Refused(
        "Write the day like 14 March or 2027-03-14. A form such as 3/4 could mean either of two days."
    )
