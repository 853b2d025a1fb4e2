"""What one player sends costs another neither his mail nor his news."""

from pbem.host.core.sitting import look
from tests.club import ANN, BOB, REFEREE
from tests.host.replies import answers_to, confirmation, plan

LONG = "la " * 1300


def log_bytes(club):
    club.ok("export", "vale", path := club.home / "log.jsonl")
    return path.stat().st_size


def test_a_rivals_tells_do_not_keep_a_player_from_being_asked_to_confirm(club):
    told = answers_to(club, club.letter(BOB, "\n".join(f"TELL Brunhild boo {n}" for n in range(30))))
    assert [mail.to for mail in told].count(ANN) == 30
    club.send(ANN, confirmation(club.send(ANN, "FISH 3", keyed=False)))
    assert plan(club) == ["FISH 3"]


def test_floods_of_long_orders_leave_the_log_and_a_rivals_report_small(club):
    for verb in ("TELL Brunhild", "SAY", "DESCRIBE", "LUCK"):
        answers_to(club, *(club.letter(BOB, "\n\n".join([f"{verb} {LONG}"] * 30)) for _ in range(4)))
    club.send(ANN, "FISH 3")
    club.run_turn()
    report = club.last(ANN, "report")
    assert (len(report.raw) < 60_000, log_bytes(club) < 1_000_000) == (True, True)
    assert "Osric sent you 4 more, each in a mail of its own." in report.text
    assert len(club.mails(ANN, "notice")) == 5


def test_an_allowance_is_stated_spares_other_orders_and_is_new_each_turn(club):
    receipt = club.send(BOB, "\n".join([*(f"SAY {n}" for n in range(21)), "FISH 2", "TELL referee Sorry"]))
    assert receipt.text.count("A turn allows each player 20 SAY orders, of 8,000 characters") == 1
    assert (plan(club, BOB), "Sorry" in club.last(REFEREE).text) == (["FISH 2"], True)
    assert "SAY hello: done" in club.send(ANN, "SAY hello").text
    club.run_turn()
    assert "SAY again: done" in club.send(BOB, "SAY again").text


def test_a_refused_order_uses_none_of_it(club):
    club.send(BOB, "\n".join(["TELL Nobody hello"] * 60))
    assert "on their way" in club.send(BOB, "TELL Brunhild hello").text


def test_new_keys_bring_only_so_many_receipts_past_the_daily_cap(club):
    club.configure("max_answers = 25", "max_answers = 1")
    for _ in range(14):
        club.send(BOB, "NEWKEY")
    assert len(club.mails(BOB, "receipt")) == 10


def test_talk_pushes_neither_a_death_nor_a_quiet_player_out_of_the_news(swords_club):
    club = swords_club
    for name in ("Cy", "Di", "Ed"):
        club.ok("player", "add", "vale", address := f"{name.lower()}@example.org", "--character", name)
        club.send(address, "\n".join(f"SAY line {n}" for n in range(20)))
    club.send(ANN, "SAY May I speak?")
    for _ in range(2):
        club.ok("rule", "vale", "HURT Osric 99", "--why", "an ogre")
    club.run_turn()
    with look(club.host, "vale", club.now) as sitting:
        assert not sitting.campaign.characters["Osric"].alive
    news = club.last(ANN, "report").text.partition("== The gazette ==")[2]
    assert ("Osric has" in news.replace("Osric has joined", ""), "May I speak?" in news) == (True, True)
    assert "more pieces of news" in news
