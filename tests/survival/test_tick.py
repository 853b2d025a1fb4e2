from concurrent.futures import ThreadPoolExecutor

import pytest
from pbem_fishing import Fishing
from sqlmodel import select

from pbem.host.core.sitting import look
from pbem.host.outbound.alerts import Trouble, alert
from pbem.store.tables import OutboxMail
from tests.club import ANN, BOB, REFEREE
from tests.survival.processes import racing, turns_run


def queued_kinds(club):
    with club.host.database.reading() as session:
        return sorted(session.exec(select(OutboxMail.kind).where(OutboxMail.queued_at == club.now)))


def stored(club):
    with look(club.host, "vale", club.now) as sitting:
        return sitting.log.head(), sitting.seeds.unused(), sitting.hosting.deadline


def test_ticks_at_once_and_again_run_a_turn_once_and_queue_each_mail_once(club):
    club.drop(club.letter(ANN, "FISH 3"))
    club.now = club.deadline
    with racing(club, "tick") as racers:
        statuses, said = zip(*(racer.end() for racer in racers), strict=True)
    assert (statuses, "".join(said).count("Ran turn 1")) == ((0, 0), 1), said
    assert club.ok("tick") == ""
    assert turns_run(club) == [1]
    assert queued_kinds(club) == ["digest", "receipt", "report", "report"]
    assert club.last(ANN, "report").report["streams"][0]["input"] == "FISH 3"


def test_a_failed_turn_changes_nothing_stops_no_other_campaign_and_runs_when_mended(club, monkeypatch):
    club.ok("campaign", "new", "other", "--game", "fishing")
    club.send(ANN, "FISH 3")
    club.now, before, resolve = club.deadline, stored(club), Fishing.resolve

    def break_after_rolling(game, table, orders):
        resolve(game, table, orders)
        if table.campaign.name == "vale":
            raise ValueError("the lake is dry \x00\udcff")

    with monkeypatch.context() as patch:
        patch.setattr(Fishing, "resolve", break_after_rolling)
        for _ in range(3):
            result = club.run("tick")
            assert result.status == 1 and "Turn 1 of vale failed" in result.err
            club.wait(hours=1)
    assert stored(club) == before and turns_run(club, "other") == [1]
    assert [len(club.mails(to, "notice")) for to in (ANN, BOB)] == [1, 1]
    assert ["the lake is dry" in mail.text for mail in club.mails(REFEREE, "notice")] == [True]
    assert club.tick().turns == [("vale", 1)]
    assert club.last(ANN, "report").report["streams"][0]["input"] == "FISH 3"


def test_orders_that_come_while_a_campaign_is_broken_count_once_it_is_mended(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Fishing, "rules_version", 0)
        club.drop(club.letter(ANN, "FISH 3"))
        (failure,) = club.tick().failures
        assert failure.startswith("The mail for turn 1 of vale failed") and "Upgrade it" in failure
    club.run_turn()
    assert club.last(ANN, "report").report["streams"][0]["input"] == "FISH 3"


def test_newer_orders_stand_though_the_clock_has_gone_back(club):
    club.wait(days=1)
    club.send(ANN, "FISH 3")
    club.wait(hours=1)
    club.drop(club.letter(ANN, "FISH 5"))
    club.wait(hours=-12)
    club.tick()
    assert club.character()["orders"] == ["FISH 5"]


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_one_alert_raised_by_several_at_once_is_queued_once(club):
    club.wait(minutes=1)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: alert(club.host, club.now, Trouble("topic", "trouble", "Text.")), range(4)))
    assert queued_kinds(club) == ["notice"]
