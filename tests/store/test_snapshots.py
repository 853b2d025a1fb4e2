import zlib

import pytest
from sqlmodel import delete, select, update

from pbem.engine.codec import encode
from pbem.host.core.sitting import look
from pbem.store.tables import Snapshot
from tests.club import ANN, Club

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


@pytest.fixture
def war(empty_club):
    return empty_club.started("swords").once(Club.run_turn)


def adventure(club):
    with look(club.host, "vale", club.now) as sitting:
        return sitting.campaign.world.adventure


def test_states_share_their_content_until_an_event_replaces_it(war):
    before = adventure(war)
    assert adventure(war) is before
    war.ok(
        "rule", "vale", "ADD FOE gloom moth: AC 6 [13], HD 1, Att 1 bite (1d3), MV 9, ML 8", "--why", "Dusk."
    )
    war.run_turn()
    assert "gloom moth" in adventure(war).foes and "gloom moth" not in before.foes
    assert war.ok("verify", "vale").splitlines()[-1].startswith("verified")


def test_damaged_content_is_passed_over_and_named_by_verify(war):
    whole = state(war)
    with war.host.database.writing() as session:
        session.exec(update(Snapshot).values(content=b"junk"))
    assert state(war) == whole
    result = war.run("verify", "vale")
    assert (result.status, "in its snapshot" in result.out.splitlines()[-1]) == (1, True)


def test_doctored_content_is_named_by_verify(war):
    with war.host.database.writing() as session:
        for row in session.exec(select(Snapshot)):
            row.content = zlib.compress(
                zlib.decompress(row.content).replace(b'"start":"Hilt"', b'"start":"Span"')
            )
    result = war.run("verify", "vale")
    assert result.status == 1 and "world.content.start" in result.out.splitlines()[-1]
