import json
import re
import shlex

import pytest

from tests.club import ANN, BOB, Club
from tests.old_names import add_old


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path) as club:
        yield club.started("swords")


def addresses(club):
    return [player["address"] for player in json.loads(club.ok("player", "list", "vale", "--json"))]


@pytest.mark.parametrize("who", [ANN, "p1", "player p1", "brun", "Brunhild:", '"Brunhild"'])
def test_remove_says_whom_it_removed(club, who):
    assert club.ok("player", "remove", "vale", who).startswith("Removed player p1 (Brunhild).\n")
    assert ANN not in addresses(club) and BOB in addresses(club)


@pytest.mark.parametrize("name", ["p1", "P1", "player p1"])
def test_a_name_that_is_also_an_id_is_refused_with_a_way_to_write_each(club, name, tmp_path):
    cy = add_old(club, name)
    (orders := tmp_path / "orders.txt").write_text("REST 1")
    for command in (
        ("player", "remove", "vale", name),
        ("player", "set", "vale", name, "--new-key"),
        ("check", "vale", name, orders),
        ("rolls", "vale", "--player", name),
    ):
        result = club.run(*command)
        assert result.status == 1 and "could mean player p1 (Brunhild) or the character" in result.err
    assert addresses(club) == [ANN, BOB, cy]
    ways = re.search(r"first, write (.*)\. For the second, write (.*)\.", " ".join(result.err.split()))
    changed = [club.ok("player", "set", "vale", *shlex.split(way), "--new-key") for way in ways.groups()]
    assert changed == ["Changed player p1 (Brunhild).\n", f"Changed player p3 ({name}).\n"]


@pytest.mark.parametrize("who", ["p1:", '"p1"'])
def test_a_colon_or_quotes_mean_the_character(club, who):
    cy = add_old(club, "p1")
    assert "Removed player p3 (p1)." in club.ok("player", "remove", "vale", who)
    assert cy not in addresses(club) and ANN in addresses(club)
