import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from pbem.engine import dice
from pbem.engine.dice import Dice, Modifier, commitment_of, derive_faces, dice_text, is_seed, stream_key
from pbem.engine.errors import Refused

SEED = "0123456789abcdef" * 4
COMMITMENT = "a8ae6e6ee929abea3afcfc5258c8ccd6f85273e0d4626d26c7279f3250f77c8e"
VECTORS = [
    ("", "swd", 0, (6, 6, 6), (1, 2, 1)),
    ("REST 3", "regrowth", 0, (4,), (2,)),
    ("REST 3", "regrowth", 1, (4,), (1,)),
    ("REST 3", "regrowth", 2, (4,), (1,)),
    ("REST 3\nBUY 1 arm", "attack", 0, (12,), (8,)),
    ("DO grüßen", "damage", 5, (6, 6, 8, 6), (2, 2, 4, 3)),
    ("", "test", 0, (100,), (33,)),
]
PAGE = Path(__file__).parents[2] / "docs" / "dice.md"


def test_a_commitment_is_the_hash_of_the_seeds_text():
    assert commitment_of(SEED) == COMMITMENT


@pytest.mark.parametrize(("text", "purpose", "n", "sides", "faces"), VECTORS)
def test_the_dice_match_the_published_vectors(text, purpose, n, sides, faces):
    assert derive_faces(stream_key(SEED, text), purpose, n, sides) == faces


def test_the_code_in_the_docs_gives_the_vectors_that_the_docs_list():
    page, names = PAGE.read_text(encoding="utf-8"), {}
    exec(re.search("```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert COMMITMENT in page
    for text, purpose, n, sides, faces in VECTORS:
        assert tuple(names["roll"](SEED, text, purpose, n, sides)) == faces
        assert f"| `{purpose}` | {n} | {', '.join(map(str, sides))} | {', '.join(map(str, faces))} |" in page


def test_a_value_that_would_favour_low_faces_is_drawn_again(monkeypatch):
    drawn = {b"test:0:0:6:0": (2**64 - 4).to_bytes(8), b"test:0:0:6:1": (2**64 - 5).to_bytes(8)}
    asked = []
    mac = SimpleNamespace(copy=lambda: mac, update=asked.append, digest=lambda: drawn[asked[-1]])
    monkeypatch.setattr(dice, "_keyed", lambda key: mac)
    assert derive_faces(b"", "test", 0, [6]) == (6,)


def test_a_seed_is_exactly_64_lower_case_hex_digits():
    assert is_seed(SEED)
    assert not any(map(is_seed, [SEED.upper(), SEED[1:], SEED + "\n", SEED + "0"]))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2d6+1", "2d6+1"),
        ("D20", "1d20"),
        (" 3 d 8 - 2 ", "3d8-2"),
        ("1d6−1", "1d6-1"),
        ("1d6–1", "1d6-1"),
        ("d%", "1d100"),
        ("2d6+0", "2d6"),
    ],
)
def test_dice_are_read_as_people_write_them(typed, meant):
    assert str(Dice.parse(typed)) == meant
    assert Dice.parse(meant) == Dice.parse(typed)


@pytest.mark.parametrize(
    "typed",
    ["", "6", "2d", "0d6", "1d1", "1001d6", "1d1000001", "٢d6", "9" * 5000 + "d6", "2d6+1 2", "1d6 1"],
)
def test_other_dice_are_refused(typed):
    with pytest.raises(Refused):
        Dice.parse(typed)


def test_dice_are_named_in_the_order_rolled():
    assert dice_text([6, 6, 8, 6]) == "2d6+d8+d6"


@pytest.mark.parametrize(
    ("face", "options", "arithmetic"),
    [
        (9, {}, "d12: 9 + 4 swords = 13, needs 13 or more: yes"),
        (8, {}, "d12: 8 + 4 swords = 12, needs 13 or more: no"),
        (8, {"under": True}, "d12: 8 + 4 swords = 12, needs 13 or less: yes"),
        (12, {"fails_on": 12}, "d12: 12 + 4 swords = 16, needs 13 or more: no (natural 12)"),
        (1, {"passes_on": 1}, "d12: 1 + 4 swords = 5, needs 13 or more: yes (natural 1)"),
    ],
)
def test_a_roll_shows_its_arithmetic(lake, face, options, arithmetic):
    lake.script("cast", face)
    swords = [Modifier("swords", 4)]
    roll = lake.table.roll("p1", "cast", [12], actor="Brunhild", modifiers=swords, against=13, **options)
    assert roll.arithmetic() == arithmetic


@pytest.mark.parametrize(("purpose", "count"), [("whim", 1), ("cast", 0), ("cast", dice.MAX_DICE + 1)])
def test_a_roll_outside_the_games_purposes_or_the_limit_spends_no_stream(lake, purpose, count):
    before = len(lake.log)
    with pytest.raises(ValueError):
        lake.table.roll("p1", purpose, [6] * count, actor="Brunhild")
    assert len(lake.log) == before
