"""The next release can record what the last one did, and what it records has every kind of event."""

import json

from pbem import __version__
from pbem.engine.codec import ENGINE_EVENTS
from pbem.engine.registry import find_game, game_names
from tests.released import archive, record

RETIRED = set()
"""Events that only earlier releases logged."""


def todays_exports():
    """What this version has recorded. Whatever it has not is played now, and must verify."""
    kept = {log.name: log.export() for log in archive.exports() if log.release == __version__}
    return [kept.get(name) or record.export(name) for name in record.EXPORTS]


def test_every_event_of_the_engine_and_of_each_bundled_game_is_in_todays_logs_or_retired():
    games = [game for game in map(find_game, game_names()) if type(game).__module__.startswith("pbem.")]
    unseen = {(game.name, kind) for game in games for kind in game.events}
    unseen |= {("engine", kind) for kind in ENGINE_EVENTS}
    for export in todays_exports():
        events = [json.loads(data) for _, _, data in archive.entries_of(export)]
        owners, tags = ("engine", events[0]["game"]), {event["type"] for event in events}
        unseen -= {(owner, kind) for owner, kind in unseen if owner in owners and kind.__name__ in tags}
    assert {f"{owner}.{kind.__name__}" for owner, kind in unseen} == RETIRED
