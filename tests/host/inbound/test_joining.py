import pytest

from tests.club import ANN
from tests.host.replies import answers_to, confirm, confirmation, plan, statuses
from tests.mail.letters import Envelope, part

CY = "cy@example.org"


@pytest.fixture(autouse=True)
def _open(club):
    club.ok("campaign", "set", "vale", "open", "true")


def write(club, text, **options):
    return answers_to(club, club.letter(CY, text, keyed=False, **options))


def test_a_stranger_joins_once_he_confirms_and_his_first_orders_count(club):
    [asked] = write(club, "Hello!\nCREATE Sigrun\nFISH 2", subject="Join Vale")
    assert len(club.show()["characters"]) == 2
    assert write(club, "CONFIRM AAAAAAAA") == []
    assert [mail.kind for mail in write(club, confirmation(asked).lower())] == [
        "invitation",
        "welcome",
        "receipt",
    ]
    assert plan(club, CY) == ["FISH 2"]


def test_a_code_admits_only_the_address_that_it_was_sent_to(club):
    [asked] = write(club, "JOIN vale")
    assert answers_to(club, club.letter("eve@example.org", confirmation(asked), keyed=False)) == []


def test_a_stranger_gets_one_answer_a_day_and_a_mended_name_is_answered_the_next(club):
    [refusal] = write(club, "JOIN vail")
    assert "not open" in refusal.subject
    assert (
        write(club, "JOIN veil") + write(club, "JOIN vale") + write(club, "JOIN vale") + write(club, "Hi")
        == []
    )
    club.wait(days=1)
    [asked] = answers_to(club)
    assert write(club, confirmation(asked))[0].kind == "invitation"


def test_a_players_stray_join_does_not_hide_the_orders_beside_it(club):
    assert "    FISH 2" in club.send(ANN, "FISH 2\nJoin tomorrow", keyed=False).text


def test_a_closed_campaign_admits_nobody(club):
    [asked] = write(club, "JOIN vale")
    club.ok("campaign", "set", "vale", "open", "false")
    assert write(club, confirmation(asked)) == []


def test_a_player_who_quit_can_come_back(club):
    assert "already" in club.send(ANN, "JOIN vale").text
    confirm(club, ANN, "QUIT")
    asked = club.send(ANN, "JOIN vale")
    assert club.send(ANN, confirmation(asked), answering=asked).kind == "invitation"
    club.send(ANN, "CREATE Sigrun\nFISH 2")
    assert plan(club) == ["FISH 2"]


def test_a_player_joins_a_second_campaign_from_a_reply_in_the_first(club):
    club.ok("campaign", "new", "fen", "--game", "fishing")
    club.ok("campaign", "set", "fen", "open", "true")
    asked, _receipt = answers_to(club, club.letter(ANN, "JOIN fen"))
    assert club.send(ANN, confirmation(asked), answering=asked).subject == "[fen] You are invited to play"


def test_a_join_from_an_address_that_no_header_can_carry_troubles_nobody(club):
    senders = ["zoë@example.org", "a\\b@example.org", "cy@exa*mple.org"]
    assert answers_to(club, *(Envelope(sender).round(part("JOIN vale")) for sender in senders)) == []
    assert statuses(club) == ["ignored"] * 3
