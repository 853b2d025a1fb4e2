from tests.club import ANN, BOB
from tests.host.replies import on_both_databases

CY = "cy@example.org"


@on_both_databases
def test_a_newcomer_takes_the_character_and_the_old_player_loses_it(club):
    old_mail = club.send(ANN, "FISH 3")
    assert f"{CY} has taken the place of {ANN}, as Brunhild" in club.ok("player", "replace", "vale", ANN, CY)
    farewell, welcome = club.last(ANN), club.last(CY)
    key = welcome.headers["Reply-To"].partition("@")[0].partition("+")[2]
    assert "Another player has taken your place" in farewell.subject and key.encode() not in farewell.raw
    assert "You are invited to play Brunhild" in welcome.subject

    club.send(ANN, "FISH 1", answering=old_mail)
    assert club.character()["orders"] == ["FISH 3"]
    club.send(CY, "FISH 2")
    assert club.character()["orders"] == ["FISH 2"]


def test_a_newcomer_is_sent_the_sheet_and_can_answer_by_number(swords_club):
    swords_club.ok("player", "replace", "vale", "Brunhild", CY)
    assert f"Gold: {swords_club.character()['gold']}" in swords_club.last(CY).text
    assert "CHOOSE" in swords_club.send(CY, "1").text


def test_a_seat_is_not_given_to_someone_who_has_one(swords_club):
    for address, told in (BOB, "belongs to another player"), (ANN, "already an address of this player's"):
        assert told in swords_club.run("player", "replace", "vale", "Brunhild", address).err
