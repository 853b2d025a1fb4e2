"""The orders that are answered at once."""

from datetime import timedelta

import pytest

from pbem.engine.registry import find_game
from pbem.host.inbound.submit import mail_book
from tests.club import ANN, BOB, REFEREE
from tests.host.replies import answers_to


def test_help_lists_every_order_and_explains_one(club):
    text = club.send(ANN, "Help?").text
    assert all(
        order.syntax in text for order in mail_book(find_game("fishing"), for_referee=False).orders.values()
    )
    assert "Example: FISH 3" in club.send(ANN, "help fish").text


def test_status_shows_the_sheet_and_the_orders(club):
    club.send(ANN, "FISH 2")
    text = club.send(ANN, "STATUS").text
    assert "bait: worm" in text
    assert "    FISH 2" in text


def test_resend_sends_the_same_report_under_a_new_message_id(club):
    club.run_turn()
    first = club.last(ANN, "report")
    club.run_turn()
    again, _receipt = answers_to(club, club.letter(ANN, "RESEND 1"))
    assert again.sent == first.sent
    assert again.headers["Message-ID"] != first.headers["Message-ID"]
    assert "turn 2" in answers_to(club, club.letter(ANN, "RESEND"))[0].subject
    assert "no such report" in club.send(ANN, "RESEND 9").text


def test_ready_runs_the_turn_early_unless_someone_says_wait(club):
    assert "waits for 1 more player" in club.send(ANN, "Ready!").text
    assert "Everyone is ready" in club.send(BOB, "READY").text
    club.send(ANN, "WAIT")
    assert not club.tick(club.now + timedelta(hours=1)).turns
    club.send(ANN, "READY")
    assert club.tick(club.now + timedelta(hours=1)).turns


def test_away_is_read_in_the_usual_forms_and_never_guessed_at(club):
    for day in ("14 March", "March 14th", "2027-03-14", "Sunday 14 Mar 2027"):
        assert "away through 14 March 2027" in club.send(ANN, f"Away until {day}").text
    for day, mend in [
        ("3/4", "either of two days"),
        ("30 February", "no such day"),
        ("2020-01-01", "coming year"),
    ]:
        assert mend in club.send(ANN, f"AWAY UNTIL {day}").text
    assert "Everyone is ready" in club.send(BOB, "READY").text


@pytest.mark.parametrize("zone", ["America/New_York", "america/new york"])
def test_timezone_moves_the_deadline_in_one_players_mail(club, zone):
    assert "Friday 8 January 2027, 13:00" in club.send(ANN, f"TIMEZONE {zone}").text
    assert "Friday 8 January 2027, 18:00" in club.send(BOB, "TIMEZONE Mars").text


def test_tell_reaches_one_reader_now_and_say_reaches_all_in_the_report(club):
    club.send(
        ANN,
        "TELL Osric: meet me at noon\nTell the referee I am lost\nSAY Good morning\nLUCK blue heron\nFISH 1",
    )
    assert "Brunhild tells you: meet me at noon" in club.last(BOB).text
    assert "Brunhild tells you: I am lost" in club.last(REFEREE).text
    assert ANN not in club.last(BOB).text
    club.run_turn()
    assert "Brunhild says: Good morning" in club.last(BOB, "report").text
    assert "LUCK blue heron" in club.last(ANN, "report").text
