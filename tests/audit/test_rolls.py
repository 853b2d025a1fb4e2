import csv
import hmac
import io
import json

import pytest

from pbem.audit.roll_formats import explain, write_csv, write_json, write_table
from pbem.audit.rolls import RollFilter
from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.registry import find_game
from pbem.testing import Rehearsal
from tests.audit.campaigns import lake, void
from tests.audit.indexed import indexed


def records(played, **wanted):
    index = indexed(played)
    return list(index.records(index.rolls(RollFilter(**wanted)), lambda a, b: played.log[a:b]))


def written(write, found):
    out = io.StringIO()
    write(out, iter(found))
    return out.getvalue()


def test_every_roll_is_listed_in_order_under_its_event_number():
    played = lake()
    rolls = [(seq, event) for seq, event in enumerate(played.log, 1) if isinstance(event, Rolled)]
    assert [(record.id, record.roll) for record in records(played)] == rolls


def test_filters_combine():
    played = lake()
    found = records(played, turn=2, actor="asa", purpose="CAST")
    assert [(r.turn, r.roll.actor, r.roll.day) for r in found] == [(2, "Åsa", day) for day in range(8, 13)]
    assert {record.roll.purpose for record in records(played, player="ref")} == {"shoal"}
    assert records(played, id=found[1].id) == [found[1]]


def test_the_rolls_of_a_voided_turn_stay_and_are_marked():
    played = lake(2)
    void(played)
    played.run_turn()
    played.run_turn()
    found = records(played, purpose="shoal")
    assert [(r.turn, r.voided) for r in found] == [(1, False), (2, True), (2, False), (3, False)]
    assert records(played, purpose="shoal", turn=2) == found[1:3]
    assert written(write_table, found).count("(voided)") == 1


def test_a_roll_whose_seed_is_not_in_the_log_is_refused():
    played = lake(1)
    next(event for event in played.log if isinstance(event, Rolled)).stream = "p1/99"
    with pytest.raises(Refused, match="cannot be read at event"):
        records(played)


def test_json_lists_each_used_stream_once():
    found = records(lake(), turn=2, player="p2")
    log = json.loads(written(write_json, found))
    assert [stream["input"] for stream in log["streams"]] == ["BAIT fly\nROLL 3d6+1 FOR fun\nFISH 5"]
    first = log["rolls"][0]
    assert (first["id"], first["total"]) == (found[0].id, sum(first["faces"]) + 1)
    assert (first["order"], first["against"], first["voided"]) == ("ROLL 3d6+1 FOR fun", None, False)
    assert json.loads(written(write_json, [])) == {"rolls": [], "streams": []}


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a", "\t=a", '=a",\r\n=b'])
def test_a_name_stays_text_in_csv(name):
    (record,) = records(lake(1), purpose="asked-roll")
    record.roll.actor = name
    (row,) = csv.DictReader(io.StringIO(written(write_csv, [record])))
    assert row["actor"] == "'" + " ".join(name.split())
    assert (row["sides"], row["modifiers"], row["against"]) == ("6 6 6", "stated +1", "")


def test_the_table_is_aligned_and_safe_for_a_terminal():
    first, second = records(lake(0), purpose="skill")
    first.roll.actor, second.roll.actor = "剣士", "A\x1b[2J\nB"
    _, wide, escaped = written(write_table, [first, second]).splitlines()
    assert "\x1b" not in escaped
    assert wide.index("2d4") + 2 == escaped.index("2d4")
    assert written(write_table, []) == "No roll matches.\n"


def test_nothing_is_said_to_have_changed_only_where_the_log_records_causes():
    record = records(lake(0), purpose="skill")[0]
    record.outcome, record.recorded = [], False
    assert "does not record what came of" in explain(record, [])[1].blocks[0].text
    record.recorded = True
    assert "Nothing changed" in explain(record, [])[1].blocks[0].text


def test_following_an_explanation_gives_the_faces():
    (record,) = records(lake(1), purpose="asked-roll")
    cause, outcome, derivation = explain(record, [])
    assert dict(cause.blocks[0].rows)["Roll"] == record.roll.arithmetic()
    assert outcome.blocks[0].items == record.outcome
    facts, _, grid = derivation.blocks
    facts = dict(facts.rows)
    key = hmac.digest(facts["Seed"].encode(), json.loads(facts["Input"]).encode(), "sha256")
    faces = [int.from_bytes(hmac.digest(key, row[1].encode(), "sha256")[:8]) % 6 + 1 for row in grid.rows]
    assert tuple(faces) == record.roll.faces


def test_what_came_of_a_hit_is_its_damage_and_the_wound():
    played = Rehearsal(find_game("swords"), seed="1")
    for _ in range(3):
        played.join()
    for _ in range(3):
        played.play_demo_turn()
    hits = [record for record in records(played, purpose="foe-attack") if record.roll.success]
    hit = next(hit for hit in hits if hit.related)
    ((how, seq, damage),) = hit.related
    assert (how, damage.purpose, damage.target) == ("It led to", "foe-damage", hit.roll.target)
    (record,) = records(played, id=seq)
    assert " lost " in record.outcome[0] and record.related[0][:2] == ("It followed from", hit.id)
