import signal
import time
from collections import Counter
from contextlib import ExitStack

import pytest
from sqlmodel import select

from pbem.host import serve
from pbem.host.campaign.campaigns import Setup, new_campaign
from pbem.host.serve import Server
from pbem.store.tables import Hosting, OutboxMail
from tests.club import ANN, REFEREE, Club
from tests.servers.processes import wait_for
from tests.survival.processes import STALL_IN_A_TURN, racing, started, turns_run


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "host") as made:
        yield made.started("fishing")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_serve_once_the_turn_under_way_is_done_and_mailed(club, number):
    club.now = club.deadline
    with started(club, "serve", first=STALL_IN_A_TURN) as process:
        process.read_until("in a turn")
        process.signal(number)
        process.press_enter()
        status, said = process.end()
    assert status == 0 and "Stopped." in said and "Traceback" not in said
    assert len(club.mails(kind="report")) == 2


def test_serve_outlives_a_failing_tick_and_raises_the_alarm_once(club, monkeypatch, caplog):
    club.configure('# alert_command = "logger -t pbem"', 'alert_command = "cat >> alarms"')
    club.now, server = club.deadline, Server(club.host, lambda: club.now)
    with monkeypatch.context() as patch:
        patch.setattr(serve, "tick", lambda *_: 1 / 0)
        server.step()
        server.step()
    assert caplog.text.count("A tick failed") == 2
    assert (club.home / "alarms").read_text().count("pbem cannot work") == 1
    server.step()
    assert turns_run(club) == [1]


SET_THE_CLOCK_BACK = """
import datetime, freezegun, signal, threading, time
import pbem.host.serve
signal.alarm(60)
monotonic, clock = time.monotonic, freezegun.freeze_time(tick=True).start()
time.monotonic = monotonic
def set_back():
    input()
    clock.move_to(datetime.datetime.now() - datetime.timedelta(hours=3))
threading.Thread(target=set_back, daemon=True).start()
"""
"""On a line of input. A `serve` that then stalls is killed."""


def test_serve_goes_on_when_the_clock_is_set_back_and_says_so(club):
    club.configure("poll_seconds = 30", "poll_seconds = 0.05")
    with started(club, "serve", first=SET_THE_CLOCK_BACK) as process:
        process.read_until("Serving")
        wait_for(lambda: any(club.host.backups.glob("daily-*")), "the first tick")
        process.press_enter()
        process.read_until("The clock was set back")
        club.drop(club.letter(ANN, "FISH 3"))
        process.read_until("Took 1 mail")
    assert club.character()["orders"] == ["FISH 3"]


def test_serve_keeps_one_backup_a_day_and_only_the_latest(club):
    club.configure("backups = 7", "backups = 2")
    club.host.backups.mkdir()
    for name in ("mine.db", ".daily-20270101T000000Z.db.77.partial"):
        (club.host.backups / name).touch()
    for _ in range(8):
        Server(club.host, lambda: club.now).step()
        club.wait(hours=12)
    kept = sorted(path.name for path in club.host.backups.iterdir())
    assert kept == ["daily-20270106T090000Z.db", "daily-20270107T090000Z.db", "mine.db"]


def test_a_backup_dated_in_the_future_does_not_push_out_todays(club):
    club.configure("backups = 7", "backups = 1")
    for days in (400, -400):
        club.wait(days=days)
        Server(club.host, lambda: club.now).step()
    assert [path.name for path in club.host.backups.iterdir()] == ["daily-20270104T090000Z.db"]


def test_serve_does_not_play_on_in_a_deleted_database(club, caplog):
    club.now = club.deadline
    club.drop(club.letter(ANN, "FISH 3"))
    club.host.database.path.unlink()
    Server(club.host, lambda: club.now).step()
    assert "There is no pbem database" in caplog.text
    assert not club.mails(kind="report") and not club.host.database.path.exists()


def test_three_servers_share_16_campaigns_while_one_is_killed(tmp_path, postgres_url):
    with Club(tmp_path / "host", postgres_url) as club, ExitStack() as stack:
        club.configure("poll_seconds = 30", "poll_seconds = 1")
        club.configure("backups = 7", "backups = 0")
        for number in range(16):
            due = new_campaign(club.host, f"c{number}", Setup("fishing", referee=REFEREE), club.now).deadline
        club.now = due
        victim = stack.enter_context(started(club, "serve", first=STALL_IN_A_TURN))
        victim.read_until("in a turn")
        others = stack.enter_context(racing(club, "serve"))

        def count(column):
            time.sleep(0.2)  # Looking costs more than waiting.
            with club.host.database.reading() as session:
                return Counter(session.exec(select(column)))

        wait_for(lambda: count(Hosting.turn)[2] == 15, "all but the victim's campaign", 120)
        victim.signal(signal.SIGKILL)
        wait_for(lambda: count(OutboxMail.status) == {"sent": 2 * 16}, "every welcome and digest", 60)
        for process in others:
            process.signal(signal.SIGTERM)
        ran = [process.end()[1].count("Ran turn 1 of") for process in others]
        assert sum(ran) == 16 and all(ran)
        assert all(turns_run(club, f"c{number}") == [1] for number in range(16))
        assert len(club.mails(kind="digest")) == 16
