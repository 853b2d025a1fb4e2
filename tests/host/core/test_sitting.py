from datetime import timedelta

import pytest
from pbem_fishing import Fishing
from sqlmodel import select, update

from pbem.engine.codec import encode
from pbem.engine.errors import Refused
from pbem.engine.seats import PlayerHeard, PlayerJoined
from pbem.engine.settings import Setting
from pbem.engine.upgrade import RulesUpgraded
from pbem.host.campaign.rulings import make_ruling
from pbem.host.core.sitting import look, look_at_log, rehearse, sit
from pbem.store.log import Log
from pbem.store.schema import unprotect_log
from pbem.store.tables import LogEntry, OutboxMail, Seed
from tests.club import ANN, BOB
from tests.host.replies import on_both_databases

EVERY = 4


def logged(club):
    with look_at_log(club.host, "vale", club.now) as stored:
        return list(stored.log.events())


def verified(club):
    return club.ok("verify", "vale").splitlines()[-1].startswith("verified")


@pytest.fixture
def new_setting(club, monkeypatch):
    monkeypatch.setattr(Fishing, "settings", {**Fishing.settings, "tide": Setting(3, "How high.")})


@pytest.fixture
def replayed(monkeypatch):
    """How many events each load of a state has replayed, with a snapshot every few."""
    counts, load = [], Log.state

    def counting(log, at=None):
        state, snapshot = load(log, at), log.snapshots.latest(at)
        counts.append(state.seq - (snapshot.seq if snapshot else 0))
        return state

    monkeypatch.setattr(Log, "state", counting)
    monkeypatch.setattr("pbem.host.core.sitting.SNAPSHOT_EVERY", EVERY)
    return counts


@pytest.mark.parametrize(("begin", "stored"), [(sit, 1), (rehearse, 0), (look, 0)])
def test_a_campaign_is_upgraded_as_it_is_opened_and_only_sitting_stores_that(
    club, new_setting, begin, stored
):
    for _ in range(2):
        with begin(club.host, "vale", club.now) as sitting:
            assert sitting.campaign.settings["tide"] == 3
    assert sum(isinstance(event, RulesUpgraded) for event in logged(club)) == stored


def test_a_reminder_reads_a_setting_that_is_newer_than_the_campaign(club, new_setting, monkeypatch):
    tides, view = [], Fishing.view

    def reading_it(game, campaign, player):
        tides.append(campaign.settings["tide"])
        return view(game, campaign, player)

    monkeypatch.setattr(Fishing, "view", reading_it)
    club.now = club.deadline - timedelta(hours=1)
    assert not club.tick().failures
    assert club.last(ANN, "reminder") and set(tides) == {3}


def test_the_lobby_stores_the_upgrade_under_which_it_answers(club, new_setting):
    assert "It is held" in club.send(ANN, "FISH 3", keyed=False).text
    assert isinstance(logged(club)[-1], RulesUpgraded) and verified(club)


def test_a_past_turn_is_shown_with_the_settings_that_came_after_it(club, monkeypatch):
    club.run_turn()
    monkeypatch.setattr(Fishing, "settings", {**Fishing.settings, "tide": Setting(3, "How high.")})
    monkeypatch.setattr(Fishing, "sheet", lambda _, campaign, who: {"tide": campaign.settings["tide"]})
    assert club.show("--turn", 1)["characters"][0]["tide"] == 3


def test_verify_export_and_import_upgrade_nothing(club, new_setting, tmp_path):
    club.ok("verify", "vale")
    exported = club.ok("export", "vale", tmp_path / "log")
    club.ok("import", tmp_path / "log", "--name", "fen")
    assert club.ok("export", "fen", tmp_path / "log") == exported
    assert not any(isinstance(event, RulesUpgraded) for event in logged(club))


@pytest.mark.parametrize("trouble", ["newer rules", "damage"])
def test_a_log_that_cannot_be_loaded_is_still_audited_and_exported(club, trouble, monkeypatch, tmp_path):
    count = len(logged(club))
    if trouble == "damage":
        with club.host.database.writing() as session:
            unprotect_log(session.connection())
            session.exec(update(LogEntry).where(LogEntry.seq == count).values(data=b'{"type":"Junk"}'))
    else:
        monkeypatch.setattr(Fishing, "rules_version", 0)
    assert club.run("show", "vale").status == 1
    assert f"Wrote {count} events" in club.ok("export", "vale", tmp_path / "log")
    audit = club.run("verify", "vale")
    assert (audit.status, audit.err) == (1, "") and audit.out


@on_both_databases
def test_a_refused_attempt_undoes_its_events_rows_seeds_and_mail_and_nothing_before_it(club):
    def rows(sitting):
        return [len(sitting.session.exec(select(table)).all()) for table in (OutboxMail, Seed, LogEntry)]

    with sit(club.host, "vale", club.now) as sitting:
        sitting.play(PlayerJoined("p3"))
        sitting.hosting.hold_hours = 1
        sitting.save()
        before = encode(sitting.campaign), rows(sitting)
        with pytest.raises(Refused), sitting.attempt():
            make_ruling(sitting, "ROLL 1d6 FOR the pike", "hunger")
            make_ruling(sitting, "SET Osric fish 9", "luck")
            sitting.hosting.hold_hours = 2
            assert rows(sitting) > before[1]
            raise Refused("No.")
        assert (encode(sitting.campaign), rows(sitting), sitting.hosting.hold_hours) == (*before, 1)
        make_ruling(sitting, "ROLL 1d6 FOR the eel", "hunger")
    club.run_turn()
    assert verified(club) and "No seed is kept" not in club.ok("verify", "vale")


def test_no_mail_replays_more_than_a_few_events_however_many_came_before_it(club, replayed, tmp_path):
    club.run_turn()
    replayed.clear()
    for days in range(1, 3 * EVERY):
        club.wait(minutes=1)
        (tmp_path / "mail").write_bytes(club.letter(BOB, f"FISH {days}"))
        club.ok("deliver", tmp_path / "mail")  # In a host of its own.
    assert len(replayed) == 3 * EVERY - 1 and max(replayed) < EVERY
    assert club.character("Osric")["orders"] == [f"FISH {days}"] and verified(club)


@on_both_databases
def test_a_redo_finds_its_snapshot_however_much_mail_has_come_since(club, replayed):
    club.send(ANN, "FISH 7")
    club.run_turn()
    for _ in range(2):
        for days in range(1, 2 * EVERY):
            club.send(BOB, f"FISH {days}")
        replayed.clear()
        club.ok("turn", "redo", "vale", "--why", "again")
        assert max(replayed) < EVERY
    with look_at_log(club.host, "vale", club.now) as stored:
        assert len(stored.log.snapshots.encoded()) == 2
    assert verified(club)


@on_both_databases
def test_a_snapshot_goes_with_the_events_that_a_rollback_or_a_restore_takes_away(club, replayed, tmp_path):
    def hear(sitting):
        for _ in range(EVERY):
            sitting.play(PlayerHeard("p1"))

    club.ok("backup", tmp_path / "saved.db")
    with pytest.raises(OSError), sit(club.host, "vale", club.now) as sitting:
        before = encode(sitting.campaign)
        hear(sitting)
        sitting.close()
        raise OSError("power cut")
    with sit(club.host, "vale", club.now) as sitting:
        assert encode(sitting.campaign) == before
        hear(sitting)
    club.ok("restore", tmp_path / "saved.db")
    with look(club.host, "vale", club.now) as sitting:
        assert encode(sitting.campaign) == before
