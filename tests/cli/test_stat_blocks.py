import io
import json
import tomllib

import pytest

from tests.club import ANN, Club, pbem

BOOK = """\
Monsters of the Fen

Adder, Giant*
Armor Class: 15 (m)
Hit Dice: 9* (+8)
No. of Attacks: 1 bite + coil
Damage: 1d2 + poison bite, 2d6 coil
Movement: 60’ (10’)
Morale: 12

It is very long, and naïve.

@@

Mist
Armor Class: thick
Hit Dice: 2

@@

Goblin: AC 10, HD 1-1, #At 1, Dam 1d4-2, Mv 20', Ml 7
Eel, 3 Heads: AC 12, HD 3, #At 3 bites, Dam 1d4, Mv 20', Ml 7
Newt: AC 12, HD 1, #At 1, Dam 1d4, Mv 20', Ml 7
Newt: AC 12, HD 2, #At 1, Dam 1d4, Mv 20', Ml 7
"""
READABLE = BOOK.replace("thick", "11")


def imported(tmp_path, text, encoding="utf-8", *options):
    source, file = tmp_path / "book.txt", tmp_path / "foes.toml"
    source.write_bytes(text.encode(encoding))
    return pbem("adventure", "import", source, file, "--force", *options), file


def foes_in(file):
    return {foe["name"]: foe for foe in tomllib.loads(file.read_text("utf-8"))["foe"]}


def test_an_entry_that_cannot_be_read_is_named_and_the_rest_are_written(tmp_path):
    done, file = imported(tmp_path, BOOK)
    assert done.status == 1
    assert 'book.txt: line 15, "Mist": "thick" is not an armour class. Write a number' in done.err
    foes = foes_in(file)
    assert list(foes) == ["giant adder", "goblin", "eel of 3 heads", "newt of 1 HD", "newt of 2 HD"]
    assert foes["goblin"]["armour"] == 10, "the rest of the file shows that it is ascending"
    assert "goblin: assumed: " in done.out
    assert "it takes the place of the rulebook's foe" in done.out
    checked = pbem("adventure", "check", file)
    assert checked.status == 0
    for said in (done.out, checked.out):
        assert "giant adder: left out: its immunity to ordinary weapons; 2d6 coil" in said


def test_the_option_says_how_to_take_a_bare_armour_class(tmp_path):
    _, file = imported(tmp_path, "Newt: AC 7, HD 1", "utf-8", "--armour", "ascending")
    assert foes_in(file)["newt"]["armour"] == 7


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    clean = imported(tmp_path, READABLE)[1].read_text("utf-8")
    assert imported(tmp_path, READABLE.replace("\n", "\r\n"), encoding)[1].read_text("utf-8") == clean


def test_a_file_with_no_stat_block_writes_nothing(tmp_path):
    done, file = imported(tmp_path, "Dear Ann,\n\nMy armour is at the cleaner's.\n")
    assert (done.status, file.exists()) == (1, False)
    assert "holds no stat block" in done.err


def test_a_file_of_too_many_blocks_is_refused(tmp_path):
    done, file = imported(tmp_path, "Newt: AC 7, HD 1\n" * 2001)
    assert (done.status, file.exists()) == (1, False)
    assert "2,000 stat blocks. Import it in parts" in done.err


def test_imported_foes_join_a_campaign_and_their_fights_verify(tmp_path):
    text = "Adder: AC -9, HD 9, hp 400, THAC0 1, Att 6 bites (1 + 90% poison), 2 touches (paralysis), ML 12"
    _, file = imported(tmp_path, text)
    with Club(tmp_path / "club").started("swords", "--adventure", "starter") as club:
        club.ok("adventure", "add", "vale", file, "--why", "snakes")
        assert "poison" in club.ok("odds", "adder", "--campaign", "vale")
        club.ok("rule", "vale", "MOVE Brunhild TO Gloveworks", "--why", "a test")
        club.ok("rule", "vale", "PLACE 3 adders IN Gloveworks 1", "--why", "a test")
        club.send(ANN, "STANCE fight\nENTER 1\nATTACK adder")
        club.run_turn()
        assert "an adder's venom" in " ".join(club.last(ANN, "report").text.split())
        assert "verified" in club.ok("verify", "vale")


def test_monster_reads_several_lines_from_standard_input_and_gives_each_column(monkeypatch):
    text = "Eel\n\tReed\tGreat\nArmor Class:\t7\t5\nHit Dice:\t1\t4\nAttacks:\t1 bite\nDamage:\tpoison\t2d6\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    foe = json.loads(pbem("monster", "-", "--json").out)
    assert foe["attacks"] == [{"name": "bite", "damage": None, "effect": "poison"}]
    assert [(other["name"], other["armour"]) for other in foe["others"]] == [("Eel, Great", 14)]


def test_monster_lists_what_is_left_out():
    said = pbem("monster", "Bear: AC 6, HD 4, Att 2 claws (1d3 + disease) + hug, XP 75").out
    assert "attacks: claw 1d3 + disease (2)\n" in said
    assert "left out: hug\nignored: XP 75" in said
