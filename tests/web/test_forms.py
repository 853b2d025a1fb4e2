import re
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

import tomlkit

from pbem.host.campaign.campaigns import announce
from pbem.host.campaign.turns import resolve
from pbem.host.core.sitting import sit
from pbem.library import read_library
from tests.club import ANN, BOB, REFEREE, Club
from tests.web.desks import VALE, Referee, words


def test_a_ruling_is_made_mailed_and_listed(swords_club, referee):
    page = referee.submit(f"{VALE}/rule", ruling="SET Brunhild gold 900", why="a lost purse")
    assert swords_club.character()["gold"] == 900
    assert "a lost purse" in swords_club.last(ANN).text
    assert "answers and rulings Ruling 1 SET Brunhild gold 900 (reason: a lost purse)" in words(page)


def test_a_second_click_repeats_nothing_but_a_fresh_form_does(swords_club, referee):
    gold = swords_club.character()["gold"]
    for once in ("first", "first", "second"):
        referee.submit(f"{VALE}/rule", ruling="ADJUST Brunhild gold +10", why="a tip", once=once)
    assert swords_club.character()["gold"] == gold + 20
    assert referee.read(VALE).count("(reason: a tip)") == 2


def test_a_refused_ruling_says_why_and_keeps_what_was_typed(referee):
    page = referee.submit(f"{VALE}/rule", ruling="SET Nobody gold 9", why="my long reason")
    assert page.status_code == 400 and "Nothing was done" in words(page) and "Nobody" in words(page)
    assert 'value="SET Nobody gold 9"' in page.text and 'value="my long reason"' in page.text


def test_an_answer_keeps_its_paragraphs_in_every_mail(swords_club, referee):
    swords_club.send(ANN, "DO knock")
    referee.submit(f"{VALE}/answer", question=1, answer="Door #2 opens.\r\n\r\nNobody is there; run.")
    swords_club.run_turn()
    for mail in swords_club.last(ANN, "notice"), swords_club.last(ANN, "report"):
        assert re.search(r"opens\.\n\n *Nobody is there; run\.", mail.text) and "¶" not in mail.sent.html


def test_an_answer_is_not_lost_when_its_question_was_withdrawn(swords_club, referee):
    swords_club.send(ANN, "DO knock")
    swords_club.send(ANN, "CANCEL")
    page = referee.submit(f"{VALE}/answer", question=1, answer="A long and lovely answer.")
    assert page.status_code == 400 and "Your answer was: A long and lovely answer." in words(page)


def test_the_clock_can_be_extended_paused_and_resumed(swords_club, referee):
    deadline = swords_club.deadline
    assert referee.submit(f"{VALE}/extend", days="soon").status_code == 400
    assert referee.submit(f"{VALE}/extend", days="999999999").status_code == 400
    referee.submit(f"{VALE}/extend", days=2)
    assert swords_club.deadline == deadline + timedelta(days=2)
    for action, status in ("pause", "paused"), ("resume", "running"):
        referee.submit(f"{VALE}/{action}")
        assert swords_club.show()["status"] == status


def test_a_turn_runs_only_when_confirmed_and_only_once(swords_club, referee):
    assert referee.submit(f"{VALE}/run", turn=1).status_code == 400
    assert "Ran turn 1." in words(referee.submit(f"{VALE}/run", turn=1, sure="on"))
    assert "has run already" in words(referee.submit(f"{VALE}/run", turn=1, sure="on"))
    assert len(swords_club.mails(ANN, "report")) == 1


def test_an_announcement_reaches_every_player(swords_club, referee):
    referee.submit(f"{VALE}/announce", announcement="No turn at Easter.")
    assert all("No turn at Easter." in swords_club.last(player).text for player in (ANN, BOB))


def test_stuck_mail_is_pointed_out_and_can_be_retried(swords_club, referee):
    announce(swords_club.host, "vale", "Still in the queue.", swords_club.now)
    assert "2 queued" in referee.read("/")
    assert "sent 2" in words(referee.submit("/mail/retry"))
    assert "Still in the queue." in swords_club.last(ANN).text
    assert "queued" not in referee.read("/")


