"""Seeded edits to a `report.json`, some of them crude and some with their arithmetic put right."""

import copy


def _fields(value):
    """The holder and key of every number, flag and text at any depth."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(each, dict | list):
            yield from _fields(each)
        elif each is not None:
            yield value, key


def _nudge(random, value):
    holder, key = random.choice(list(_fields(value)))
    old = holder[key]
    if isinstance(old, str):
        at = random.randrange(len(old) + 1)
        holder[key] = old[:at] + random.choice(["", "1", "2", "a", "!", "x"]) + old[at + 1 :]
    else:
        holder[key] = not old if isinstance(old, bool) else old + random.choice([-1, 1, 1, 5])


def _settle(roll):
    roll["total"] = sum(roll["faces"]) + sum(modifier["value"] for modifier in roll["modifiers"])
    if roll["against"] is not None:
        reached = roll["total"] <= roll["against"] if roll["under"] else roll["total"] >= roll["against"]
        roll["success"] = reached != roll["natural"]


def _renumber(report):
    for number, roll in enumerate(report["rolls"], 1):
        roll["id"] = number


def any_field_of_a_roll(random, report):
    _nudge(random, random.choice(report["rolls"]))


def any_field_with_the_sums_put_right(random, report):
    _nudge(random, roll := random.choice(report["rolls"]))
    _settle(roll)


def another_face(random, report):
    roll = random.choice(report["rolls"])
    at = random.randrange(len(roll["faces"]))
    roll["faces"][at] = random.randint(1, roll["sides"][at])
    _settle(roll)


def a_bonus(random, report):
    roll = random.choice(report["rolls"])
    roll["modifiers"].append({"why": "stated", "value": 2})
    _settle(roll)


def a_die_dropped(random, report):
    roll = random.choice(report["rolls"])
    del roll["sides"][-1], roll["faces"][-1]
    _settle(roll)


def notation_dropped(random, report):
    random.choice(report["rolls"]).pop(random.choice(["notation", "repeat"]), None)


def a_roll_dropped(random, report):
    del report["rolls"][random.randrange(len(report["rolls"]))]
    _renumber(report)


def a_roll_moved_or_repeated(random, report):
    rolls = report["rolls"]
    at = random.randrange(len(rolls))
    rolls.insert(random.randrange(len(rolls)), random.choice([rolls.pop, lambda at: dict(rolls[at])])(at))
    _renumber(report)


def any_field_of_a_stream(random, report):
    _nudge(random, random.choice(report["streams"]))


def a_stream_withheld(random, report):
    keys = random.choice([["seed"], ["input"], ["seed", "input"]])
    random.choice(report["streams"]).update(dict.fromkeys(keys))


def withheld_and_edited(random, report):
    for stream in report["streams"]:
        stream.update(seed=None, input=None)
    any_field_with_the_sums_put_right(random, report)


def a_stream_unlisted_or_listed_twice(random, report):
    stream = report["streams"].pop(random.randrange(len(report["streams"])))
    report["streams"] += random.choice([[], [stream, stream], [stream, stream | {"id": "p9/9"}]])


def the_ledger(random, report):
    _nudge(random, report.get("days") or report["rolls"])


def the_ledger_with_its_sums_put_right(random, report):
    if days := report.get("days"):
        at = random.randrange(len(days))
        days[at][random.choice(["regrown", "healed", "granted"])] += 1
        for day in days[at:]:
            day["swd_start"] += day is not days[at]
            day["swd_end"] += 1
        report["character"]["swd"] += 1


def the_sheet(random, report):
    report["character"][random.choice(["swd", "max_swd", "gold"])] = random.randint(1, 12)


EDITS = [edit for name, edit in list(globals().items()) if callable(edit) and not name.startswith("_")]


def forged(random, report):
    """A copy with one edit, and that edit's name. Many an edit cannot be told from the report alone."""
    edit, report = random.choice(EDITS), copy.deepcopy(report)
    edit(random, report)
    return report, edit.__name__
