import pytest
from sqlmodel import delete, update

from pbem.store.schema import unprotect_log
from pbem.store.tables import LogEntry, Snapshot
from tests.club import ANN

THIRD = LogEntry.seq == 3


@pytest.mark.parametrize(
    ("harm", "error"),
    [
        (delete(LogEntry).where(THIRD), "is missing"),
        (update(LogEntry).where(THIRD).values(data=b'{"type": "Unknown"}'), "Event 3 cannot be read"),
    ],
)
def test_a_damaged_log_gives_no_state(club, harm, error):
    club.send(ANN, "FISH 9")
    with club.host.database.writing() as session:
        unprotect_log(session.connection())
        session.exec(harm)
        session.exec(delete(Snapshot))
    refusal = club.run("show", "vale")
    assert refusal.status != 0
    assert error in refusal.err and "pbem verify" in refusal.err
    assert club.run("verify", "vale").status == 1
