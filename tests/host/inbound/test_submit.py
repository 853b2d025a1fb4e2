"""Which orders stand, and what the receipt says of it."""

import re
from datetime import timedelta

from tests.club import ANN, BOB, REFEREE
from tests.host.replies import answers_to, confirmation, listed, on_both_databases, plan, statuses


def test_a_plan_replaces_the_last_and_its_receipt_opens_with_the_lines_dropped(club):
    club.send(ANN, "FISH 1\nFISH 2\nBAIT fly")
    receipt = club.send(ANN, "FISH 2\nFISH 4")
    opening, dropped, *_ = receipt.text.split("\n\n")
    assert ("replaces your plan" in opening, dropped) == (True, "    FISH 1")
    assert "BAIT fly" in receipt.text
    assert plan(club) == ["FISH 2", "FISH 4"]


def test_also_and_asides_add_other_mail_leaves_alone_and_cancel_drops_all(club):
    for text in ("FISH 1", "ALSO FISH 2", "ROLL 1d6\nDO wave", "BAIT fly", "Thanks!", "FISH nonsense"):
        assert "dropped" not in club.send(ANN, text).text
    assert plan(club) == ["FISH 1", "FISH 2", "ROLL 1d6", "DO wave"]
    receipt = club.send(ANN, "Cancel")
    assert receipt.text.startswith("These earlier orders are dropped")
    assert "BAIT fly" in receipt.text
    assert plan(club) == []


def test_the_mail_written_later_stands_separately_for_the_plan_and_each_standing_order(club):
    earlier = club.letter(ANN, "FISH 1\nBAIT fly")
    club.send(ANN, "FISH 2")
    [receipt] = answers_to(club, earlier)
    assert "that one stands. So these lines do not:\n\n    FISH 1\n\n" in receipt.text
    assert "    BAIT fly\n    FISH 2\n" in receipt.text


def test_an_implausible_date_gives_way_to_the_time_of_arrival(club):
    club.send(ANN, "FISH 1", written=club.now + timedelta(days=400))
    club.send(ANN, "FISH 2", written=club.now - timedelta(days=400))
    assert plan(club) == ["FISH 2"]


def test_a_mail_taken_twice_changes_nothing(club):
    raw = club.letter(ANN, "ALSO FISH 1")
    assert len(answers_to(club, raw, b"Received: by another.example.org\n" + raw)) == 1
    assert (answers_to(club, raw), plan(club)) == ([], ["FISH 1"])


@on_both_databases
def test_mail_counts_by_its_arrival_even_if_pbem_was_down_and_a_late_receipt_says_so_first(club):
    deadline = club.now = club.deadline
    club.drop(club.letter(ANN, "FISH 1"), deadline)
    club.drop(club.letter(BOB, "FISH 2"), deadline + timedelta(seconds=1))
    assert club.tick(deadline + timedelta(hours=5)).turns == [("vale", 1)]
    assert [roll["purpose"] for roll in club.last(ANN, "report").report["rolls"]].count("cast") == 1
    assert club.last(BOB).text.startswith(
        "(!) Turn 1 had closed before this mail could be taken, so it counts for turn 2."
    )
    assert plan(club, BOB) == ["FISH 2"]
    assert "had closed" not in club.send(ANN, "FISH 3", answering=club.last(ANN, "report")).text


@on_both_databases
def test_past_the_cap_orders_count_and_one_receipt_comes_before_the_deadline(club):
    club.configure("max_answers = 25", "max_answers = 2")
    for days in range(1, 6):
        club.send(ANN, f"FISH {days}")
    assert (len(club.mails(ANN, "receipt")), plan(club)) == (2, ["FISH 5"])
    for minutes in (50, 40):
        club.tick(club.deadline - timedelta(minutes=minutes))
    *_, owed = receipts = club.mails(ANN, "receipt")
    assert (len(receipts), "    FISH 5" in owed.text) == (3, True)


