import json
import re

import pytest
from sqlmodel import select

from pbem.store.tables import Seed
from tests.club import ANN, BOB, Club, pbem
from tests.host.replies import on_both_databases


def play(club):
    club.ok("campaign", "set", "vale", "hold_hours", "5")
    for orders in ("FISH 7", f"FISH 9\nSAY I am {ANN}"):
        club.send(ANN, orders)
        club.run_turn()


@pytest.fixture
def export(club, tmp_path):
    club.once(play).ok("export", "vale", tmp_path / "vale.jsonl")
    return tmp_path / "vale.jsonl"


@pytest.fixture
def other(tmp_path, club):
    with Club(tmp_path / "other") as made:
        made.now = club.now
        yield made


@on_both_databases
def test_an_export_holds_no_address_key_or_unused_seed(club, export):
    text = export.read_text()
    with club.host.database.reading() as session:
        secrets = [*session.exec(select(Seed.seed)), re.search(r"Key: (\w+)", club.last(ANN).text)[1], "@"]
    assert len(secrets) == 8 and not [secret for secret in secrets if secret in text]


def test_an_export_is_verified_without_a_host(export, tmp_path):
    result = pbem("-C", tmp_path / "nowhere", "verify", export)
    assert (result.status, result.out.splitlines()[-1][:8]) == (0, "verified")


def test_a_name_with_markup_finds_its_character_in_an_imported_campaign(export, other):
    other.ok("import", export)
    assert "is the player of Osric." in other.ok("player", "add", "vale", BOB, "--character", "<b>Osric</b>")


@on_both_databases
def test_import_gives_the_same_state_rolls_and_head_and_then_plays_on(club, export, other, tmp_path):
    other.ok("import", export)
    assert other.ok("rolls", "vale", "--format", "json") == club.ok("rolls", "vale", "--format", "json")
    other.ok("export", "vale", tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == export.read_bytes()
    other.wait(weeks=3)
    assert not other.tick().turns
    assert "without an address for Brunhild and Osric" in other.run("campaign", "resume", "vale").err
    other.ok("player", "set", "vale", "Brunhild", "--email", ANN)
    other.ok("player", "add", "vale", BOB, "--character", "Osric")
    assert other.show() == club.show() | {"status": "paused"}
    assert not other.mails()

    other.ok("campaign", "resume", "vale")
    assert club.last(ANN, "report").report["next_commitment"] not in other.last(ANN).text
    other.send(BOB, "FISH 1")
    other.run_turn()
    assert other.last(ANN, "report").report["turn"] == 3
    verdict = other.ok("verify", "vale", "--against", club.last(ANN, "report").path)
    assert verdict.splitlines()[-1].startswith("verified")


def test_a_tampered_export_is_not_imported(export, other):
    export.write_text(export.read_text().replace('"name":"Osric"', '"name":"Oscar"', 1))
    refused = other.run("import", export)
    assert (refused.status, "fails its audit" in refused.err) == (1, True)
    assert json.loads(other.ok("campaign", "list", "--json")) == []


def test_a_name_that_is_taken_needs_another(club, export):
    assert "already" in club.run("import", export).err
    club.ok("import", export, "--name", "copy")
    assert club.show(campaign="copy")["turn"] == 3


@pytest.mark.parametrize("name", ["pbem.db", "pbem.db-wal"])
def test_an_export_never_overwrites_the_live_database(swords_club, name):
    assert "live database" in swords_club.run("export", "vale", swords_club.home / name).err
    assert swords_club.show()["turn"] == 1
