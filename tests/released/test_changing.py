"""The recorded logs let the wording change, and hold the rules still."""

import re

import pytest

from pbem.audit.log import verify_log
from pbem.engine.characters import FATES
from pbem.engine.codec import ENGINE_EVENTS
from pbem.engine.registry import find_game, game_names
from pbem.games.refereed.phrases import PHRASES as REFEREED
from pbem.games.swords.changes import Change
from pbem.games.swords.phrases import PHRASES as SWORDS
from pbem.testing import Rehearsal
from tests.audit.campaigns import Forgery, assert_fails, chained, entries_of, report_of
from tests.released import archive


def reword_everything(monkeypatch):
    for book in (FATES, REFEREED, SWORDS):
        monkeypatch.setattr(book, "wordings", {key: f"otherwise {key}" for key in book.wordings})
    for kind in {*ENGINE_EVENTS, *(kind for name in game_names() for kind in find_game(name).events)}:
        monkeypatch.setattr(kind, "tell", lambda event: "So it went.")


@pytest.mark.parametrize("log", archive.logs(), ids=str)
def test_a_released_log_is_played_again_and_verifies_however_things_are_reworded(log, monkeypatch):
    reword_everything(monkeypatch)
    verdict = verify_log(log.entries())
    assert verdict.word == "verified"
    assert any(re.match(rf"{log.turns} turns? and .* carried out again", line) for line in verdict.checked)


def test_rewording_changes_no_verdict_on_todays_log_or_its_reports(monkeypatch):
    played = Rehearsal(find_game("swords"), "centerra", seed="words")
    for _ in range(3):
        played.join()
    while all(character.alive for character in played.campaign.characters.values()):
        played.play_demo_turn()
    reports = [report_of(played, player) for player in played.campaign.seats]
    fates = [played.sheet(player).get("fate") for player in played.campaign.seats]
    reword_everything(monkeypatch)
    assert [played.sheet(player).get("fate") for player in played.campaign.seats] != fates
    assert verify_log(entries_of(played), against=reports).word == "verified"


def test_a_sentence_in_an_old_log_cannot_be_forged():
    log = archive.Log(archive.HERE / "1.0.0/vale.jsonl.xz", "vale")
    stored = [
        data.replace(b'"where":"in camp outside', b'"where":"in triumph at') for _, _, data in log.entries()
    ]
    assert_fails(verify_log(chained(stored)), "(Rested", "in triumph at")


def test_nor_can_a_fact_in_a_new_one():
    played = Rehearsal(find_game("swords"))
    played.join("Brunhild")
    played.run_turn()
    forgery = Forgery(played)
    forgery.find("Rested")[1]["where"]["facts"]["place"] = "Valhalla"
    assert_fails(forgery.verify(), "(Rested", "Valhalla")


def a_released_log_fails(game):
    return any(not verify_log(log.entries()).ok for log in archive.logs() if log.game == game)


@pytest.mark.parametrize(
    "change", [Change.KEEPS_TO_DUNGEON, Change.STARTING_GOLD_STICKS], ids=lambda c: c.name
)
def test_a_correction_made_without_its_switch_fails_a_released_log(change, monkeypatch):
    monkeypatch.setattr(change, "version", 1)
    assert a_released_log_fails("swords")


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ("swords.delving.exploring.NEW_ROOMS_A_DAY", 4),
        ("swords.delving.stocking.RESTOCK_DAYS", 15),
        ("swords.combat.defence.AVOIDS_ON", 21),
        ("swords.combat.fight.FIGHTERS_MOVE", 13),
        ("swordhands.duel.DEED_SUCCEEDS", 4),
    ],
)
def test_so_does_any_other_slip_in_an_old_rule(rule, value, monkeypatch):
    monkeypatch.setattr(f"pbem.games.{rule}", value)
    assert a_released_log_fails(rule.partition(".")[0])


@pytest.mark.skipif(archive.HERE / "1.1.0" not in archive.RELEASES, reason="1.1.0 is not yet recorded")
@pytest.mark.parametrize(
    ("rule", "value", "name"),
    [
        ("swords.war.seasons.RALLY", 5, "saga"),
        ("swords.war.seasons.FRONTS_DRAWN", 3, "saga"),
        ("swords.war.assaults.REPULSE", 3, "saga"),
        ("swords.war.chronicle.RIVALS_WAIT", 3, "saga"),
        ("swords.war.offering.TURNS_DUE", 12, "saga"),
        ("swords.changes.Change.DEPUTIES.version", 3, "vaults"),
        ("swords.changes.Change.EVEN_SHARES.version", 3, "vaults"),
        ("swords.changes.Change.SAVES_SPARE.version", 3, "afflictions"),
        ("swords.changes.Change.KEEPS_TO_DUNGEON.version", 3, "faults"),
        ("swords.changes.Change.STARTING_GOLD_STICKS.version", 3, "faults"),
    ],
)
def test_and_a_slip_in_a_rule_of_1_1_0(rule, value, name, monkeypatch):
    (log,) = (log for log in archive.exports() if (log.release, log.name) == ("1.1.0", name))
    monkeypatch.setattr(f"pbem.games.{rule}", value)
    assert not verify_log(log.entries()).ok
