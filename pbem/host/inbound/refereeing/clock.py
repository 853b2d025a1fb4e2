"""`EXTEND`, `PAUSE`, `RESUME`, `RUN` and `REDO`."""

import re
from datetime import datetime, time, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from pbem.engine.errors import Refused
from pbem.engine.reading.english import WEEKDAYS
from pbem.engine.state import Campaign
from pbem.engine.text import listed
from pbem.engine.words import Words
from pbem.host.campaign import campaigns, turns
from pbem.host.campaign.deadlines import has_orders
from pbem.host.campaign.redo import last_turn, redo
from pbem.host.core.days import DAYS_IN, count_in, read_day
from pbem.host.core.schedule import Delay, iso, read_moment, spoken
from pbem.host.inbound.refereeing.control import Control
from pbem.host.inbound.reply import Reply
from pbem.store.statuses import CampaignStatus

_SPAN = re.compile(rf"(?:by |for )?(\w+)(?: more)?(?: ?(hour|{'|'.join(DAYS_IN)})s?)?")
_TIME = re.compile(r"(?:,? at|,)? (\d{1,2})(?::(\d\d) ?([ap]m)?| ?([ap]m))$")
_PARTS_OF_DAY = {"morning": time(9), "noon": time(12), "afternoon": time(15), "evening": time(20)}
_PARTS_OF_DAY |= {"night": time(23), "midnight": time(23, 59)}
_LONGEST = Delay(366)


class Extend(Control, frozen=True):
    when: str

    verb = "EXTEND"
    syntax = "EXTEND n days|n hours|UNTIL day [time]"
    help = "Moves the open turn's deadline later, and tells the players."
    example = "EXTEND 2 days"

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        words.take("THE")
        words.take("DEADLINE")
        if not words:
            raise Refused("Say by how much or until when, as in EXTEND 2 days or EXTEND UNTIL Sunday 20:00.")
        return cls(words.rest())

    def pinned(self, reply: Reply) -> Self:
        return type(self)(f"UNTIL {iso(self._deadline(reply))}")

    def proposal(self, reply: Reply) -> str:
        hosting = reply.sitting.hosting
        deadline = spoken(self._deadline(reply), hosting.timezone)
        return f"Close turn {hosting.turn} on {deadline}, and tell the players."

    def carry_out(self, reply: Reply, why: str) -> list[str]:
        sitting = reply.sitting
        deadline = turns.extend(sitting.host, sitting, iso(self._deadline(reply)), sitting.now)
        return [f"The deadline is now {deadline}, and the players are told."]

    def _deadline(self, reply: Reply) -> datetime:
        sitting, text = reply.sitting, self.when.lower()
        span = _SPAN.fullmatch(text)
        if span and (count := count_in(span[1])):
            unit = span[2] or "day"
            until: str | Delay = Delay(hours=count) if unit == "hour" else Delay(count * DAYS_IN[unit])
        else:
            until = iso(_moment(re.sub("^(?:until|till|to) ", "", text), reply))
        deadline = turns.later_deadline(sitting, until)
        if deadline > _LONGEST.after(sitting.hosting.deadline, sitting.hosting.timezone):
            raise Refused(f"A deadline can move by {_LONGEST.days} days at most.")
        return deadline


def _moment(text: str, reply: Reply) -> datetime:
    """Without a time of day, that of the present deadline. A weekday is the first after that deadline."""
    hosting = reply.sitting.hosting
    if re.match(r"\d{4}-\d\d-\d\dt", text):
        return read_moment(text.upper(), hosting.timezone)
    zone = ZoneInfo(hosting.timezone)
    hour = hosting.deadline.astimezone(zone).time()
    day, _, part = text.rpartition(" ")
    if day and part in _PARTS_OF_DAY:
        text, hour = day.removesuffix(" at"), _PARTS_OF_DAY[part]
    elif at := _TIME.search(text):
        half, text = at[3] or at[4], text[: at.start()]
        hours, minutes = int(at[1]) % 12 + 12 * (half == "pm") if half else int(at[1]), int(at[2] or 0)
        if hours > 23 or minutes > 59:
            raise Refused(f'"{at[0].strip(", ")}" is no time of day. Write it like 18:00 or 6pm.')
        hour = time(hours, minutes)
    moment = datetime.combine(read_day(text, reply.sitting.now.astimezone(zone).date()), hour, zone)
    while text in WEEKDAYS and moment <= hosting.deadline:
        moment += timedelta(weeks=1)
    return moment


