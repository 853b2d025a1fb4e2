"""`blind.tsv` has lines that a model wrote and labelled without sight of the reader: game, words, meaning."""

import re
from collections import Counter
from datetime import date
from pathlib import Path

from pbem.host.core.days import read_day

ROOMS = {"Vestibule": "1", "Chart Room": "2", "Lens Gallery": "3", "Orrery Hall": "4"}


def gist(player, order):
    """An order in canonical form, without its free text."""
    verb = order.split()[0]
    if verb in ("SAY", "DO", "TELL"):
        return " ".join(re.findall(r"\w+", order.lower())[: 1 + (verb == "TELL")])
    parsed = player.book.parse(re.sub(r" FOR [a-z].*| \.\.\.", "", order), player.view)
    if verb == "AWAY":
        return str(read_day(parsed.until.lower(), date(2027, 1, 4)))
    return re.sub("|".join(ROOMS), lambda name: ROOMS[name[0]], parsed.text())


def outcome(player, typed, meaning):
    given = [gist(player, each) for each in player.orders(typed) if not player.book.kind_of(each).informs]
    if meaning == "none":
        return "talk taken for an order" if given else "talk left alone"
    meant = [[gist(player, each) for each in way.split("; ")] for way in meaning.split(" / ")]
    if given in meant or not given:
        return "right" if given else "asked or unread"
    return "in part" if any(set(given) < set(way) for way in meant) else "wrong"


def test_the_score_does_not_fall(wren, duellist):
    rows = (
        line.split("\t") for line in Path(__file__).with_name("blind.tsv").read_text("utf-8").splitlines()
    )
    score = Counter(outcome(wren if game == "swords" else duellist, *row) for game, *row in rows)
    print(dict(score))
    assert score.total() == 150
    assert score["wrong"] <= 1  # "For the ref: ..." is labelled DO, and is taken as TELL referee.
    assert score["right"] >= 88
    assert score["talk left alone"] >= 49  # "I'm not ready yet" is taken as WAIT.
