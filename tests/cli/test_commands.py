import json
import subprocess
import sys

import pytest
from freezegun import freeze_time

from pbem.engine.registry import game_names
from tests.cli.demos import check_demo
from tests.club import pbem
from tests.docs.test_pages import demos_in_docs


def test_init_makes_a_folder_that_works_unedited_and_never_overwrites(tmp_path, monkeypatch):
    home = tmp_path / "a host"
    assert pbem("init", home).status == 0
    assert all(
        (home / name).exists() for name in ("config.toml", "pbem.db", "mail/inbox/new", "mail/outbox/new")
    )
    monkeypatch.setenv("PBEM_HOME", str(home))
    for command in ("doctor", "campaign new vale", "player add vale ann@example.org", "tick", "init"):
        assert pbem(*command.split()).status == 0
    assert "ann@example.org" in pbem("player", "list", "vale").out


def test_without_now_the_clock_is_read(tmp_path):
    pbem("init", tmp_path)
    pbem("-C", tmp_path, "--now", "2027-01-04T09:00Z", "campaign", "new", "vale", "--game", "fishing")
    with freeze_time("2027-01-08T17:59:59Z"):
        assert pbem("-C", tmp_path, "tick").out == ""
    with freeze_time("2027-01-08T18:00:00Z"):
        assert "Ran turn 1 of vale." in pbem("-C", tmp_path, "tick").out


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("show nowhere", 1, "There are: vale"),
        ("campaign new vale", 1, "already"),
        ("campaign new a/b", 1, "cannot name a campaign"),
        ("campaign new x --game chess", 1, "swords"),
        ("campaign new x --timezone Mars", 1, "not a time zone"),
        ("campaign new x --deadline soon", 1, "fri 18:00"),
        ("campaign new x --adventure missing.toml", 1, "starter"),
        ("campaign new x --days 0", 1, "from 1 to 60"),
        ("campaign new x --referee nobody", 1, "nobody"),
        ("campaign new x --set colour=red", 1, "No setting called"),
        ("campaign resume vale", 1, "not paused"),
        ("player add vale --from missing.csv", 1, "missing.csv: No such file"),
        ("player add vale", 2, "either EMAIL"),
        ("player remove vale zed@example.org", 1, "not a player"),
        ("rolls vale --purpose dancing", 1, "No purpose called"),
        ("rolls vale --format xml", 2, "xml"),
        ("rule vale SET", 2, "--why"),
        ("verify missing.eml", 1, "No such file"),
        ("import /", 1, "directory"),
        ("monster nonsense", 1, "AC"),
        ("odds nobody", 1, "nobody"),
        ("mail show 7", 1, "in-7"),
        ("frobnicate", 2, "No such command"),
    ],
)
def test_a_mistake_gets_a_message_and_the_promised_status(swords_club, command, status, said):
    result = swords_club.run(*command.split())
    assert (result.status, result.out) == (status, "")
    assert said in result.err and "has a fault" not in result.err
    assert len(json.loads(swords_club.ok("campaign", "list", "--json"))) == 1


def test_a_folder_that_is_no_host_and_a_bad_time_are_named(tmp_path):
    assert "pbem init" in pbem("-C", tmp_path, "tick").err
    assert pbem("--now", "Friday", "tick").status == 2


def test_help_loads_none_of_the_heavy_libraries():
    run = [sys.executable, "-X", "importtime", "-m", "pbem", "--help"]
    result = subprocess.run(run, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert "typer" in loaded and "campaign" in result.stdout
    assert not loaded & {"sqlalchemy", "alembic", "fastapi", "pydantic", "jinja2", "rich", "PIL", "bs4"}


def test_monster_gives_armour_ascending():
    foe = json.loads(
        pbem("monster", "Cave Heron (AC: 6, HD: 2, hp: 9; Att: 2, Dmg: d4/d4, M: 7)", "--json").out
    )
    assert (foe["name"], foe["armour"], foe["attack_bonus"], foe["morale"]) == ("Cave Heron", 13, 1, 7)


def test_a_generated_adventure_passes_its_check_and_can_be_played(tmp_path):
    file = tmp_path / "made.toml"
    assert pbem("adventure", "generate", file, "--seed", "7").status == 0
    assert "no mistakes" in pbem("adventure", "check", file).out
    assert "exists already" in pbem("adventure", "generate", file).err
    assert pbem("demo", tmp_path / "demo", "--adventure", file, "--turns", 2, "--players", 1).status == 0


@pytest.mark.parametrize("game", [name for name in game_names() if name not in demos_in_docs()])
def test_the_demo_plays_every_other_game_by_mail_and_it_verifies(game, tmp_path):
    result = pbem("demo", tmp_path, "--game", game, "--turns", 2, "--players", 2, "--seed", "1")
    assert check_demo(result) == tmp_path and "turn 2 of 2" in result.err
    assert "not empty" in pbem("demo", tmp_path).err
