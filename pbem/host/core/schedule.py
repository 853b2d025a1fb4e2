"""When deadlines fall, in a campaign's own time zone."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from pbem.engine.errors import Refused
from pbem.engine.text import one_line

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FORM = re.compile(r"(.+?),? (?:at )?([0-9]{1,2})(?:[:.]([0-9]{2}) ?(am|pm)?| ?(am|pm))")
_EXAMPLES = '"fri 18:00", "mon,thu 18:00", "daily 06:00" or "every 3 days 18:00"'
_ON_TIME = timedelta(hours=1)


@dataclass(frozen=True)
class Schedule:
    at: time
    zone: ZoneInfo
    first_day: date
    weekdays: tuple[int, ...] = ()
    every: int = 1
    """Days between deadlines, counted from `first_day`, when no weekdays are named."""

    @classmethod
    def parse(cls, text: str, zone: str, started: datetime) -> "Schedule":
        found = _FORM.fullmatch(one_line(text).lower())
        if not found:
            raise Refused(f'"{text}" is not a deadline. Write it like {_EXAMPLES}.')
        hour, minute, half = int(found[2]), int(found[3] or 0), found[4] or found[5]
        if hour > (12 if half else 23) or minute > 59:
            raise Refused(f'"{text}" has no such time of day. Use 00:00 to 23:59.')
        at = time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
        first_day = started.astimezone(ZoneInfo(zone)).date()
        if found[1] in ("daily", "every day"):
            return cls(at, ZoneInfo(zone), first_day)
        if every := re.fullmatch(r"every ([1-9][0-9]{0,2}) (day|week)s?", found[1]):
            return cls(at, ZoneInfo(zone), first_day, every=int(every[1]) * (7 if every[2] == "week" else 1))
        names = re.split(r" and |[, ]+", found[1].removeprefix("every "))
        return cls(at, ZoneInfo(zone), first_day, tuple(sorted({_weekday(name) for name in names})))

    def __str__(self) -> str:
        days = ",".join(_WEEKDAYS[day][:3] for day in self.weekdays)
        return f"{days or ('daily' if self.every == 1 else f'every {self.every} days')} {self.at:%H:%M}"

    @property
    def usual_turn(self) -> timedelta:
        return timedelta(days=7 / len(self.weekdays) if self.weekdays else self.every)

    def next_after(self, moment: datetime) -> datetime:
        return next(slot for slot in self._slots(moment) if slot > moment and self._is_past_start(slot))

    def fair_after(self, now: datetime) -> datetime:
        """The deadline for a turn that opens now: the next one that leaves half a usual turn."""
        last = max(slot for slot in self._slots(now, limit=now))
        if now - last <= _ON_TIME:  # With "mon,tue", a one-day turn is as usual as a six-day one.
            return self.next_after(now)
        return self.next_after(now + self.usual_turn / 2 - timedelta(microseconds=1))

    def moved_from(self, deadline: datetime, now: datetime) -> datetime:
        """The open turn's deadline under this new schedule. Players keep half the time that they had."""
        return self.next_after(now + min(self.usual_turn, deadline - now) / 2 - timedelta(microseconds=1))

    def _is_past_start(self, slot: datetime) -> bool:
        return self.every == 1 or slot.astimezone(self.zone).date() != self.first_day

    def _slots(self, near: datetime, limit: datetime | None = None) -> Iterator[datetime]:
        """Deadlines from a turn or so before `near`.

        A time that a clock change skips comes an hour later; one that it repeats counts the first time.
        """
        day = near.astimezone(self.zone).date() - timedelta(days=max(self.every, 7) + 1)
        while True:
            if (
                day.weekday() in self.weekdays
                if self.weekdays
                else (day - self.first_day).days % self.every == 0
            ):
                slot = datetime.combine(day, self.at, self.zone).astimezone(UTC)
                if limit and slot > limit:
                    return
                yield slot
            day += timedelta(days=1)


@dataclass(frozen=True)
class Delay:
    days: int = 0
    """These keep the time of day, even over a clock change."""
    hours: int = 0

    def after(self, moment: datetime, zone: str) -> datetime:
        if self.days:
            moment = moment.astimezone(ZoneInfo(zone)) + timedelta(self.days)
        return moment.astimezone(UTC) + timedelta(hours=self.hours)


def _weekday(name: str) -> int:
    for number, weekday in enumerate(_WEEKDAYS):
        if len(name) >= 3 and f"{weekday}s".startswith(name):
            return number
    raise Refused(f'"{name}" is not a day of the week. Write a deadline like {_EXAMPLES}.')


@cache  # Listing them walks the disk, and one mail may name 200.
def _zones() -> dict[str, str]:
    zones = sorted(available_timezones() - {"localtime", "Factory"}, reverse=True)
    return {zone.rpartition("/")[2].lower(): zone for zone in zones} | {zone.lower(): zone for zone in zones}


def read_zone(text: str) -> str:
    """A zone's proper name, from the name or just its city in any letter case."""
    key = one_line(text).lower().replace(" ", "_")
    # "Etc/GMT+2" lies two hours west, which is the opposite of what people mean.
    if key in _zones() and not re.fullmatch(r"gmt[+-][1-9][0-9]?", key):
        return _zones()[key]
    cities = [name for name in _zones() if "gmt" not in name]
    close = difflib.get_close_matches(key[:60], cities, n=1)
    mend = f"Did you mean {_zones()[close[0]]}?" if close else "Name a city, such as Europe/Berlin."
    raise Refused(f'"{text[:60]}" is not a time zone. {mend}')


def read_moment(text: str, zone: str = "UTC") -> datetime:
    """An ISO 8601 time, taken in `zone` unless it has an offset."""
    try:
        moment = datetime.fromisoformat(text.strip())
        if 1970 < moment.year < 9000:
            return (moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone))).astimezone(UTC)
    except ValueError:
        pass
    raise Refused(f'"{text}" is not a time. Write it like 2027-01-15T18:00 or 2027-01-15T17:00:00Z.')


def iso(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def spoken(moment: datetime, zone: str) -> str:
    """`Friday 15 January 2027, 18:00 CET (Europe/Berlin)`."""
    return _spoken(moment.astimezone(UTC), zone)


@lru_cache(maxsize=256)
def _spoken(moment: datetime, zone: str) -> str:
    """Every mail of a turn names the same deadline. Only in UTC are equal times always the same moment."""
    local = moment.astimezone(ZoneInfo(zone))
    text = f"{local:%A} {local.day} {local:%B %Y, %H:%M %Z}"
    return text if zone == local.tzname() else f"{text} ({zone})"
