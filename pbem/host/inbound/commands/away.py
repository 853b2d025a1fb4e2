import re
from datetime import date, datetime, time, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from pbem.engine.errors import Refused
from pbem.engine.words import Words
from pbem.host.campaign.deadlines import review_readiness
from pbem.host.inbound.reply import Command, Reply

_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_LONGEST = timedelta(days=366)


class Away(Command, frozen=True):
    until: str

    verb = "AWAY"
    syntax = "AWAY UNTIL date"
    help = (
        "Excuses you through that day: no reminders, no leave, and nobody waits for you. AWAY NONE ends it."
    )
    example = "AWAY UNTIL 14 March"

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        words.take("UNTIL", "TILL", "TO")
        return cls(words.rest())

    def text(self) -> str:
        return f"AWAY UNTIL {self.until}"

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
    numbers = [int(number) for number in re.findall("[0-9]{1,4}", text)]
    words = re.findall("[a-z]{3,}", text)
    months = [n for n, month in enumerate(_MONTHS, 1) if any(month.startswith(word) for word in words)]
    try:
        if re.fullmatch("[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}", text):
            return date(*numbers)
        if len(months) == 1 and len(numbers) == 2:
            return date(max(numbers), months[0], min(numbers))
        if len(months) == 1 and len(numbers) == 1:
            passed = (months[0], numbers[0]) < (today.month, today.day)
            return date(today.year + passed, months[0], numbers[0])
    except ValueError:
        raise Refused(f'There is no such day as "{text}".') from None
    raise Refused(
        "Write the day like 14 March or 2027-03-14. A form such as 3/4 could mean either of two days."
    )
