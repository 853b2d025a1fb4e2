import pytest
from pbem_fishing import Fish, FishGained, Fishing

from pbem.audit.log import verify_log
from pbem.engine.codec import encode
from pbem.engine.errors import Refused
from pbem.engine.settings import Setting
from pbem.engine.state import Switch
from pbem.engine.upgrade import upgrade
from tests.audit import campaigns


class Change(Switch):
    GIFT = 2, "Every angler is given ten fish."
    LONG_DAYS = 3, "FISH counts in pairs of days."


def give(game, table):
    if table.campaign.gains(Change.GIFT):
        for name in table.world.anglers:
            table.emit(FishGained(name, 10))


@pytest.fixture
def release(monkeypatch):
    """Installs a later version of the example game."""

    def install(version, **changes):
        for name, value in {"rules_version": version, "oldest_rules": 1, "upgrade": give, **changes}.items():
            monkeypatch.setattr(Fishing, name, value)

    return install


def verdict(played):
    return verify_log(campaigns.entries_of(played), snapshots={len(played.log): encode(played.campaign)}).word


def test_a_campaign_that_is_up_to_date_logs_nothing(lake):
    before = len(lake.log)
    upgrade(lake.table)
    assert len(lake.log) == before


def test_a_campaign_under_newer_rules_is_refused(lake, release):
    release(0)
    with pytest.raises(Refused, match="version 1 of the fishing rules, and version 0 is installed"):
        upgrade(lake.table)


@pytest.mark.parametrize("versions", [(2, 3), (3,), (2, 2)])
def test_the_world_is_upgraded_once_however_the_versions_come(lake, release, versions):
    for version in versions:
        release(version)
        upgrade(lake.table)
    assert (lake.sheet("p1")["fish"], lake.campaign.rules, verdict(lake)) == (10, versions[-1], "verified")


def test_a_void_does_not_undo_an_upgrade(lake, release):
    lake.run_turn()
    release(2)
    upgrade(lake.table)
    campaigns.void(lake)
    lake.run_turn()
    campaigns.void(lake)
    assert (lake.sheet("p1")["fish"], lake.campaign.rules, verdict(lake)) == (10, 2, "verified")


def test_a_stored_order_takes_its_new_meaning_and_keeps_its_dice(lake, release, monkeypatch):
    def upgraded(order, campaign):
        return Fish(2 * order.days) if campaign.has(Change.LONG_DAYS) else order

    def casts():
        lake.run_turn()
        report = lake.report("p1")
        return sum(roll["purpose"] == "cast" for roll in report["rolls"]), report["streams"][0]["input"]

    monkeypatch.setattr(Fish, "upgraded", upgraded)
    lake.send("p1", "FISH 3")
    assert casts() == (3, "FISH 3")
    lake.send("p1", "FISH 3")
    release(3)
    upgrade(lake.table)
    assert (casts(), verdict(lake)) == ((6, "FISH 3"), "verified")


def test_a_game_without_oldest_rules_may_use_the_hooks_names_for_its_own(lake, release, monkeypatch):
    monkeypatch.setattr(Fish, "upgraded", False)
    lake.send("p1", "FISH 3")
    release(2, oldest_rules=0, upgrade=lambda game, table, name, rod: None)
    upgrade(lake.table)
    lake.run_turn()
    assert sum(roll["purpose"] == "cast" for roll in lake.report("p1")["rolls"]) == 3


@pytest.mark.parametrize(("before", "value"), [(None, 2), (1, 1)])
def test_a_new_setting_reaches_a_running_campaign_and_its_old_turns(lake, release, before, value):
    lake.run_turn()
    resolve, seen = Fishing.resolve, []

    def reading_it(game, table, orders):
        seen.append(table.campaign.settings["nets"])
        resolve(game, table, orders)

    release(1, settings={"nets": Setting(2, "How many nets.", before=before)}, resolve=reading_it)
    upgrade(lake.table)
    lake.rule("HOUSE nets 5")
    lake.run_turn()
    assert (verdict(lake), seen) == ("verified", [5, value, 5])
