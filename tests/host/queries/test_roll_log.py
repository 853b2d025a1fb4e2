import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from pbem.audit.rolls import RollFilter
from pbem.engine.acts import RulingMade
from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.host.core.sitting import look_at_log
from pbem.host.queries.history import read_history
from pbem.host.queries.log_index import index_of, warm
from pbem.host.queries.roll_log import asked_rolls
from pbem.store.log import Log
from tests.club import ANN, BOB, Club
from tests.host.replies import on_both_databases


@pytest.fixture
def lake(tmp_path):
    with Club(tmp_path / "host") as made:
        yield made.started("fishing")


def stored(club):
    return look_at_log(club.host, "vale", club.now)


def rolls(club, *options):
    return json.loads(club.ok("rolls", "vale", "--format", "json", *options))["rolls"]


def numbered(club, turn, number, who=ANN):
    return club.run("rolls", "vale", "--player", who, "--turn", turn, "--number", number)


def arithmetic(mail, number):
    return re.search(rf"#{number} day [^:]+: (.*)", mail.text)[1]


def test_a_number_gives_the_roll_that_the_report_printed_so(club):
    club.ok("rule", "vale", "ROLL 1d1000 FOR the weather", "--why", "wind")
    club.send(ANN, "FISH 3")
    club.run_turn()
    report = club.last(ANN, "report")
    for number in range(1, len(report.report["rolls"]) + 1):
        explained = numbered(club, 1, f"#{number}").out
        assert f"Roll: {arithmetic(report, number)}" in explained
        assert f"#{number} in Brunhild's report of turn 1" in " ".join(explained.split())
    seen, own = rolls(club, "--seen-by", "Brunhild"), rolls(club, "--player", "Brunhild")
    assert [roll["purpose"] for roll in seen if roll not in own] == ["ruling"]
    assert rolls(club, "--player", ANN, "--turn", 1, "--number", 2) == [seen[1]]


def test_until_the_report_a_number_is_a_notices_and_two_are_told_apart(lake):
    lake.run_turn()
    lake.ok("rule", "vale", "ROLL 1d1000 BY Brunhild", "--why", "wind")
    assert f"Roll: {arithmetic(lake.last(ANN, 'notice'), 1)}" in numbered(lake, 2, 1).out
    lake.ok("rule", "vale", "ROLL 1d999 BY Brunhild", "--why", "rain")
    first, second = (roll["id"] for roll in rolls(lake, "--turn", 2))
    assert all(
        part in numbered(lake, 2, 1).err for part in ("More than one", f"Roll {first}", f"Roll {second}")
    )
    lake.run_turn()
    explained = numbered(lake, 2, 1).out
    assert f"== Roll {first} ==" in explained and f"Roll {second} is #1 in Brunhild's notice" in explained


def test_the_orders_of_one_mail_are_numbered_on(tmp_path):
    with Club(tmp_path) as club:
        club.started("backswords").run_turn()
        club.ok("rule", "vale", "SET Brunhild bene 2", "--why", "a gift")
        club.send(ANN, "BENE 1d1000\nBENE 1d999")
        assert f"Roll: {arithmetic(club.last(ANN, 'notice'), 2)}" in numbered(club, 2, 2).out
        assert numbered(club, 2, 1).err.count("depending on how his orders were mailed") == 1


def test_a_redone_turn_gives_the_roll_that_counts_and_points_to_the_voided_one(lake):
    lake.send(ANN, "FISH 3")
    lake.run_turn()
    voided = rolls(lake, "--purpose", "cast")[0]["id"]
    lake.ok("turn", "redo", "vale", "--why", "a slip", "--reopen")
    assert "report of turn 1 (voided)" in numbered(lake, 1, 2).out
    lake.run_turn()
    explained = numbered(lake, 1, 2).out
    assert f"Roll {voided} is #2 in Brunhild's report of turn 1 (voided)" in explained
    assert f"== Roll {voided} ==" not in explained


