"""Honest campaigns, and the means to forge their logs."""

import io
import json

from pbem.audit.export import Header, read_export, write_export
from pbem.audit.log import verify_log
from pbem.engine.codec import GENESIS, encode, link
from pbem.engine.registry import find_game
from pbem.engine.replay import TurnVoided
from pbem.testing import Rehearsal


def lake(turns=3, seed=""):
    """Two anglers, with a question, a ruling and the referee's rolls along the way."""
    played = Rehearsal(find_game("fishing"), seed=seed)
    played.join("Brunhild")
    played.join("Åsa")
    played.send("p1", "DO look under the jetty", "SAY Good luck")
    played.rule("ANSWER 1 Weed.")
    played.rule("ROLL 2d6 BY Brunhild FOR the wind")
    played.rule("SET Åsa fish 3")
    for turn in range(1, turns + 1):
        played.send("p1", "FISH 7", f"LUCK herring {turn}")
        played.send("p2", "BAIT fly", "ROLL 3d6+1 FOR fun", "FISH 5")
        played.run_turn()
    return played


def void(played, *, reopened=False):
    campaign = played.campaign
    played.table.play(TurnVoided(campaign.turn - 1, campaign.before_last_turn, "a slip", reopened))


def chained(stored):
    """Entries for these stored bytes, with a chain that is sound whatever they say."""
    entries, head = [], GENESIS
    for seq, data in enumerate(stored, 1):
        head = link(head, data)
        entries.append((seq, head, data))
    return entries


def entries_of(played):
    return chained(map(encode, played.log))


def report_of(played, player="p1"):
    """The player's `report.json`, as mailed when the log stood as it does now."""
    return json.loads(json.dumps(played.report(player) | {"chain": entries_of(played)[-1][1]}))


def exported(entries, **header):
    out = io.BytesIO()
    fields = {"campaign": "rehearsal", "game": "fishing", "count": len(entries), "head": entries[-1][1]}
    write_export(out, Header(**fields | header), entries)
    return out.getvalue()


def verify_export(data, **options):
    header, entries = read_export(io.BytesIO(data))
    return verify_log(entries, count=header.count, head=header.head, **options)


class Forgery:
    """A log as JSON to edit. Its export has the whole chain and the header worked out again."""

    def __init__(self, played):
        self.events = [json.loads(encode(event)) for event in played.log]

    def find(self, kind, nth=0, **fields):
        """The number of an event of this type, and the event."""
        wanted = {"type": kind, **fields}
        return [
            (seq, event)
            for seq, event in enumerate(self.events, 1)
            if all(event.get(name) == value for name, value in wanted.items())
        ][nth]

    def entries(self):
        return chained(map(encode, self.events))

    def verify(self, **options):
        return verify_export(exported(self.entries()), **options)


def assert_fails(verdict, *phrases):
    assert verdict.word == "FAILED", verdict.lines()
    for phrase in phrases:
        assert phrase in verdict.failure
