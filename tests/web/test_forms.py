from datetime import timedelta

from pbem.host.campaign.campaigns import announce
from tests.club import ANN, BOB
from tests.web.desks import VALE, words


def test_a_ruling_is_made_mailed_and_listed(swords_club, referee):
    page = referee.submit(f"{VALE}/rule", ruling="SET Brunhild gold 900", why="a lost purse")
    assert swords_club.character()["gold"] == 900
    assert "a lost purse" in swords_club.last(ANN).text
    assert "Made this turn SET Brunhild gold 900 (reason: a lost purse)" in words(page)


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


def test_an_answer_of_several_lines_is_mailed_whole(swords_club, referee):
    swords_club.send(ANN, "DO knock")
    referee.submit(f"{VALE}/answer", question=1, answer="Door #2 opens.\r\nNobody is there; run.")
    assert "Door #2 opens. Nobody is there; run." in " ".join(swords_club.last(ANN).text.split())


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


def test_the_log_is_verified_alone_or_against_a_report(swords_club, referee):
    swords_club.run_turn()
    mail = swords_club.last(ANN, "report")

    def verify(saved):
        return words(referee.submit(f"{VALE}/verify", files={"report": ("saved.eml", saved)}))

    assert "The log verified:" in words(referee.submit(f"{VALE}/verify"))
    assert "against the report verified:" in verify(mail.raw)
    forged = mail.sent.attachments["report.json"].replace(mail.report["chain"].encode(), b"0" * 64)
    assert "against the report FAILED:" in verify(forged)
    assert "This is not a mail that pbem sent." in verify(b"a shopping list")
