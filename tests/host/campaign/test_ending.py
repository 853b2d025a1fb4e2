"""What players are mailed as a campaign ends."""

import json
from io import BytesIO
from unittest.mock import patch
from zipfile import ZipFile

from pbem.host.campaign import ending
from tests.club import ANN, BOB, REFEREE
from tests.host.replies import on_both_databases
from tests.reports.chronicle.reading import keepsake, words


def test_each_player_gets_a_page_that_the_mail_names(club):
    club.run_turn()
    club.ok("player", "remove", "vale", BOB)
    assert "were queued for 1 player." in club.ok("campaign", "end", "vale")
    mail = club.last(ANN)
    assert list(mail.sent.attachments) == ["chronicle.html", "referee-seeds.json"]
    assert all(name in mail.text for name in mail.sent.attachments)
    assert "1 turn and 2 characters. The campaign has ended." in words(keepsake(club, ANN))
    assert "has ended" not in club.last(BOB).subject
    assert "vale has ended" in club.run("campaign", "end", "vale").err


def test_a_chronicle_over_the_limit_is_zipped(swords_club):
    with patch.object(ending, "MAX_CHRONICLE_BYTES", 8_000):
        swords_club.ok("campaign", "end", "vale")
    mail = swords_club.last(ANN)
    page = ZipFile(BytesIO(mail.sent.attachments["chronicle.zip"])).read("chronicle.html")
    assert len(page) > 8_000 and "Your characters Brunhild" in words(page.decode())
    assert "attached, as chronicle.zip" in mail.text and "chronicle.html" not in mail.sent.attachments


def test_one_that_is_too_large_even_so_is_not_claimed(swords_club):
    with patch.object(ending, "MAX_CHRONICLE_BYTES", 100):
        told = swords_club.ok("campaign", "end", "vale")
    mail = swords_club.last(ANN)
    assert list(mail.sent.attachments) == ["referee-seeds.json"]
    assert "too large to mail" in mail.text and "chronicle is attached" not in mail.text
    assert "Only the seeds were queued for Brunhild and Osric" in told and "The chronicle and" not in told


@on_both_databases
def test_the_host_is_free_while_the_chronicle_is_written_and_what_happens_then_is_in_it(club):
    write, meanwhile = ending.press_for, ["NARRATE One more thing."]

    def interrupted(*arguments, **options):
        press = write(*arguments, **options)
        if meanwhile:
            club.ok("rule", "vale", meanwhile.pop(), "--why", "just in time")
        return press

    with patch.object(ending, "press_for", interrupted):
        club.ok("campaign", "end", "vale")
    seeds = json.loads(club.last(ANN).sent.attachments["referee-seeds.json"])
    assert "One more thing." in keepsake(club, ANN) and seeds["chain"] in keepsake(club, ANN)
    assert seeds["chain"] in club.ok("export", "vale", club.home / "vale.jsonl")


def test_referees_and_watchers_are_told(swords_club):
    swords_club.ok("player", "add", "vale", watcher := "cy@example.org", "--watcher")
    swords_club.ok("campaign", "end", "vale")
    assert "Thank you for refereeing" in swords_club.last(REFEREE).text
    assert "Thank you for watching" in swords_club.last(watcher).text
