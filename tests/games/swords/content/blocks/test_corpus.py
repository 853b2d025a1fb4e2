"""The Basic Fantasy blocks of `../shared/bx-corpus`, against the figures in `basic-fantasy.txt`."""

import re
from pathlib import Path

import pytest

from pbem.games.swords.content.importing_foes import import_foes
from pbem.games.swords.content.statblock import describe, read_stat_block
from pbem.library import read_text_file
from tests.games.swords.content.shelf import PIT, read

CORPUS = Path(__file__).parents[6] / "shared" / "bx-corpus" / "basic-fantasy"
pytestmark = pytest.mark.skipif(not CORPUS.is_dir(), reason=f"{CORPUS} is absent")

_, *PARTS = re.split(r"\[(\w+)\]\n", Path(__file__).with_name("basic-fantasy.txt").read_text())
LABELS = {
    part: [row.split(" | ")[1:] for row in rows.splitlines()]
    for part, rows in zip(PARTS[::2], PARTS[1::2], strict=True)
}
FILES = {part: CORPUS / f"Monster-Data-{part}.txt" for part in LABELS}


def figures(foe):
    """An attack that does no damage and calls for no save is no attack in `swords`."""
    told = describe(foe)
    damage = " ".join(attack["damage"] or "-" for attack in told["attacks"]) or "-"
    dice = "1hp" if foe.hp == 1 else told["hit_dice"]
    return [str(each) for each in (foe.armour, dice, damage, foe.attack_bonus, foe.move, foe.morale)]


def test_nineteen_in_twenty_are_right_and_the_rest_are_flagged():
    foes = [
        foe for path in FILES.values() for foe in import_foes(read_text_file(path, 10**6), path.name).foes
    ]
    labels = [row for rows in LABELS.values() for row in rows]
    wrong = [foe for foe, label in zip(foes, labels, strict=True) if figures(foe) != label]
    print(f"{len(foes) - len(wrong)} of {len(foes)} are right. Wrong: {[foe.name for foe in wrong]}")
    assert 20 * len(wrong) <= len(foes)
    assert [foe.name for foe in wrong if not any("attack" in note for note in foe.assumed)] == []


@pytest.mark.parametrize("path", FILES.values(), ids=FILES)
def test_a_block_is_the_same_alone_as_in_its_file_and_in_the_toml(path):
    text = read_text_file(path, 10**6)
    imported = import_foes(text, path.name)
    alone = [read_stat_block(entry) for entry in text.split("@@") if entry.strip()]
    assert not imported.unread
    assert list(map(figures, alone)) == list(map(figures, imported.foes))
    loaded = read(PIT + imported.text).foes
    for foe in imported.foes:
        again = loaded[foe.name]
        assert (figures(again), again.attacks, again.abilities) == (figures(foe), foe.attacks, foe.abilities)
        assert (again.assumed, again.left_out) == (foe.assumed, foe.left_out)
