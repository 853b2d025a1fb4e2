from datetime import timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from pbem.engine.errors import Refused
from pbem.host.core.schedule import Schedule, iso, read_moment, read_zone, spoken

START = read_moment("2027-01-04T09:00Z")


def deadlines(text, zone, after, count):
    schedule, found = Schedule.parse(text, zone, START), [read_moment(after)]
    for _ in range(count):
        found.append(schedule.fair_after(found[-1]) if found[1:] else schedule.next_after(found[-1]))
    return [iso(moment) for moment in found[1:]]


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("fri 18:00", "fri 18:00"),
        ("Fridays at 6pm", "fri 18:00"),
        ("THU, Mon 9.30", "mon,thu 09:30"),
        ("tues and sat 12am", "tue,sat 00:00"),
        ("daily 06:00", "daily 06:00"),
        ("every 3 days 18:00", "every 3 days 18:00"),
        ("every 2 weeks 18:00", "every 14 days 18:00"),
    ],
)
def test_a_deadline_is_read_as_people_write_it(typed, canonical):
    assert str(Schedule.parse(typed, "UTC", START)) == canonical


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("fri", "not a deadline"),
        ("fry 18:00", '"fry"'),
        ("fri 25:00", "time of day"),
        ("every 0 days 1:00", "day"),
    ],
)
def test_a_bad_deadline_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        Schedule.parse(typed, "UTC", START)


def test_a_weekly_deadline_keeps_its_local_time_across_a_clock_change():
    assert deadlines("fri 18:00", "Europe/Berlin", "2027-03-22T00:00Z", 2) == [
        "2027-03-26T17:00:00Z",
        "2027-04-02T16:00:00Z",
    ]


def test_a_time_that_spring_skips_comes_an_hour_later():
    assert deadlines("daily 02:30", "America/New_York", "2027-03-13T12:00Z", 2) == [
        "2027-03-14T07:30:00Z",
        "2027-03-15T06:30:00Z",
    ]


def test_a_time_that_autumn_repeats_counts_once():
    assert deadlines("daily 01:30", "America/New_York", "2027-11-06T12:00Z", 2) == [
        "2027-11-07T05:30:00Z",
        "2027-11-08T06:30:00Z",
    ]


@pytest.mark.parametrize(
    "zone", ["America/Santiago", "Australia/Lord_Howe", "Europe/London", "Asia/Kathmandu"]
)
@pytest.mark.parametrize("time", ["00:00", "01:30", "02:15"])
def test_a_daily_deadline_falls_on_every_day_of_a_year(zone, time):
    found = deadlines(f"daily {time}", zone, "2027-01-05T00:00Z", 365)
    days = [read_moment(moment).astimezone(ZoneInfo(zone)).date() for moment in found]
    assert {later - earlier for earlier, later in pairwise(days)} == {timedelta(days=1)}


def test_every_three_days_counts_from_the_start():
    assert deadlines("every 3 days 18:00", "UTC", iso(START), 2) == [
        "2027-01-07T18:00:00Z",
        "2027-01-10T18:00:00Z",
    ]


def test_a_short_turn_in_the_usual_week_is_not_skipped():
    assert deadlines("mon,tue 18:00", "UTC", iso(START), 3) == [
        "2027-01-04T18:00:00Z",
        "2027-01-05T18:00:00Z",
        "2027-01-11T18:00:00Z",
    ]


@pytest.mark.parametrize(
    ("now", "deadline"),
    [("2027-01-12T06:00Z", "2027-01-15T18:00:00Z"), ("2027-01-12T06:01Z", "2027-01-22T18:00:00Z")],
)
def test_a_late_turn_leaves_at_least_half_a_usual_one(now, deadline):
    assert iso(Schedule.parse("fri 18:00", "UTC", START).fair_after(read_moment(now))) == deadline


def test_a_zone_is_found_by_its_city_in_any_case():
    assert read_zone("new york") == read_zone("america/new_york") == "America/New_York"
    assert read_zone("utc") == "UTC"


@pytest.mark.parametrize(
    ("typed", "mend"), [("Europe/Berlim", "Europe/Berlin"), ("GMT+2", "city"), ("../x", "city")]
)
def test_an_unknown_zone_gets_a_mend(typed, mend):
    with pytest.raises(Refused, match=mend):
        read_zone(typed)


def test_a_deadline_is_spoken_in_the_readers_zone():
    assert spoken(START, "Asia/Tokyo") == "Monday 4 January 2027, 18:00 JST (Asia/Tokyo)"
