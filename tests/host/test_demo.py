import json
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest

from pbem.cli.context import Context
from pbem.host.campaign.campaigns import Setup
from pbem.host.core.schedule import read_moment
from pbem.host.demo import DemoPlan, demo_start
from tests.club import Club, pbem
from tests.host.replies import listed

FRIDAY_EVENING = datetime(2031, 3, 7, 18, tzinfo=UTC)


def played(home, now):
    with patch.object(Context, "now", lambda _: now):
        assert pbem("demo", home, "--turns", 2, "--players", 2, "--seed", "x").status == 0
    club = Club(home)
    club.now = now
    return club


def test_a_seeded_demo_ends_about_now_with_the_same_dice_and_story_whenever_that_is(tmp_path):
    told = []
    for name, now in (
        ("a", FRIDAY_EVENING - timedelta(seconds=1.5)),
        ("b", FRIDAY_EVENING + timedelta(days=200)),
    ):
        with played(tmp_path / name, now) as club:
            assert now < read_moment(club.show(campaign="demo")["deadline"]) <= now + timedelta(weeks=1)
            stories = [mail.report["story"] for mail in club.mails(kind="report")]
            told.append((json.loads(club.ok("rolls", "demo", "--format", "json")), stories))
            club.ok("announce", "demo", "Hello.")
            assert [line["kind"] for line in listed(club)[-3:]] == ["digest", "notice", "notice"]
    assert told[0] == told[1]


def test_a_seeded_demo_at_a_fixed_time_has_the_same_log_and_its_reports_say_so(tmp_path):
    for name in ("a", "b"):
        pbem(
            "--now", "2027-01-02T09:00Z", "demo", tmp_path / name, "--turns", 2, "--players", 2, "--seed", "x"
        )
        pbem("-C", tmp_path / name, "export", "demo", tmp_path / f"{name}.jsonl")
    assert (tmp_path / "a.jsonl").read_bytes() == (tmp_path / "b.jsonl").read_bytes()
    assert "seeds are reproducible" in (tmp_path / "a" / "report.html").read_text()


@pytest.mark.parametrize("turns", [1, 520, 10_000])
def test_a_demo_of_any_length_starts_at_a_time_that_can_be_read_back(turns):
    start = demo_start(DemoPlan(3, turns, Setup()), FRIDAY_EVENING)
    assert read_moment(start.isoformat()) == start < FRIDAY_EVENING