def test_forged_mail_cannot_use_up_a_players_receipts(club):
    club.configure("max_answers = 25", "max_answers = 2")
    assert len(answers_to(club, *(club.letter(ANN, "FISH 1", keyed=False) for _ in range(5)))) == 2
    assert club.send(ANN, "FISH 2").kind == "receipt"


def test_past_a_limit_the_refusal_names_it_and_earlier_orders_stand(club):
    club.send(ANN, "FISH 1")
    head = club.letter(ANN, "").partition(b"Content-Type")[0]
    nested = b"".join(b"Content-Type: multipart/mixed; boundary=b%d_\n\n--b%d_\n" % (n, n) for n in range(51))
    too_much = {
        "200 order lines": club.letter(ANN, "FISH 2\n" * 201),
        "35 MB": club.letter(ANN, "FISH 2") + bytes(35 << 20),
        "50": head + nested + b"\nFISH 2\n",
    }
    for limit, raw in too_much.items():
        [receipt] = answers_to(club, raw)
        assert limit in receipt.text.partition("Your earlier orders stand")[0]
    assert plan(club) == ["FISH 1"]


@on_both_databases
def test_malformed_mail_is_kept_and_marked_and_holds_up_nobody(club):
    broken = [b"", bytes(range(256)), b"Subject: \x00\xff\xed\xa0\x80\n\nFISH 1"]
    [receipt] = answers_to(club, *broken, club.letter(ANN, "FISH 2\nSAY nul\0here"))
    assert (receipt.to, plan(club)) == (ANN, ["FISH 2"])
    assert sorted(statuses(club)) == ["done", "malformed", "malformed", "malformed"]


@on_both_databases
def test_a_mail_that_trips_a_fault_is_set_aside_whole_and_can_be_tried_again(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("pbem_fishing.Bait.parse", lambda *_: 1 / 0)
        answers_to(club, club.letter(ANN, "SAY hello\nBAIT fly\nFISH 1"), club.letter(BOB, "FISH 2"))
    assert (plan(club), plan(club, BOB)) == ([], ["FISH 2"])
    [number] = re.findall(r"pbem mail retry (in-\d+)", club.last(REFEREE).text)
    club.ok("mail", "retry", number)
    assert plan(club) == ["FISH 1"]
    club.run_turn()
    assert club.last(BOB).text.count("says: hello") == 1


def test_rulings_in_a_reply_to_the_digest_need_a_reason_and_a_code(club):
    club.send(ANN, "DO ask about the bell")
    club.run_turn()
    assert "needs a reason" in club.send(REFEREE, "SET Brunhild fish 12").text
    asked = club.send(
        REFEREE, "Hi\nSET Brunhild fish 12\nSET Nobody fish 1\nWHY miscounted\nANSWER 1 It is cracked."
    )
    assert 'No character called "Nobody"' in asked.text
    assert club.character()["fish"] == 0
    club.send(REFEREE, confirmation(asked))
    assert club.character()["fish"] == 12
    told = "".join(mail.text for mail in club.mails(ANN, "notice"))
    assert "miscounted" in told
    assert "It is cracked." in told


def test_check_prints_the_receipt_and_stores_nothing(club, tmp_path):
    before = club.show(), listed(club), club.ok("verify", "vale")
    orders = tmp_path / "orders.txt"
    orders.write_text("FISH 2\r\nTELL Osric hello\r\nNEWKEY\r\nQUIT\r\n", "utf-16")
    assert "    FISH 2" in club.ok("check", "vale", ANN, orders)
    orders.write_text("FSIH lots")
    result = club.run("check", "vale", ANN, orders)
    assert (result.status, 'Did you mean "FISH lots"' in result.out) == (1, True)
    assert (club.show(), listed(club), club.ok("verify", "vale")) == before
    assert club.send(ANN, "FISH 3").kind == "receipt"