class _OfTheCampaign(Control, frozen=True):
    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        _pass_over(words, "THE", "GAME", "CAMPAIGN", "IT", "NOW")
        return cls()


class Pause(_OfTheCampaign, frozen=True):
    verb = "PAUSE"
    syntax = "PAUSE"
    help = "Stops the clock, and tells the players. Orders are still taken."
    example = "PAUSE"

    def proposal(self, reply: Reply) -> str:
        if reply.sitting.hosting.status is not CampaignStatus.RUNNING:
            raise Refused("The campaign is paused already. RESUME starts it again.")
        return "Pause the campaign, and tell the players."

    def carry_out(self, reply: Reply, why: str) -> list[str]:
        campaigns.pause(reply.sitting.host, reply.sitting, reply.sitting.now)
        return ["The campaign is paused, and the players are told. RESUME starts it again."]


class Resume(_OfTheCampaign, frozen=True):
    verb = "RESUME"
    syntax = "RESUME"
    help = "Starts the clock again, with a fresh deadline if the old one is near or past."
    example = "RESUME"

    def proposal(self, reply: Reply) -> str:
        if reply.sitting.hosting.status is CampaignStatus.RUNNING:
            raise Refused("The campaign is not paused.")
        return "Resume the campaign, and tell the players."

    def carry_out(self, reply: Reply, why: str) -> list[str]:
        hosting = campaigns.resume(reply.sitting.host, reply.sitting, reply.sitting.now)
        return [f"Turn {hosting.turn} is open until {spoken(hosting.deadline, hosting.timezone)}."]


def _pass_over(words: Words, *padding: str) -> None:
    for word in padding:
        words.take(word)


def _read_turn(words: Words, meant: int) -> int:
    _pass_over(words, "IT", "THE", "THAT", "THIS", "LAST", "TURN")
    return words.maybe_number("turn", 1, 10**6) or meant


class Run(Control, frozen=True):
    turn: int

    verb = "RUN"
    syntax = "RUN [turn]"
    help = "Runs the open turn now, with all the orders that have reached the mailbox."
    example = "RUN"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        turn = _read_turn(words, view.turn)
        words.take("NOW")
        if turn != view.turn:
            state = "has run already" if turn < view.turn else "is not open"
            raise Refused(f"Turn {turn} {state}. The open turn is {view.turn}.")
        return cls(turn)

    def proposal(self, reply: Reply) -> str:
        sitting = reply.sitting
        seats = (person.player for person in sitting.players("playing"))
        silent = [sitting.label(player) for player in seats if not has_orders(sitting, player)]
        few = listed(silent) if len(silent) <= 12 else f"{len(silent):,} players"
        return f"Run turn {self.turn} now." + (f" There are no orders from {few}." if silent else "")

    def carry_out(self, reply: Reply, why: str) -> list[str]:
        reply.sitting.hosting.run_asked = True
        return [f"Turn {self.turn} runs as soon as all waiting mail is read. Its digest will tell you."]


class Redo(Control, frozen=True):
    turn: int
    reopen: bool = False

    verb = "REDO"
    syntax = "REDO [turn] [REOPEN]"
    help = (
        "Voids the last turn and runs it again on the same dice, after the rulings made since. "
        "With REOPEN, players may change their orders, and the dice are new. It needs a WHY."
    )
    example = "REDO"
    needs_reason = True

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        turn = _read_turn(words, view.turn - 1)
        if turn != view.turn - 1:
            raise Refused(f"Only the last turn can be redone, and the open turn is {view.turn}.")
        words.take("AND", ",")
        return cls(turn, words.take("REOPEN", "REOPENED"))

    def text(self) -> str:
        return f"REDO {self.turn or 'TURN'}{' REOPEN' * self.reopen}"

    def proposal(self, reply: Reply) -> str:
        last_turn(reply.sitting)
        then = "open it again" if self.reopen else "run it again on the same dice"
        return (
            f"Void turn {self.turn}, and {then}. Every player is shown your reason, and each ruling that "
            "you have made since that turn, whomever it was for. Only words and secret rulings stay unread."
        )

    def carry_out(self, reply: Reply, why: str) -> list[str]:
        lost = redo(reply.sitting.host, reply.sitting, why, reply.sitting.now, reopen=self.reopen)
        return [
            f"Turn {self.turn} is voided, and {'is open again' if self.reopen else 'has run again'}.",
            *lost,
        ]
