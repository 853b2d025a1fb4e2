"""Tampering with a live database. The same on exports is in tests/audit."""

import json
import zlib

import pytest
from sqlmodel import delete, select

from pbem.engine.codec import GENESIS, link
from pbem.store.schema import unprotect_log
from pbem.store.tables import LogEntry, Seed, Snapshot
from tests.club import ANN
from tests.host.replies import on_both_databases


def play(club):
    for _ in range(2):
        club.send(ANN, "FISH 7\nSAY hello")
        club.run_turn()


@pytest.fixture
def played(club):
    return club.once(play)


def tamper(club, marker, change, *, rechain):
    """Lets `change` edit the list of events at the first that holds `marker`, and returns its number."""
    with club.host.database.writing() as session:
        unprotect_log(session.connection())
        rows = [[row.hash, row.data] for row in session.exec(select(LogEntry).order_by(LogEntry.seq))]
        at = next(index for index, (_, data) in enumerate(rows) if marker in data)
        change(rows, at)
        session.exec(delete(LogEntry))
        session.exec(delete(Snapshot))
        session.expunge_all()
        head = GENESIS
        for seq, (stored, data) in enumerate(rows, 1):
            head = link(head, data) if rechain else stored
            session.add(LogEntry(campaign_id=1, seq=seq, hash=head, data=data))
    return at + 1


def edit(**changes):
    def change(rows, at):
        event = json.loads(rows[at][1])
        event |= {key: new(event[key]) for key, new in changes.items()}
        rows[at][1] = json.dumps(event, separators=(",", ":")).encode()

    return change


def swap(rows, at):
    rows[at], rows[at + 1] = rows[at + 1], rows[at]


FORGERIES = {
    "change a face": (b'"purpose":"cast"', edit(faces=lambda faces: [faces[0] % 10 + 1])),
    "drop": (b'"purpose":"cast"', lambda rows, at: rows.pop(at)),
    "insert": (b'"purpose":"cast"', lambda rows, at: rows.insert(at, list(rows[at + 1]))),
    "reorder": (b'"purpose":"cast"', swap),
    "swap a seed": (b'"input":"FISH 7"', edit(seed=lambda seed: "ab" * 32)),
    "change an outcome": (b'"PlanKept"', edit(bait=lambda bait: "fly")),
    "change a creation": (b'"AnglerArrived"', edit(skill=lambda skill: skill + 1)),
}


@pytest.mark.parametrize(
    ("forgery", "rechain"),
    [(name, True) for name in FORGERIES] + [("change a face", False), ("reorder", False)],
)
def test_verify_names_the_first_event_that_was_tampered_with(played, forgery, rechain):
    seq = tamper(played, *FORGERIES[forgery], rechain=rechain)
    result = played.run("verify", "vale")
    assert result.status == 1 and "verified" not in result.out
    assert f"event {seq} " in result.out.splitlines()[-1].lower()


@on_both_databases
def test_a_consistent_rewrite_is_caught_only_against_a_mailed_report(played):
    def reword(rows, at):
        for row in rows[at : at + 2]:
            row[1] = row[1].replace(b"hello", b"goodbye")

    tamper(played, b"SAY hello", reword, rechain=True)
    played.ok("verify", "vale")
    assert played.run("verify", "vale", "--against", played.last(ANN, "report").path).status == 1


@on_both_databases
def test_a_doctored_snapshot_is_named(played):
    with played.host.database.writing() as session:
        snapshot = session.exec(select(Snapshot).order_by(Snapshot.seq.desc())).first()
        snapshot.data = zlib.compress(zlib.decompress(snapshot.data).replace(b'"worm"', b'"fly"'))
    result = played.run("verify", "vale")
    assert (result.status, "snapshot" in result.out.splitlines()[-1]) == (1, True)


@on_both_databases
def test_a_swapped_unused_seed_is_named(played):
    with played.host.database.writing() as session:
        seed = session.exec(select(Seed)).first()
        seed.seed = "ab" * 32
    result = played.run("verify", "vale")
    assert (result.status, seed.stream in result.out.splitlines()[-1]) == (1, True)


def test_one_roll_is_explained_with_its_order_rule_and_arithmetic(played):
    rolls = json.loads(played.ok("rolls", "vale", "--format", "json", "--turn", 2, "--actor", "brunhild"))[
        "rolls"
    ]
    assert [roll["day"] for roll in rolls] == list(range(8, 15))
    explained = played.ok("rolls", "vale", "--id", rolls[0]["id"])
    for part in ("FISH 7", "at or under skill", f"d10: {rolls[0]['faces'][0]}, needs"):
        assert part in explained
    assert "Brunhild" in played.ok("stats", "vale")