def test_a_turn_whose_reports_were_refused_is_not_shown_as_a_success(swords_club, scripted_smtp):
    swords_club.configure("[serve]", f"{tomlkit.dumps({'mail': {'smtp': scripted_smtp.settings()}})}[serve]")
    referee = Referee(swords_club).sign_in()
    scripted_smtp.always["MAIL"] = "451 4.7.0 Try later"
    page = referee.submit(f"{VALE}/run", turn=1, sure="on")
    assert "3 of its 3 mails have not gone" in words(page) and "Try later" in words(page)
    assert 'class="notice good"' not in page.text
    scripted_smtp.always.clear()
    referee.submit("/mail/retry")
    assert "Ran turn 1. 3 mails went to the mail server." in words(referee.get(page.url))


def test_a_form_is_refused_if_the_turn_runs_while_it_waits_for_the_lock(swords_club, referee):
    with ThreadPoolExecutor() as pool:
        with sit(swords_club.host, "vale", swords_club.now) as sitting:
            resolve(sitting, swords_club.now)
            following, page = (
                sitting.hosting.deadline,
                pool.submit(referee.submit, f"{VALE}/extend", days=1, turn=1),
            )
            assert not wait([page], 0.3).done
        assert "turn 1, which has run already" in words(page.result())
    assert swords_club.deadline == following


def test_the_turn_page_flags_held_mail_and_shows_rolls_beside_their_question(tmp_path):
    with Club(tmp_path) as club:
        referee = Referee(club.started("backswords")).sign_in()
        club.send(ANN, "DO leap the ditch\nROLL 3d6")
        club.send(BOB, "DO sing", keyed=False)
        assert "Mail in-2" in referee.read(VALE)
        club.run_turn()
        assert re.search(r"leap the ditch Rolled in that turn: ROLL 3d6 3d6: \d", referee.read(VALE))


def test_settings_change_together_or_not_at_all(swords_club, referee):
    wanted = {"set-deadline": "sun 9am", "set-timezone": "Oslo", "set-days": "0", "why": "winter"}
    before = swords_club.ok("campaign", "set", "vale")
    assert "days is a whole number" in words(referee.submit(f"{VALE}/settings/save", **wanted))
    assert swords_club.ok("campaign", "set", "vale") == before
    page = words(referee.submit(f"{VALE}/settings/save", **wanted | {"set-days": "5"}))
    assert "days is now 5. Orders for turn 1 close on Sunday 10 January 2027, 09:00 CET" in page
    assert sum("Sunday 10" in mail.text and "eadline" in mail.subject for mail in swords_club.mails(ANN)) == 1


def test_a_campaign_starts_from_an_adventure_file_or_says_what_is_wrong_with_it(swords_club, referee):
    fields = {"name": "moor", "game": "swords/", "deadline": "fri 18:00", "timezone": "UTC"}
    assert "Give your own address" in words(referee.submit("/new", **fields))
    fields["referee"] = REFEREE
    assert "mine.toml" in words(referee.submit("/new", files={"own": ("mine.toml", b"title = ")}, **fields))
    assert "Choose a game" in words(referee.submit("/new", **fields | {"game": "swords/../config.toml"}))
    own = {"own": ("mine.toml", read_library("pbem.games.swords.library")["starter"].encode("utf-16"))}
    assert "Turn 1 of moor is open" in words(referee.submit("/new", files=own, **fields))
    assert "seasons" not in swords_club.show(campaign="moor")


def test_a_pasted_list_with_a_mistake_adds_nobody_and_is_kept(swords_club, referee):
    page = referee.submit(f"{VALE}/players/add", roster="cy@example.org\r\ndi at example.org")
    assert "line 2" in words(page) and "cy@example.org\r\ndi at example.org</textarea>" in page.text
    referee.submit(
        f"{VALE}/players/add", roster="email\tcharacter\r\ncy@example.org\tCedric\r\ndi@example.org"
    )
    referee.submit(f"{VALE}/players/invite", player="p4", was="di@example.org")
    assert swords_club.character("Cedric")["player"] == "cy@example.org"
    assert len(swords_club.mails("di@example.org", "invitation")) == 2


