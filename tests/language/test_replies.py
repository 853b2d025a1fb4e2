"""Plain words by mail, and what the receipt says of them."""

import pytest

from tests.club import ANN, BOB, REFEREE, Club
from tests.host.replies import plan

CY = "cy@example.org"
STORY = ["I walk up to the innkeeper.", "Say that I explore his cellar, and go home.", "Then I <b>rest</b>."]


@pytest.fixture
def club(swords_club):
    return swords_club.once(Club.tick)


def add_cy(club):
    club.ok("player", "add", "vale", CY, "--character", "Ann")
    club.tick()


def told(club, address):
    return [mail.text for mail in club.mails(address) if "has a word" in mail.subject]


def test_the_receipt_shows_his_words_beside_the_orders(club):
    receipt = club.send(ANN, "Buy two torches and a potion. Explore the Gloveworks.")
    assert plan(club) == ["BUY 2 torches", "BUY 1 potion", "EXPLORE"]
    assert '"a potion": BUY 1 potion' in receipt.text
    assert receipt.subject.endswith("turn 1")


def test_the_answer_to_a_doubt_keeps_the_rest_of_the_plan(club):
    receipt = club.send(ANN, "Buy a torch. Explore 3 days or rest 2 days. Drink a potion.")
    assert ("please check" in receipt.subject, plan(club)) == (True, ["BUY 1 torch", "DRINK"])
    assert "2. REST 2:" in receipt.text
    club.send(ANN, "2")
    assert plan(club) == ["BUY 1 torch", "REST 2", "DRINK"]


def test_a_mail_that_gave_nothing_says_so_and_offers_the_buttons_again(club):
    receipt = club.send(ANN, "That was a lovely report, my dear\n\nSent from my iPhone")
    assert "nothing was taken" in receipt.subject
    assert "iPhone" not in receipt.text
    assert 'passed on to the referee: "That was a lovely report, my dear"' in receipt.text
    assert "That was a lovely report, my dear" in told(club, REFEREE)[0]
    club.send(ANN, str(club.last(ANN, "welcome").report["suggestions"][0]["number"]))
    assert plan(club)


def test_a_number_counts_against_the_mail_that_it_answers(club):
    asked = club.send(ANN, "rest 2 days or rest 3 days")
    club.send(ANN, "rest 4 days or rest 5 days")
    club.send(ANN, "2", answering=asked)
    assert plan(club) == ["REST 3"]
    assert "no such number" in club.send(ANN, "7", answering=asked).text
    club.run_turn()
    receipt = club.send(ANN, "1", answering=asked)
    assert ("from a past turn" in receipt.text, "changed none" in receipt.text) == (True, True)
    club.send(ANN, "yes")
    assert plan(club) == ["REST 2"]


def test_a_number_confirms_only_in_answer_to_the_mail_with_the_code(club):
    welcome, asked = club.last(ANN, "welcome"), club.send(ANN, "RETIRE")
    raw = club.letter(ANN, "1", answering=welcome)
    club.drop(
        b"\n".join(line for line in raw.split(b"\n") if b"In-Reply-To" not in line and b"<pb" not in line)
    )
    club.tick()
    assert "not clear which mail" in club.last(ANN).text
    assert "RETIRE: done" in club.send(ANN, "1", answering=asked).text


def test_same_again_sends_the_last_plan(club):
    club.send(ANN, "STANCE talk\nREST 2\nDO wave\nREST 3")
    club.run_turn()
    club.run_turn()
    club.send(ANN, "Same again, thanks")
    assert plan(club) == ["REST 2", "REST 3"]


def test_a_newcomer_is_made_and_sent_off_in_one_breath(club):
    club.ok("player", "add", "vale", CY)
    club.tick()
    receipt = club.send(CY, "Count me in! Call me Ann. I'll take the flame sword and explore the Gloveworks")
    assert "TAG flame: done" in receipt.text
    assert (plan(club, CY), told(club, REFEREE)) == (["EXPLORE"], [])


def test_three_paragraphs_reach_the_referee_whole_without_the_signature(club):
    receipt = club.send(ANN, "DO " + "\n\n".join([*STORY, "Kind regards,\nPat Doe\nTest Manager"]))
    assert 'runs on as far as "Then I <b>rest</b>."' in receipt.text
    club.run_turn()
    digest = club.last(REFEREE, "digest")
    assert "\n\n".join(STORY).rstrip(".") + "\n" in digest.text
    assert "go home.<br><br>Then I &lt;b&gt;rest" in digest.sent.html
    assert "Pat Doe" not in digest.text


def test_the_referees_answer_keeps_its_paragraphs(club):
    club.send(ANN, "DO knock")
    club.run_turn()
    club.send(REFEREE, "ANSWER 1 The door opens.\n\nGive the cat a moment.\n\nCheers")
    club.run_turn()
    assert any("The door opens.\n\nGive the cat a moment." in mail.text for mail in club.mails(ANN))


