import hashlib

import msgspec
import pytest
from pbem_fishing import FishGained, Fishing

from pbem.engine.codec import ENGINE_EVENTS, GENESIS, Codec, codec_for, encode, link
from pbem.engine.events import Event
from pbem.engine.turns import without_voided
from tests.audit import campaigns


class FishCaught(Event):
    angler: str

    def upgraded(self):
        return FishLanded(self.angler, 1)


class FishLanded(Event):
    angler: str
    count: int

    def upgraded(self):
        return FishGained(self.angler, self.count, day=self.day, seen_by=self.seen_by)


class LaterFishing(Fishing):
    events = (*Fishing.events, FishCaught, FishLanded)


def test_an_old_event_is_upgraded_step_by_step_on_reading():
    stored = b'{"type":"FishCaught","angler":"Brunhild","day":3,"seen_by":["p1"]}'
    assert Codec(LaterFishing()).event(stored) == FishGained("Brunhild", 1, day=3, seen_by=("p1",))


def test_an_events_hash_covers_the_hash_before_it_and_its_bytes():
    assert link(GENESIS, b"{}") == hashlib.sha256(b"0" * 64 + b"{}").hexdigest()


def test_events_and_state_come_back_as_they_were_stored():
    played = campaigns.lake()
    codec = codec_for(played.game)
    assert [codec.event(encode(event)) for event in played.log] == played.log
    assert codec.state(encode(played.campaign)) == played.campaign


def test_every_event_that_the_engine_defines_can_be_read():
    def kinds(base):
        return {base}.union(*map(kinds, base.__subclasses__()))

    defined = {kind.__name__ for kind in kinds(Event) if kind.__module__.startswith("pbem.engine.")}
    assert defined - {"Event", "Act"} == {kind.__name__ for kind in ENGINE_EVENTS}


def test_an_unknown_event_is_an_error(lake):
    with pytest.raises(msgspec.DecodeError):
        codec_for(lake.game).event(b'{"type":"Whale"}')


@pytest.mark.parametrize("reopened", [False, True])
def test_replaying_from_nothing_gives_the_state_across_a_void(reopened):
    played = campaigns.lake(2)
    back_to = played.campaign.before_last_turn
    campaigns.void(played, reopened=reopened)
    voided_at = len(played.log)
    played.run_turn()
    assert played.table.state_at(len(played.log)) == played.campaign
    assert without_voided(played.log, 0) == played.log[:back_to] + played.log[voided_at - 1 :]
