from io import BytesIO

import pytest
from PIL import Image

from pbem.engine.errors import Refused
from pbem.engine.story import Picture
from pbem.games.swords.telling.layout import COLUMNS, lay_out
from pbem.testing import Rehearsal
from tests.games.swords.arena import GAME, Arena, at_the_hall


@pytest.fixture
def rested():
    arena = Arena(days=4)
    arena.hero(swd=9, arms=3, gold=500)
    arena.dice(regrowth=[4, 1, 3])
    arena.turn("REST 4", "BUY 1 arm")
    return arena


def pictures(sections):
    return [block for section in sections for block in section.blocks if isinstance(block, Picture)]


def test_the_arms_are_shown_once_with_each_days_d4(rested):
    (chart,) = rested.account("p1").story.sections[1].blocks
    assert [bar.note for bar in chart.bars] == [
        "7, +4 regrown (d4: 4)",
        "8, +1 regrown (d4: 1)",
        "9, +1 regrown (d4: 3)",
        "10, +1 added",
    ]
    assert [(bar.kept, bar.gained) for bar in chart.bars][1:] == [(7, 1), (8, 1), (9, 1)]
    assert [pair for event in rested.last for pair in GAME.track(event)][-1] == ("Brunhild", 10)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda report: report["days"][1].update(regrown=2),
        lambda report: report["days"][1].update(regrown=0, healed=1),
        lambda report: report["days"][2].update(swd_start=7, healed=1),
        lambda report: report["days"].pop(1),
        lambda report: report["days"][0].update(activity="travel"),
        lambda report: next(r for r in report["rolls"] if r["purpose"] == "regrowth").update(faces=[3]),
        lambda report: report["character"].update(swd=9),
    ],
)
def test_a_ledger_that_disagrees_with_itself_or_its_dice_is_refused(rested, tamper):
    report = rested.report("p1")
    GAME.check_report(report)
    tamper(report)
    with pytest.raises(Refused):
        GAME.check_report(report)


def test_the_busiest_turn_stays_short():
    play = Rehearsal(GAME, days=60)
    play.join("Brunhild")
    for ruling in ("arms 100", "torches 900", "tags 10 defensive"):
        play.rule(f"SET Brunhild {ruling}")
    play.send("p1", "STANCE fight", "EXPLORE 300 ROOMS", "EXPLORE")
    play.run_turn()
    paragraphs = [block.text for block in play.account("p1").story.sections[0].blocks]
    assert any(text.startswith("Much else happened") for text in paragraphs)
    assert sum(map(len, paragraphs)) < 10_000


def test_a_players_map_has_what_he_saw_and_the_referees_has_everything():
    arena = at_the_hall("2 goblins")
    (mine,) = pictures(GAME.describe(arena.account("p1").view))
    assert mine.lines == ["1 Gate: to 2", "2 Hall [2 goblins]: to 1, 3?"]
    image = Image.open(BytesIO(mine.draw()))
    assert (image.mode, image.width) == ("P", 480)
    everything = pictures(GAME.overview(arena.campaign))
    assert sum(len(picture.lines) for picture in everything) == 5
    assert all(picture.draw().startswith(b"\x89PNG") for picture in everything)


def test_no_two_rooms_share_a_cell_and_no_map_is_wider_than_a_phone():
    cells = lay_out({1: list(range(2, 60)), **{room: [] for room in range(2, 62)}})
    columns = [column for column, _ in cells.values()]
    assert len(set(cells.values())) == 61
    assert max(columns) - min(columns) < COLUMNS