def test_an_address_is_changed_a_player_removed_and_the_campaign_ended(swords_club, referee, tmp_path):
    referee.submit(f"{VALE}/players/address", player="p1", was=ANN, email="ann@example.net")
    assert referee.submit(f"{VALE}/players/remove", player="p2", was=BOB).status_code == 400
    referee.submit(f"{VALE}/players/remove", player="p2", was=BOB, sure="on")
    assert [each["player"] for each in swords_club.show()["characters"]] == ["ann@example.net", None]
    assert referee.submit(f"{VALE}/settings/end", sure="on", turn=2).status_code == 400
    referee.submit(f"{VALE}/settings/end", sure="on", turn=1)
    assert swords_club.show()["status"] == "ended"
    (export := tmp_path / "vale.jsonl").write_bytes(referee.get(f"{VALE}/export.jsonl").content)
    assert "verified:" in swords_club.ok("verify", export)


def test_a_known_provider_is_set_and_its_password_kept_apart(tmp_path):
    """The host has no mail to send, and nothing here checks it, so no server is called."""
    with Club(tmp_path) as club:
        referee = Referee(club).sign_in()
        refused = referee.submit("/host/mailbox", address="game@nowhere.example", password="sésame")
        assert "does not know the provider" in words(refused) and "sésame" not in refused.text
        referee.submit("/host/mailbox", address="our.game@gmail.com", password="sésame")
        referee.submit("/host/options", sender="The Vale", plus="false", limit="")
        mail = club.host.config.mail
        assert (mail.address, mail.name, mail.plus_addressing) == ("our.game@gmail.com", "The Vale", False)
        kept = tmp_path / mail.smtp.password_file
        assert (kept.read_text("utf-8"), kept.stat().st_mode & 0o777) == ("sésame\n", 0o600)
        assert referee.get("/host/backups/..%2Fpbem.db").status_code == 404


def test_a_backup_is_made_restored_and_played_on(swords_club, referee):
    gold, (file,) = (
        swords_club.character()["gold"],
        re.findall(r"Wrote (\S+\.db)", words(referee.submit("/host/backup"))),
    )
    referee.submit(f"{VALE}/rule", ruling="SET Brunhild gold 900", why="a slip")
    assert "Made this turn All answers and rulings Ruling 1 SET" in referee.read(VALE)
    assert referee.submit("/host/restore", file=file).status_code == 400
    assert "vale is paused" in words(referee.submit("/host/restore", file=file, sure="on"))
    assert "You have made none" in words(referee.submit(f"{VALE}/resume", turn=1))
    assert (swords_club.show()["status"], swords_club.character()["gold"]) == ("running", gold)


def test_a_hash_sign_is_part_of_what_is_typed_in_a_form(swords_club, referee):
    swords_club.send(ANN, "DO read the door")
    referee.submit(f"{VALE}/answer", question=1, answer="It says # 3.\r\n# Beware\r\nof the dog #")
    assert re.search(r"It says # 3\.\s+# Beware\s+of the dog #", swords_club.last(ANN).text)
    referee.submit(f"{VALE}/rule", ruling="NARRATE TO Osric Cell # 9 is open.", why="news")
    assert "Cell # 9 is open." in swords_club.last(BOB).text
    swords_club.ok("rule", "vale", "NARRATE TO Osric All is quiet. # he is watched", "--why", "news")
    assert "watched" not in swords_club.last(BOB).text
    assert "verified" in swords_club.ok("verify", "vale")


def test_lost_orders_are_entered_for_a_reopened_turn(swords_club, referee):
    swords_club.run_turn()
    swords_club.send(ANN, "REST 2")
    referee.submit(f"{VALE}/redo", why="lost orders", reopen="yes", sure="on")
    assert "Kept for turn 2: REST 2" in referee.read(VALE)
    typed = {"orders": "REST 3 # he is tired\r\n\r\nDO whistle", "why": "he phoned"}
    page = referee.submit(f"{VALE}/orders", **typed)
    assert "Choose whose" in words(page) and "DO whistle</textarea>" in page.text
    referee.submit(f"{VALE}/orders", character="Brunhild", **typed)
    assert swords_club.character()["orders"] == ["REST 3", "DO whistle"]


def test_an_answer_stands_through_a_redo(swords_club, referee):
    swords_club.send(ANN, "DO knock")
    swords_club.run_turn()
    referee.submit(f"{VALE}/answer", question=1, answer="Nobody comes.")
    referee.submit(f"{VALE}/redo", why="a slip", sure="on")
    page = referee.read(f"{VALE}/rulings")
    assert "Nobody comes." in page and "voided" not in page


