import json
import zlib

import pytest
from sqlmodel import SQLModel

from tests.club import ANN, BOB, REFEREE
from tests.host.replies import on_both_databases
from tests.old_names import add_old

CY = "cy@example.org"


def everything_stored(club):
    with club.host.database.reading() as session:
        rows = [
            row
            for table in SQLModel.metadata.sorted_tables
            for row in session.connection().execute(table.select())
        ]
    return " ".join(
        str(zlib.decompress(row.packed) if hasattr(row, "packed") else "") + str(tuple(row)) for row in rows
    )


def test_an_invited_player_makes_his_character_on_the_dice_he_was_promised(club):
    club.ok("player", "add", "vale", "Cy <CY@example.org>")
    invitation = club.last(CY, "invitation")
    club.send(CY, "fish 2\ncreate Maud")
    welcome = club.last(CY, "welcome")
    assert welcome.report["streams"][0]["commitment"] in invitation.text
    assert welcome.report["streams"][0]["input"] == "CREATE Maud"
    assert "committed after" not in welcome.text
    assert club.character("Maud")["orders"] == ["FISH 2"]


def test_a_character_rolled_by_the_referee_says_so_of_its_dice(club):
    assert "committed after its input was written" in club.last(ANN, "welcome").text


@on_both_databases
def test_a_roster_is_added_whole_or_not_at_all(club, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text(f"email,character\n{CY},Maud\nnot an address,Hamo\ndi@example.org,osric\n")
    refused = club.run("player", "add", "vale", "--from", roster)
    assert (
        refused.status == 1 and "line 3" in refused.err and "line 4: The name osric is taken" in refused.err
    )
    assert not club.mails(CY) and len(club.show()["characters"]) == 2
    roster.write_text(f"email,character\n{CY},Maud\ndi@example.org,\n")
    club.ok("player", "add", "vale", "--from", roster)
    assert (club.last(CY).kind, club.last("di@example.org").kind) == ("welcome", "invitation")


def add_listed(club, text):
    (club.home / "list.csv").write_text(text)
    return club.run("player", "add", "vale", "--from", club.home / "list.csv")


@pytest.mark.parametrize(("first", "second"), [("Maud", "maud"), ("", "Maud"), ("**Maud**", "")])
def test_someone_listed_twice_alike_is_added_once(club, first, second):
    added = add_listed(club, f"email,character\n{CY},{first}\n{CY.upper()},{second}\n")
    assert f"{CY} is listed twice, on lines 2 and 3, and is added once." in added.out
    assert [mail.kind for mail in club.mails(CY)] == ["welcome"] and club.character("Maud")


def test_someone_listed_with_two_characters_is_refused_with_both_lines(club):
    refused = add_listed(club, f"email,character\n{CY},Maud\ndi@example.org,Odo\n{CY},Hamo\n")
    assert f"{CY} is listed twice, on lines 2 and 4, as Maud and as Hamo" in refused.err
    assert refused.status == 1 and len(club.show()["characters"]) == 2


def test_a_contact_with_no_address_is_reported_and_the_rest_are_invited(club):
    added = add_listed(club, f"Name,E-mail 1 - Value\nDi Lee,\nCy Young,{CY}\n")
    assert 'line 2: "Di Lee" has no address' in added.err and added.out == f"Invited {CY}.\n"


def test_a_character_with_no_address_is_refused(club):
    assert "line 3: The address is missing" in add_listed(club, f"email,character\n{CY},\n,Maud\n").err


def test_the_referee_gets_a_name_without_its_markup(club):
    assert "holds no name" in club.run("player", "add", "vale", CY, "--character", "<b></b>").err
    assert "Rolled O'Neil for" in club.ok("player", "add", "vale", CY, "--character", "<b>O&#39;Neil</b>")


def test_a_player_who_mails_markup_is_offered_the_name_without(club):
    club.ok("player", "add", "vale", CY)
    for name in ("**Maud**", "\x1b[31mMaud\x1b[0m", "[b]Maud[/b]"):
        assert "such as Maud." in " ".join(club.send(CY, f"CREATE {name}").text.split())


def test_an_old_character_keeps_his_markup(club):
    add_old(club, "<b>Maud</b>", CY)
    club.run_turn()
    assert club.character("<b>Maud</b>")["alive"] and "verified" in club.ok("verify", "vale").lower()


def test_a_player_cannot_be_added_twice(club):
    assert "already plays" in club.run("player", "add", "vale", ANN.upper()).err


@on_both_databases
def test_a_new_address_replaces_the_old_one(club):
    old = club.last(ANN)
    club.ok("player", "set", "vale", "brun", "--email", CY, "--timezone", "Asia/Tokyo")
    assert "JST" in club.send(CY, "FISH 2").text
    club.send(ANN, "FISH 5", answering=old)
    assert (club.character()["player"], club.character()["orders"]) == (CY, ["FISH 2"])
    assert "another player" in club.run("player", "set", "vale", "Osric", "--email", CY).err


@on_both_databases
def test_removing_a_player_erases_his_address_and_mail_and_leaves_the_log_valid(club):
    club.send(ANN, f"SAY write to me at {ANN}\nFISH 2\nand here is my private postscript")
    club.send(ANN, "FISH 3", keyed=False)
    club.run_turn()
    assert ANN in everything_stored(club) and "private postscript" in everything_stored(club)
    assert "What remains" in club.ok("player", "remove", "vale", ANN)
    assert ANN not in everything_stored(club) and "private postscript" not in everything_stored(club)
    assert (club.character()["player"], club.character()["alive"]) == (None, False)
    club.run_turn()
    assert len(club.mails(ANN, "report")) == 1
    assert club.ok("verify", "vale").splitlines()[-1].startswith("verified")
    if path := club.host.database.path:
        assert ANN.encode() not in b"".join(file.read_bytes() for file in path.parent.glob("pbem.db*"))


def test_the_list_shows_who_has_orders(club):
    club.send(ANN, "FISH 1")
    players = json.loads(club.ok("player", "list", "vale", "--json"))
    assert [(each["address"], each["has_orders"]) for each in players] == [(ANN, True), (BOB, False)]


def test_the_digest_has_outcomes_silent_players_questions_and_hidden_events(club):
    club.send(ANN, "DO whistle")
    club.ok("rule", "vale", "ROLL SECRET 1d6 FOR the pike", "--why", "it is hungry")
    club.run_turn()
    digest = club.last(REFEREE, "digest").text
    for part in ("Brunhild: You have 0 fish.", "No mail came from Osric.", "whistle", "for the pike"):
        assert part in digest
    assert "pike" not in club.last(ANN, "report").text


def test_a_referee_who_plays_is_spared_hidden_events_and_reports_say_that_he_plays(club):
    club.ok("player", "add", "vale", REFEREE, "--character", "Maud")
    club.ok("rule", "vale", "ROLL SECRET 1d6 FOR the pike", "--why", "it is hungry")
    club.run_turn()
    digest = club.last(REFEREE, "digest").text
    assert "pike" not in digest and "You have 0 fish" not in digest
    assert "The referee also plays" in club.last(ANN, "report").text
