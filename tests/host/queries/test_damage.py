"""Whatever plain SQL can do to a row, `verify` names the row and does not crash."""

import zlib

import pytest

from pbem.host.core.sitting import look_at_log
from pbem.host.queries.auditing import verify_campaign
from pbem.store.schema import unprotect_log
from tests.host.replies import on_both_databases
from tests.web.desks import VALE, Referee, words

EVENT, SNAPSHOT = "UPDATE event SET {} WHERE seq = 5", "UPDATE snapshot SET {}"
NOT_UTF_8 = "CAST(x'ff00fe' AS TEXT)"
ANYWHERE = [
    (EVENT.format("data = substr(data, 1, 20)"), "Event 5 "),
    (EVENT.format("hash = ''"), "Event 5 "),
    (EVENT.format("seq = -5"), "event -5 "),
    ("DELETE FROM event WHERE seq = 5", "Event 5 "),
    ("DELETE FROM event", "no events"),
    ("DELETE FROM seed", "dice that were promised cannot be rolled"),
    (SNAPSHOT.format("data = substr(data, 1, 20)"), "in its snapshot"),
    (SNAPSHOT.format("content = substr(content, 1, 20)"), "in its snapshot"),
    (SNAPSHOT.format("content = data"), "in its snapshot"),
    (SNAPSHOT.format("seq = seq + 100000"), "snapshot of event 1000"),
    (SNAPSHOT.format("seq = -seq"), "has a snapshot"),
]
ONLY = {
    "sqlite": [
        (
            EVENT.format("data = CAST(data AS TEXT)"),
            "Event 5 was changed in the database: its data is stored as text",
        ),
        *((EVENT.format(f"data = {value}"), "Event 5 ") for value in ("7", "1.5", NOT_UTF_8)),
        *((EVENT.format(f"hash = {value}"), "Event 5 ") for value in ("7", "CAST(hash AS BLOB)", NOT_UTF_8)),
        *((EVENT.format(f"seq = {value}"), "Event 5 ") for value in ("'five'", "4.5", NOT_UTF_8)),
        *(
            (SNAPSHOT.format(f"{column} = {value}"), "in its snapshot")
            for column in ("data", "content")
            for value in ("7", "'{}'", "x''", NOT_UTF_8)
        ),
        (SNAPSHOT.format("seq = 'x' || seq"), "The snapshot of event 'x"),
        *(
            (f"UPDATE seed SET seed = {value}", "the seed kept")
            for value in ("CAST(seed AS BLOB)", NOT_UTF_8)
        ),
    ],
    "postgresql": [
        (
            "ALTER TABLE event ALTER data TYPE text",
            "Event 1 was changed in the database: its data is stored as text",
        ),
        ("ALTER TABLE event ALTER hash TYPE integer USING 7", "Event 1 "),
        (f"ALTER TABLE event ALTER data DROP NOT NULL; {EVENT.format('data = NULL')}", "Event 5 "),
        (f"ALTER TABLE event ALTER hash DROP NOT NULL; {EVENT.format('hash = NULL')}", "Event 5 "),
        ("ALTER TABLE snapshot ALTER data TYPE text", "in its snapshot"),
        (f"ALTER TABLE snapshot ALTER content DROP NOT NULL; {SNAPSHOT.format('content = NULL')}", "as NULL"),
    ],
}


def failure_after(club, harm):
    with look_at_log(club.host, "vale", club.now) as stored, stored.session.begin_nested() as savepoint:
        unprotect_log(connection := stored.session.connection())
        harm(connection)
        failure = verify_campaign(stored, progress=lambda done, count: None).failure
        savepoint.rollback()
    return failure


@on_both_databases
def test_each_kind_of_damage_fails_by_name(empty_club):
    club = empty_club.started("swords", "--adventure", "starter")
    with club.host.database.reading() as session:
        harms = ANYWHERE + ONLY[session.connection().dialect.name]
    for sql, named in harms:
        assert named in failure_after(club, lambda connection, sql=sql: connection.exec_driver_sql(sql)), sql
    club.ok("verify", "vale")


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        (b'"gold":', b'"gold":999', "goods.gold is 999"),
        (b'"gold":', b'"gold":"x","was":', "cannot be read"),
        (b"Brunhild", b"Brun\xffhild", "cannot be read"),
    ],
)
def test_an_edited_snapshot_is_named(swords_club, old, new, named):
    swords_club.run_turn()
    with swords_club.host.database.writing() as session:
        run = session.connection().exec_driver_sql
        seq, data = run("SELECT seq, data FROM snapshot ORDER BY seq DESC").first()
        edited = zlib.compress(zlib.decompress(data).replace(old, new))
        run("UPDATE snapshot SET data = ? WHERE seq = ?", (edited, seq))
    last = swords_club.run("verify", "vale").out.splitlines()[-1]
    assert last.startswith(f"FAILED: Event {seq} ") and named in last and "snapshot" in last


def test_play_passes_over_such_a_snapshot(swords_club):
    for change in ("data = 7", f"content = {NOT_UTF_8}", "seq = 'x' || seq"):
        with swords_club.host.database.writing() as session:
            session.connection().exec_driver_sql(SNAPSHOT.format(change))
        swords_club.run_turn()


@pytest.mark.parametrize("change", ["data = 7", f"data = {NOT_UTF_8}", "hash = CAST(hash AS BLOB)"])
def test_the_desk_and_the_terminal_say_so_though_the_campaign_cannot_be_loaded(swords_club, change):
    with swords_club.host.database.writing() as session:
        unprotect_log(session.connection())
        session.connection().exec_driver_sql(f"UPDATE event SET {change} WHERE seq > 4")
    page = words(Referee(swords_club).sign_in().submit(f"{VALE}/verify"))
    assert "FAILED: Event 5 " in page and "FAILED: Event 5 " in swords_club.run("verify", "vale").out
    refusal = swords_club.run("show", "vale")
    assert refusal.status == 1 and "damaged" in refusal.err
