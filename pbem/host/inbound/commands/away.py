from datetime import date, datetime, time, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from pbem.engine.errors import Refused
from pbem.engine.reading.english import WEEKDAYS
from pbem.engine.words import Words
from pbem.host.campaign.deadlines import review_readiness
from pbem.host.core.days import NO_YEAR, SPAN, read_day
from pbem.host.inbound.reply import Command, Reply

_LONGEST = timedelta(days=366)
_BACK = ("none", "now", "today", "never")
_SLOTS = {
    "absent": """
        [going|off] (away|on (holiday|vacation|leave)|out of town|offline|travelling|traveling|unavailable
               ... |afk)
        (away|out of town) (for|with|on) (work|business|holiday|vacation)
    """,
    "month": """
        january | february | march | april | may | june | july | august | september | october | november
        december | jan | feb | mar | apr | jun | jul | aug | sep | sept | oct | nov | dec
    """,
    "weekday": " | ".join(WEEKDAYS),
    "nth": "{number} [st|nd|rd|th]",
    "date": """
        [{weekday}] ({nth} [of] {month}|{month} {nth}) [[,] {number}] | {number} {number} {number}
        [next] {weekday} | tomorrow | [{weekday}] {number} (st|nd|rd|th)
    """,
}


class Away(Command, frozen=True):
    until: str

    verb = "AWAY"
    syntax = "AWAY UNTIL date|FOR n weeks"
    help = (
        "Excuses you through that day: no reminders, no leave, and nobody waits for you. AWAY NONE ends it."
    )
    example = "AWAY UNTIL 14 March"
    vocabulary = _SLOTS
    phrasings = """
        "I'm on holiday until 14 March"
        "Away for two weeks"
        AWAY UNTIL {date} <- [mark me [as]] away until {date}
        AWAY FOR {days} days <- [mark me [as]] away {days}
        ~AWAY UNTIL {date} <- {absent} (until|through) {date} | [{absent} ,] back [on|by] {date}
            <- not back until {date}
        ~AWAY FOR {days} days <- {absent} {days} | back in {days}
        ~AWAY FOR 14 days <- [mark me [as]] {absent} for a fortnight
        ~AWAY next week <- {absent} [for|all] [of] next week
    """
    talk = "away (we|with|from|in|at) | away {any} (.|,|and|so|but|then) {any} {end}"

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        words.take("UNTIL", "TILL", "TO")
        until = words.rest()
        if until.lower() not in _BACK:
            read_day(until.lower(), date(NO_YEAR, 1, 1))
        return cls(until)

    def text(self) -> str:
        is_span = SPAN.fullmatch(self.until.lower())
        return f"AWAY {self.until}" if is_span else f"AWAY UNTIL {self.until}"

    def run(self, reply: Reply) -> None:
        sitting, person = reply.sitting, reply.person
        if self.until.lower() in _BACK:
            person.away_until = None
            reply.note("You are no longer marked as away.")
        else:
            zone = ZoneInfo(person.timezone or sitting.hosting.timezone)
            today = sitting.now.astimezone(zone).date()
            day = read_day(self.until.lower(), today)
            if not today <= day <= today + _LONGEST:
                raise Refused("Give a day within the coming year.")
            person.away_until = datetime.combine(day + timedelta(days=1), time(), zone)
            reply.note(f"You are away through {day.day} {day:%B %Y}. Turns still run, and your plan goes on.")
        review_readiness(sitting)