def test_a_removed_players_rolls_are_found_by_his_character(lake):
    lake.run_turn()
    report = lake.last(BOB, "report")
    lake.ok("player", "remove", "vale", BOB)
    lake.run_turn()
    assert f"Roll: {arithmetic(report, 1)}" in numbered(lake, 1, 1, "Osric").out
    assert "was sent no report of turn 2" in numbered(lake, 2, 1, "Osric").err
    assert [roll["actor"] for roll in rolls(lake, "--character", "osric")] == ["Osric"]


def test_a_number_that_gives_no_roll_is_refused_with_the_cause(lake):
    lake.run_turn()
    causes = {(1, 9): "which has 1 roll.", (1, 0): "no #0", (7, 1): "has not run", (1, "x"): "such as 18"}
    for (turn, number), cause in causes.items():
        result = numbered(lake, turn, number)
        assert result.status == 1 and cause in result.err
    assert lake.run("rolls", "vale", "--number", 1).status == 2


def test_asked_rolls_are_a_players_own_of_the_run_that_counts(lake):
    lake.send(ANN, "ROLL 2d6 FOR haggling\nFISH 2")
    lake.send(BOB, "ROLL 1d4")
    lake.run_turn()
    lake.ok("turn", "redo", "vale", "--why", "a slip")
    with stored(lake) as log:
        assert [(r.roll.order, r.voided) for r in asked_rolls(log, "p1", 1)] == [
            ("ROLL 2d6 FOR haggling", False)
        ]


def test_rare_events_are_found_with_their_turn_and_whether_they_count(lake):
    lake.run_turn()
    lake.ok("rule", "vale", "SET Brunhild fish 3", "--why", "a gift")
    lake.ok("turn", "redo", "vale", "--why", "a slip")
    with stored(lake) as log:
        found = index_of(log).events(RulingMade)
        assert [(each.turn, each.voided) for each in found] == [(2, True), (1, False)]
        assert all(type(next(log.log.events(each.seq - 1))) is RulingMade for each in found)


@on_both_databases
def test_only_new_events_are_read_and_an_older_transaction_keeps_its_own_index(club, monkeypatch):
    warm(club.host, club.now)
    with stored(club) as older:
        head = older.log.head()[0]
        club.ok("rule", "vale", "ROLL 1d6", "--why", "wind")
        starts, events = [], Log.events
        monkeypatch.setattr(Log, "events", lambda log, after: starts.append(after) or events(log, after))
        with stored(club) as newer:
            assert len(index_of(newer).rolls(RollFilter())) == 3
        assert len(index_of(older).rolls(RollFilter())) == 2
    assert starts == [head]


def test_threads_share_one_index(lake):
    def index(_):
        with stored(lake) as log:
            return index_of(log)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(index, range(8)))) == 1


def test_a_restore_drops_the_index(lake, tmp_path):
    lake.ok("backup", tmp_path / "before.db")
    lake.ok("rule", "vale", "ROLL 1d6", "--why", "wind")
    assert rolls(lake, "--purpose", "ruling")
    lake.host.database.close()
    lake.ok("restore", tmp_path / "before.db")
    lake.ok("campaign", "resume", "vale")
    lake.run_turn()
    with stored(lake) as log:
        every = [seq for seq, event in enumerate(log.log.events(), 1) if type(event) is Rolled]
    assert [roll["id"] for roll in rolls(lake)] == every and not rolls(lake, "--purpose", "ruling")


@pytest.mark.parametrize(
    "harm", ["UPDATE campaign SET game = 'lost'", "INSERT INTO event VALUES (1, 99, '', 7)"]
)
def test_a_campaign_that_cannot_be_read_does_not_stop_the_desk_from_starting(lake, harm):
    with lake.host.database.writing() as session:
        session.connection().exec_driver_sql(harm)
    warm(lake.host, lake.now)
    with pytest.raises(Refused, match=r"lost|damaged"), stored(lake) as log:
        read_history(log)
