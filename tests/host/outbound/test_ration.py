"""Who gets the day's mail when there is not enough for all."""

from datetime import timedelta

import pytest

from tests.club import ANN, BOB, REFEREE, Club
from tests.host.replies import answers_to, confirmation, listed


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "host") as made:
        yield made.started("fishing", "--open")


def flood(club, count, text):
    return answers_to(club, *(club.letter(f"s{n}@example.net", text, keyed=False) for n in range(count)))


def to_strangers(mails):
    return [mail for mail in mails if mail.to.endswith("example.net")]


@pytest.mark.parametrize(("text", "answered"), [("JOIN vale", 6), ("JOIN nowhere", 3)])
def test_a_flood_of_strangers_gets_a_tenth_of_the_day_and_delays_no_report_or_receipt(club, text, answered):
    club.configure("# max_per_day = 450", "max_per_day = 60")
    club.now = club.deadline - timedelta(hours=2)
    assert len(to_strangers(flood(club, 65, text))) == answered
    assert club.send(ANN, "FISH 3").kind == "receipt"
    club.run_turn()
    assert [mail.to for mail in club.mails(kind="report")] == [ANN, BOB]


def test_with_no_limit_set_strangers_get_fifty_a_day_and_the_referee_is_told(club):
    assert len(to_strangers(flood(club, 60, "JOIN vale"))) == 50
    assert "many strangers" in club.last(REFEREE).subject
    club.tick(club.now + timedelta(hours=25))
    last = club.last("s59@example.net")
    assert club.send(last.to, confirmation(last), keyed=False).kind == "invitation"


def test_receipts_and_notices_leave_room_for_the_reports(club):
    club.configure("# max_per_day = 450", "max_per_day = 12")
    club.ok("campaign", "set", "vale", "reminder_hours", "0")
    club.now = club.deadline - timedelta(hours=2)
    answers_to(club, *(club.letter(BOB, f"TELL Brunhild {n}\nRESEND") for n in range(12)))
    club.tick(club.deadline)
    assert [mail.to for mail in club.mails(kind="report")] == [ANN, BOB]
    assert len(club.mails()) == 3 + 12


def test_what_waits_for_the_daily_limit_is_told_of_and_goes_the_next_day(club):
    club.configure("# max_per_day = 450", "max_per_day = 2")
    done = club.run_turn()
    assert (done.sent, "daily limit" in done.warnings[0]) == (2, True)
    done = club.tick(club.now + timedelta(hours=23))
    assert (done.sent, "max_per_day" in done.failures[0], club.run("doctor").status) == (0, True, 1)
    club.tick(club.now + timedelta(hours=2))
    assert (club.mails(kind="digest") != [], listed(club, "--status", "queued")) == (True, [])


def test_one_player_cannot_use_up_the_day_for_anothers_receipts_codes_and_words(club):
    club.configure("# max_per_day = 450", "max_per_day = 60")
    sent = answers_to(club, *(club.letter(BOB, f"TELL Brunhild {n}\nTELL Brunhild again") for n in range(40)))
    assert ([mail.to for mail in sent].count(ANN), len(sent)) == (6, 12)
    assert "you have had 6 TELLs mailed in a day" in " ".join(club.last(BOB).text.split())
    assert "CONFIRM" in club.send(ANN, "FISH 3", keyed=False).text
    assert club.send(ANN, "TELL Osric hush").kind == "receipt"
    assert "hush" in club.last(BOB).text
    club.wait(days=1)
    assert "on their way" in club.send(BOB, "TELL Brunhild sorry").text


def test_those_who_get_no_code_are_marked_and_counted_and_a_player_is_not_promised_one(club):
    club.configure("# max_per_day = 450", "max_to_strangers = 1")
    club.ok("campaign", "new", "fen", "--game", "fishing", "--open")
    flood(club, 12, "JOIN vale")
    notes = [line["note"] for line in listed(club, "--status", "held")]
    assert sum("No code is sent" in note for note in notes) == 2
    assert "12 requests to join" in " ".join(club.last(REFEREE).text.split())
    flood(club, 13, "JOIN fen")
    assert "No code is sent" in club.send(ANN, "JOIN fen").text
    club.run_turn()
    assert "25 requests to join" in " ".join(club.last(REFEREE, "digest").text.split())