def test_mail_that_is_still_held_stays_on_the_turn_page(swords_club, referee):
    swords_club.send(BOB, "REST 2", keyed=False)
    swords_club.run_turn()
    assert "Mail in-1" in referee.read(VALE)
    swords_club.ok("mail", "cancel", "in-1")
    assert "Mail in-1" not in referee.read(VALE)


def test_waiting_questions_are_pointed_out_before_the_end_and_have_no_box_after_it(swords_club, referee):
    swords_club.send(ANN, "DO knock")
    assert "Questions that are waiting: 1" in referee.read(f"{VALE}/settings")
    referee.submit(f"{VALE}/settings/end", sure="on")
    page = referee.get(VALE)
    assert "ended before this was answered" in words(page) and 'name="answer"' not in page.text


def test_a_mistyped_address_is_mended_and_then_invited(swords_club, referee):
    referee.submit(f"{VALE}/players/add", roster="cy@exmaple.org")
    referee.submit(f"{VALE}/players/address", player="p3", was="cy@exmaple.org", email="cy@example.org")
    assert [mail.kind for mail in swords_club.mails("cy@example.org")] == ["invitation"]


def test_a_restore_says_whose_places_and_addresses_it_has_changed(swords_club, referee):
    club = swords_club
    referee.submit("/host/backup")
    assert "Monday 4 January 2027, 09:00 UTC (desk-20270104T090000Z.db)" in referee.read("/host")
    club.ok("player", "replace", "vale", "Brunhild", "di@example.org")
    club.ok("player", "remove", "vale", BOB)
    club.ok("player", "add", "vale", "cy@example.org")
    club.ok("campaign", "new", "moor")
    page = words(referee.submit("/host/restore", file="desk-20270104T090000Z.db", sure="on"))
    for change in (
        f"{ANN} gets the mail again that was going to di@example.org.",
        f"{BOB} has a place again.",
        "cy@example.org no longer has a place.",
        "no campaign called moor",
    ):
        assert change in page
    assert REFEREE not in page


def test_entered_orders_say_what_they_replace_and_which_turn_they_are_for(swords_club, referee):
    swords_club.run_turn()
    swords_club.send(ANN, "STANCE careful\nDO pray")
    hers = {"character": "Brunhild", "why": "she phoned"}
    assert "semicolon" in words(referee.submit(f"{VALE}/orders", orders="DO pay him; go home", **hers))
    assert 'the place of "' not in words(referee.submit(f"{VALE}/orders", orders="ALSO REST 1", **hers))
    replaced = 'They take the place of "DO pray" and "REST 1".'
    assert replaced in words(referee.submit(f"{VALE}/orders", orders="REST 3", **hers))
    assert replaced in swords_club.last(ANN).text
    page = referee.submit(f"{VALE}/redo", why="lost orders", sure="on")
    assert words(page).count("entered for Brunhild are still for turn 2") == 1
    notice = swords_club.last(BOB, "notice").text
    assert "orders for a player, for turn 2" in notice and "REST" not in notice


def test_a_form_from_before_a_restore_is_refused(swords_club, referee):
    def shown():
        return dict(re.findall(r'name="(turn|opened|restored)" value="([^"]+)"', referee.get(VALE).text))

    referee.submit("/host/backup")
    old = shown()
    referee.submit("/host/restore", file="desk-20270104T090000Z.db", sure="on")
    referee.submit(f"{VALE}/resume", **shown())
    assert "restored since" in words(referee.submit(f"{VALE}/run", sure="on", **old))
    assert "Ran turn 1." in words(referee.submit(f"{VALE}/run", sure="on", **shown()))


def test_undoing_a_restore_finds_the_mail_of_one_who_was_a_stranger_meanwhile(swords_club, referee):
    club = swords_club
    referee.submit("/host/backup")
    club.ok("player", "add", "vale", "cy@example.org", "--character", "Cedric")
    referee.submit("/host/restore", file="desk-20270104T090000Z.db", sure="on")
    club.send("cy@example.org", "REST 5")
    referee.submit("/host/restore", file="before-restore-20270104T090000Z.db", sure="on")
    referee.submit(f"{VALE}/resume")
    assert "Mail in-1" in referee.read(VALE)
    club.ok("mail", "take", "in-1")
    assert club.character("Cedric")["orders"] == ["REST 5"]
