import re
from pathlib import Path

import pytest

from pbem.audit.log import verify_log
from pbem.engine.errors import Refused
from tests.audit.campaigns import entries_of
from tests.club import pbem
from tests.games.tabletop.tables import sheet, table, told

PAGE = (Path(__file__).parents[3] / "docs" / "tabletop.md").read_text("utf-8")
WHOLE, MOVES, PERCENTILE, POOLS = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)


def test_the_whole_example_makes_a_character():
    played = table(WHOLE, "")
    played.script("creation", 6, 1, 5, 6, 2, 2, 2, 1, 1, 2, 3, 4)
    played.join("Kit AS wizard")
    assert sheet(played) == {
        "class": "wizard", "weapon": "1d6", "str": 17, "str_mod": 2, "dex": 6, "dex_mod": -1, "level": 1,
        "gold": 60, "hp": 5, "max_hp": 5, "ac": 9, "load": 17, "gear": ["lantern", "3 candles"], "spells": [],
    }  # fmt: skip
    played.send("p1", "SET dexterity 25")
    assert sheet(played)["ac"] == 12


@pytest.mark.parametrize(
    ("text", "order", "faces", "result"),
    [
        (MOVES, "TEST cool+1", (3, 4), "2d6+0[cool]+1 for cool test: 8"),
        (
            PERCENTILE,
            "TEST Spot Hidden",
            (25,),
            "1d100 <= 25[spot_hidden] for spot hidden test: 25 (success)",
        ),
        (
            PERCENTILE,
            "ROLL hard spot hidden",
            (13,),
            "1d100 <= 12[spot_hidden/2] for spot hidden hard: 13 (failure)",
        ),
        (POOLS, "ROLL sneak", (8, 7, 10), "3d10 hits 8 vs 1 for sneak: 2 (success)"),
        (POOLS, "TEST wits", (1, 7), "2d10 hits 8 for wits test: 0"),
    ],
)
def test_other_kinds_of_game(text, order, faces, result):
    played = table(text)
    played.script("asked-roll", *faces)
    assert told(played, order) == [f"Ann rolls {result}."]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "It is empty"),
        ("[numbrs]\na = 1", 'Did you mean "numbers"'),
        ("[[numbers]]\nname = 'a'", r"Write \[numbers\] on a line"),
        ("[numbers]\na = {strt = 1}", 'numbers "a": There is no key "strt"'),
        ("[numbers]\na = 1.5", "will not do here"),
        ("[numbers]\nd6 = 1", "Rename it"),
        ("[numbers]\na = 1\nA = 2", "given twice"),
        ("[numbers]\na = 1\n[texts]\na = ''", "a number already"),
        ("[numbers]\nmax_hp = 1\n[gauges]\nhp = 1", '"max_hp" is a name of max_hp too'),
        ("[numbers]\na = {min = 3, max = 1}", "min is above its max"),
        ("[numbers]\na = {start = 9, max = 3}", "starts outside"),
        ("[numbers]\na = '3d6 each'", '"each" is neither dice nor a field'),
        ("[numbers]\na = '6x 3d6'", "total of one roll"),
        ("[numbers]\na = {modifier = 'bonus'}", 'no table of scores called "bonus"'),
        ("[numbers]\na = 1\nown_fields = true", "belongs at the top"),
        ("[derived]\na = 'b'\nb = {sum = 'long + 1', label = 'long'}", "b depends on itself"),
        ("[derived]\na = '1d6'", "is not a sum"),
        ("[numbers]\nb = 1\n[derived]\na = '6 / b'", "divide by a plain number"),
        ("[numbers]\nlevel = 1\n[rolls]\nhit = '1d20+levle'", 'roll "hit": .*Did you mean level'),
        ("[numbers]\nsave = 1\n[rolls]\nx = '1d20 vs sav'", "neither dice nor a field"),
        ("[rolls]\nx = '1d20 < 5'", "under 15 for 15 or less"),
        ("[tables]\nt = {3 = 1, 5 = 2}", "no row for 4"),
        ("[tables]\nt = {'3-5' = 1, 5 = 2}", "two rows for 5"),
        ("[tables]\nt = {3 = 1, four = 2}", '"four" is not a score'),
        ("[texts]\nc = ['x', 'y']\n[derived]\na = 't(c)'\n[tables]\nt = {x = 1}", "no row for y"),
        ("[numbers]\ndex = {modifier = 't'}\n[derived]\nac = '10+dex'\n[tables]\nt = {3 = 1}", "dex_mod"),
        ("health = 'wounds'\n[gauges]\nwound = 3", 'Did you mean "wound"'),
    ],
)
def test_a_mistake_is_named_with_its_mend(text, complaint):
    with pytest.raises(Refused, match=complaint):
        table(text or "# nothing", "")


def test_check_knows_a_sheet_and_lists_all_its_mistakes(tmp_path):
    (file := tmp_path / "mine.toml").write_text(WHOLE)
    assert pbem("adventure", "check", file).status == pbem("adventure", "check", "bx").status == 0
    file.write_text(WHOLE.replace("dex_mod", "dx_mod").replace("also", "alsoo").replace('"6-8"', '"7-8"'))
    result = pbem("adventure", "check", file)
    assert (result.status, result.err.count("mine.toml: ")) == (1, 3)


def test_an_amendment_keeps_every_value():
    played = table("bare", "Ann WITH hp 4, str 16, luck 2")
    played.send("p1", "ADD rope")
    played.load(WHOLE)
    now = sheet(played)
    assert [now[key] for key in ("hp", "max_hp", "str_mod", "luck", "gear")] == [4, 4, 2, 2, ["rope"]]
    assert [now[key] for key in ("level", "gold", "class")] == [1, 0, "fighter"]
    with pytest.raises(Refused, match="Ann has luck as another kind"):
        played.load("[texts]\nluck = ''")
    assert verify_log(entries_of(played)).word == "verified"