def test_without_a_referee_the_receipt_says_that_nobody_answers(tmp_path):
    with Club(tmp_path) as club:
        club.ok("campaign", "new", "vale")
        club.ok("player", "add", "vale", ANN, "--character", "Brunhild")
        club.tick()
        assert "nobody will answer a DO" in club.send(ANN, "DO knock").text
        assert "passed on" not in club.send(ANN, "What a lovely day it is").text


@pytest.mark.parametrize(
    ("typed", "hearers"),
    [
        ("Tell Osric and Ann to meet me", [BOB, CY]),
        ("TELL Osric, Ann: meet me", [BOB, CY]),
        ("TELL everyone meet me", [BOB, CY]),
        ("Tell the others to meet me", [BOB, CY]),
        ("TELL Osric, Ann says meet me", [BOB]),
        ("TELL Osric, Ann and the referee say meet me", []),
        ("Osric, can you meet me?", [BOB]),
    ],
)
def test_tell_reaches_those_who_are_named_and_no_others(club, typed, hearers):
    club.once(add_cy)
    club.send(ANN, typed)
    assert [each for each in (BOB, CY, REFEREE) if any("meet me" in x for x in told(club, each))] == hearers


def test_tell_party_reaches_only_companions(club):
    club.once(add_cy)
    assert "Nobody is in your party" in club.send(ANN, "TELL party hello").text
    club.send(BOB, "I'll stick with Brunhild")
    club.run_turn()
    club.send(ANN, "TELL party hello")
    assert (len(told(club, BOB)), told(club, CY)) == (1, [])


def test_an_order_in_the_subject_alone_is_asked_about(club):
    receipt = club.send(ANN, "", subject="Rest for 3 days")
    assert ("only in the subject" in receipt.text, plan(club)) == (True, [])
    assert "subject" not in club.send(ANN, "REST 2", subject="Re: Rest for 3 days").text


def test_help_shows_plain_words_and_only_the_orders_of_this_campaign(club):
    text = club.send(ANN, "HELP\nHELP GIVE").text
    assert ("In your own words" in text, "Or in words: Give Osric" in text) == (True, True)
    assert ("EXPLORE" in text, "SUNDER" in text) == (True, False)
    club.ok("campaign", "set", "vale", "sundering", "cancel", "--why", "a test")
    assert "SUNDER" in club.send(ANN, "HELP").text


def test_the_receipt_foresees_a_dismissal_that_will_be_skipped_and_says_how_d66_was_read(club):
    text = club.send(ANN, "DISMISS Odile\nROLL d66").text
    assert ("DISMISS Odile looks doubtful" in text, "one die of 66 sides" in text) == (True, True)


@pytest.mark.parametrize(
    ("typed", "through"),
    [
        ("Away for two weeks", "18 January"),
        ("Away next week", "17 January"),
        ("back on Tuesday", "5 January"),
        ("I'm on holiday till the 25th", "25 January"),
    ],
)
def test_days_are_counted_from_today(club, typed, through):
    assert f"away through {through} 2027" in club.send(ANN, typed).text


def test_a_dont_about_an_order_that_stands_offers_the_plan_without_it(club):
    club.send(ANN, "BUY 1 torch\nEXPLORE 3\nREST 2")
    assert "it still stands" in club.send(ANN, "Actually don't explore").text
    club.send(ANN, "yes")
    assert plan(club) == ["BUY 1 torch", "REST 2"]


@pytest.mark.parametrize(
    "words",
    [
        "Osric I am his friend. Ref, that is a lie.",
        "Osric I am his friend.\n\nPS for the GM only - that is a lie.",
        "Osric good luck!\nAnd just for the ref: I plan to rob him.",
        "Osric I am coming.\n\nAnn, keep an eye on him.",
        "Osric to wait and tell Ann she owes me",
        "Osric nothing about my plan",
        "the others except Osric that I lied",
    ],
)
def test_words_for_someone_else_never_reach_a_fellow_player(club, words):
    club.once(add_cy)
    receipt = club.send(ANN, f"Tell {words}")
    assert ("was sent" in receipt.text, "please check" in receipt.subject, told(club, BOB)) == (
        True,
        True,
        [],
    )


def test_a_plan_below_words_for_a_fellow_player_is_pointed_out(club):
    receipt = club.send(ANN, "Tell Osric I am coming.\n\nI rest for two days.")
    assert "please check" in receipt.subject
    club.send(ANN, "1")
    assert plan(club) == ["REST 2"]


def test_a_reply_to_a_fellow_players_words_is_offered_for_him_and_not_sent_to_the_referee(club):
    club.send(BOB, "TELL Brunhild meet me at dawn")
    club.send(ANN, "Dawn it is, and mum's the word")
    club.send(ANN, "yes")
    assert ("mum's the word" in told(club, BOB)[0], told(club, REFEREE)) == (True, [])


def test_a_new_address_in_passing_is_not_mistaken_for_a_signature(club):
    assert "Not read as orders" in club.send(ANN, "I now live at ann@example.net").text
