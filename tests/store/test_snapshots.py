import zlib

from sqlmodel import delete, update

from pbem.engine.codec import encode
from pbem.host.core.sitting import look
from pbem.store.tables import Snapshot
from tests.club import ANN

HARMS = [
    update(Snapshot).values(data=b"junk"),
    update(Snapshot).values(data=zlib.compress(b'{"world": 7}')),
    update(Snapshot).values(data=b""),
    update(Snapshot).values(version="0.0"),
    delete(Snapshot),
]


def state(club):
    with look(club.host, "vale", club.now) as sitting:
        return encode(sitting.campaign)


def test_replay_from_nothing_equals_the_snapshot_so_harming_it_changes_nothing(club):
    for harm in HARMS:
        club.send(ANN, "FISH 9")
        club.run_turn()
        from_snapshot = state(club)
        with club.host.database.writing() as session:
            assert session.exec(harm).rowcount
        assert state(club) == from_snapshot
    club.ok("verify", "vale")
