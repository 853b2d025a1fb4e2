"""A referee who has only his phone."""

import email
import email.policy
from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image

from tests.club import ANN, BOB, REFEREE, Club
from tests.host.replies import answers_to, confirm, confirmation, envelope
from tests.mail.quoting import STYLES

CO, CY = "co@example.org", "cy@example.org"
STORY = [
    "You hear breathing, slow and wet, and it is very close indeed to the other side of the old oak door, "
    "which has begun to sweat.",
    "",
    '"Who is there?" says a voice.',
    "",
    "Roll a d20 for me.",
    "",
    "Give Brunhild my regards, it goes on.",
    "",
    "Tell me what you do. Why did you come?",
    "",
    "RUN!",
]


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "host") as made:
        yield made.started("tabletop")


def asked(club, text="I listen at the door.", sender=ANN):
    club.send(sender, text)
    return club.last(REFEREE)


def to(mails, address):
    return [mail for mail in mails if mail.to == address]


def hp(club):
    return club.character()["sheet"].get("hp")


def picture(size=(3000, 2000), kind="JPEG", **options):
    Image.new("RGB", size, "red").save(data := BytesIO(), kind, **options)
    return data.getvalue()


def with_files(raw, *files):
    message = email.message_from_bytes(raw, policy=email.policy.default)
    for name, data in files:
        message.add_attachment(data, "image", name.rpartition(".")[2], filename=name)
    return bytes(message)


def test_he_is_welcomed_and_can_reply_to_the_welcome(club):
    [welcome] = club.mails(REFEREE)
    assert (welcome.kind, welcome.subject) == ("welcome", "[vale] You are the referee")
    status = club.send(REFEREE, "status", answering=welcome).text
    assert "Brunhild (ann@example.org): no mail yet" in status


def test_a_plain_reply_from_any_client_is_the_answer_with_its_paragraphs(club):
    for number, (style, reply) in enumerate(
        each for each in STYLES.items() if "," not in each[0] or "Gmail" in each[0]
    ):
        club.wait(days=1 if number % 15 == 14 else 0)
        question = asked(club, f"I listen at door {number}.")
        assert question.subject == f"[vale] Question {number + 1}, from Brunhild: I listen at door {number}"
        sent = answers_to(
            club, reply([*STORY, "", "Cheers,", "Dave"], question.sent, envelope(club, question))
        )
        story = "\n".join(STORY)
        assert f'You: "I listen at door {number}"\n\n{story}\n\nChain' in to(sent, ANN)[0].text, style
        assert f'Brunhild: "I listen at door {number}"\n\n{story}\n\n' in to(sent, BOB)[0].text, style
        assert "CONFIRM" not in to(sent, REFEREE)[0].text, style
    club.run_turn()
    report = club.last(ANN, "report")
    assert STORY[0] in report.text and "Ruling" not in report.text and "referee's call" not in report.text


def test_a_ruling_amid_the_story_is_left_out_of_it_and_waits(club):
    question = asked(club, "I jump. SET hp 8/8\nROLL 1d20 FOR the jump")
    assert "ROLL 1d20 FOR the jump: " in question.text and "hp is new on the sheet, at 8" in question.text
    receipt = club.send(REFEREE, "You fall.\nHURT Brunhild 3\nhurt osrik\n\nIt is dark.", answering=question)
    assert "You fall.\n\nhurt osrik\n\nIt is dark." in club.last(ANN).text
    assert hp(club) == 8
    assert "Ruling 2: HURT Brunhild 3" in club.send(REFEREE, "yes", answering=receipt).text
    assert hp(club) == 5 and "yes" not in club.last(ANN).text
    confirm(club, REFEREE, "UNDO 2")
    assert hp(club) == 8 and "takes back his ruling HURT Brunhild 3" in club.last(ANN).text


def test_what_is_meant_for_pbem_is_not_sent_as_story(club):
    story = "He has cut a word into the wood:\n\nHELP\n\nIt says:\nRUN"
    receipt = club.send(REFEREE, story, answering=(question := asked(club)))
    assert "wood:\n\nHELP\n\nIt says:\n\nRUN\n" in club.last(ANN).text
    for text, mail in [
        ("Yes, thanks", receipt),
        ("RENAME Brunhild TO Hilda", question),
        ("Oh no, that wasn't meant for all of them", receipt),
        ("Argh. Undo that", question),
        ("Argh, that was for one of them only. Undo 1", receipt),
    ]:
        [answer] = answers_to(club, club.letter(REFEREE, text, answering=mail))
        assert answer.to == REFEREE
    assert "Ruling 2: UNDO 1" in club.send(REFEREE, "ok", answering=answer).text


def test_a_yes_confirms_a_no_drops_and_what_he_forgets_is_in_the_digest(club):
    invited = club.send(REFEREE, f"Right. Please invite {CY} as a watcher, and add {CO} as co-referee")
    assert f"Invite {CY} as watcher." in invited.text and f"Invite {CO} as co-referee," in invited.text
    for no in ("No wait, don't do that, Bob would see the reason", "Cancel that"):
        code = confirmation(club.send(REFEREE, "GIVE Brunhild a lamp because she stole it"))
        assert "Dropped, and not done: GIVE" in club.send(REFEREE, no).text
    assert "Nothing waits for that code" in club.send(REFEREE, code).text
    assert "It needs a reason" in club.send(REFEREE, "Give a rope to Brunhild").text
    assert "(reason: she found it)" in club.send(REFEREE, "Because she found it").text
    assert "Still waiting" in club.send(REFEREE, "Hmm").text
    club.send(REFEREE, "Yes. Also the porter is humming a hymn.")
    assert club.character()["sheet"]["gear"] == ["rope"]
    club.run_turn()
    digest = club.last(REFEREE, "digest").text
    assert f"has not been done: INVITE {CY} AS WATCHER; INVITE {CO} AS CO-REFEREE" in digest
    assert digest.count("has not been done") == 1


def test_more_words_after_a_receipt_that_asks_are_offered_to_the_same_question(club):
    receipt = club.send(REFEREE, "A rope.\nGIVE Brunhild a rope", answering=asked(club, "Secretly I look."))
    [query] = answers_to(club, club.letter(REFEREE, "Forgot to say, it is rather frayed.", answering=receipt))
    sent = answers_to(club, club.letter(REFEREE, "1", answering=query))
    assert [mail.to for mail in sent if "frayed" in mail.text] == [ANN, REFEREE]


def test_a_bare_undo_is_for_the_ruling_whose_receipt_it_answers(club):
    first, _ = (club.send(REFEREE, f"TELL Osric: The {nth} bell.") for nth in ("first", "second"))
    for words in ("UNDO", "Sorry, that should have been Brunhild. Take that back."):
        assert 'UNDO 1, which takes back "The first bell."' in club.send(REFEREE, words, answering=first).text


def test_a_question_waits_again_only_when_all_its_answers_are_taken_back(club):
    question = asked(club)
    for words in ("A voice.", "A bell."):
        club.send(REFEREE, words, answering=question)
    for number in (1, 2):
        confirm(club, REFEREE, f"UNDO {number}")
        assert len(club.show()["questions"]) == number - 1


def test_he_is_told_when_a_change_of_sheet_goes_only_as_story(club):
    question = asked(club)
    for words in ("It bites. Brunhild takes 2 damage.", "Brunhild +10 gold", "Give Brunhild a rope."):
        assert "changed no sheet" in club.send(REFEREE, words, answering=question).text


def test_words_that_are_taken_back_after_a_turn_are_not_in_its_redone_report(club):
    club.send(REFEREE, f"{STORY[0]} It is your uncle.", answering=asked(club))
    club.run_turn()
    confirm(club, REFEREE, "UNDO 1\nREDO\nWHY it was private")
    assert "(redone)" in club.last(BOB).subject and "uncle" not in club.last(BOB).text
    assert "verified" in club.ok("verify", "vale")


@pytest.mark.parametrize("whom", ["everyone a rope", "Brunhild and Osric a rope each"])
def test_a_ruling_on_several_is_one_on_each(club, whom):
    assert "(reason: because of the miller)" in club.send(REFEREE, f"GIVE {whom} because of the miller").text
    club.send(REFEREE, "Yes, they have earned it")
    assert [each["sheet"]["gear"] for each in club.show()["characters"]] == [["rope"], ["rope"]]


def test_one_yes_confirms_all_that_status_lists(club):
    for thing in ("rope", "lamp"):
        club.send(REFEREE, f"GIVE Brunhild a {thing} because she found it")
    club.send(REFEREE, "Yes to both", answering=club.send(REFEREE, "STATUS"))
    assert club.character()["sheet"]["gear"] == ["rope", "lamp"]


def test_each_roll_of_a_mail_has_a_line_of_its_own(club):
    lines = asked(club, "ROLL 1d20 FOR aim\nROLL 2x 1d8 FOR harm\nROLL 1d4").text.splitlines()[:4]
    orders = ["1d20 FOR aim", "2x 1d8 FOR harm", "2x 1d8 FOR harm", "1d4"]
    assert [line.partition(":")[0] for line in lines] == [f"- Brunhild, ROLL {order}" for order in orders]


def test_a_reply_finds_its_question_though_a_server_has_rewritten_its_headers(club):
    first, _ = asked(club), asked(club, "I sing.", BOB)
    raw = club.letter(
        REFEREE, f"Silence.\n\n> {first.text.splitlines()[-1]}", keyed=False, subject=f"RE: {first.subject}"
    )
    assert 'You: "I listen at the door"\n\nSilence.' in to(answers_to(club, raw), ANN)[0].text


def test_words_for_nobody_or_for_a_withdrawn_action_are_not_sent_until_he_says(club):
    question = asked(club)
    club.send(ANN, "CANCEL")
    for mail, why in ((question, "was withdrawn"), (club.mails(REFEREE)[0], "does not say whom it is for")):
        [receipt] = answers_to(club, club.letter(REFEREE, "The door bursts open at last.", answering=mail))
        assert why in receipt.text
    club.send(REFEREE, "Everyone", answering=receipt)
    assert all("The door bursts open at last." in club.last(each).text for each in (ANN, BOB))


def test_a_roll_alone_and_a_tell_come_at_once_and_a_reply_goes_to_that_player(club):
    for order, words in (("ROLL 2d6 FOR luck", "Not enough."), ("TELL referee I am late", "No matter.")):
        sent = answers_to(club, club.letter(REFEREE, words, answering=asked(club, order)))
        assert [mail.to for mail in sent if words in mail.text] == [ANN, REFEREE]


def test_pictures_go_with_the_words_small_and_without_their_hidden_data(club):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "PhoneMaker"
    files = [
        ("a.jpeg", picture(exif=exif)),
        ("map.png", picture((400, 300), "PNG")),
        ("logo.png", picture((40, 40), "PNG")),
    ]
    raw = club.letter(REFEREE, "You see this.", answering=asked(club))
    sent = answers_to(club, with_files(raw, *files, ("b.heic", b"ftypheic")))
    club.run_turn()
    for mail in (to(sent, ANN)[0], club.last(BOB, "report")):
        images = [Image.open(BytesIO(each)) for each in mail.sent.images.values()]
        assert [(each.format, each.size) for each in images] == [("JPEG", (1067, 1600)), ("PNG", (400, 300))]
        assert all(f"cid:{name}" in mail.sent.html for name in mail.sent.images)
        assert not any(b"PhoneMaker" in each for each in mail.sent.images.values())
    assert "b.heic could not be read" in to(sent, REFEREE)[0].text
    assert "verified" in club.ok("verify", "vale")


def test_a_picture_that_could_be_for_either_of_two_readers_goes_to_neither(club):
    raw = club.letter(REFEREE, "TELL Brunhild: Your map.\nTELL Osric: Nothing.")
    sent = answers_to(club, with_files(raw, ("map.png", picture((400, 300), "PNG"))))
    assert "No picture was sent" in to(sent, REFEREE)[0].text
    assert [len(mail.sent.images) for mail in sent] == [0, 0, 0]


def test_a_long_story_goes_whole_and_one_past_the_limit_is_refused(club):
    question, paragraph = asked(club), "The road goes on, and # is its sign. " * 50
    club.send(REFEREE, "\n\n".join([paragraph] * 10), answering=question)
    assert club.last(ANN).text.count(paragraph.strip()) == 10
    assert "limited to 20,000" in club.send(REFEREE, "\n\n".join([paragraph] * 12), answering=question).text


def test_the_clock_is_run_by_mail_once_he_confirms(club):
    deadline = club.deadline
    for order, moved in [
        ("EXTEND 2 days", 48),
        ("extend by 3 hours", 51),
        ("EXTEND UNTIL 12 January 9:30pm", 99.5),
    ]:
        receipt = club.send(REFEREE, order)
        assert club.deadline < deadline + timedelta(hours=moved)
        club.send(REFEREE, confirmation(receipt))
        assert club.deadline == deadline + timedelta(hours=moved)
    assert "must lie in the future, and after" in club.send(REFEREE, "EXTEND UNTIL 8 January").text
    club.send(REFEREE, "Bob's away, so let's push the deadline to Friday")
    assert "Close turn 1 on Fri" in (text := club.send(REFEREE, "1").text) and "15 Jan" in text
    club.send(REFEREE, "Let's pause the game for a week, I'm ill")
    confirm(club, REFEREE, "1")
    assert club.show()["status"] == "paused" and "paused" in club.last(ANN).text
    assert "paused already" in club.send(REFEREE, "PAUSE").text
    confirm(club, REFEREE, "Announce: We are back.\n\nResume the game")
    assert club.show()["status"] == "running"
    sent = answers_to(club, club.letter(REFEREE, "ANNOUNCE No turn at Easter.\n\nSorry!"))
    assert [mail.to for mail in sent if "No turn at Easter.\n\nSorry!" in mail.text] == [ANN, BOB]


def test_run_takes_the_mail_that_is_waiting_and_never_runs_two_turns(club):
    first, second = (confirmation(club.send(REFEREE, x)) for x in ("RUN", "Run the turn now please"))
    answers_to(club, club.letter(REFEREE, first), club.letter(BOB, "I slip in last."))
    assert club.show()["turn"] == 2 and "I slip in last" in club.last(REFEREE, "digest").text
    assert "Turn 1 has run already" in club.send(REFEREE, second).text
    assert club.show()["turn"] == 2


def test_redo_by_mail_puts_the_rulings_first_and_keeps_their_numbers(club):
    club.send(ANN, "SET hp 8/8")
    club.run_turn()
    assert "It needs a reason" in club.send(REFEREE, "REDO").text
    confirm(club, REFEREE, "HURT Brunhild 5\nWHY a slip")
    confirm(club, REFEREE, "UNDO 1\nHURT Brunhild 2\nREDO\nWHY I forgot the trap")
    assert "(redone)" in club.last(ANN).subject and hp(club) == 6
    assert "Ruling 4: UNDO 3" in confirm(club, REFEREE, "UNDO 3").text and hp(club) == 8
    assert "verified" in club.ok("verify", "vale")


def test_a_redo_says_which_of_his_rolls_stand_and_which_are_rolled_again(club):
    club.send(ANN, "SET hp 80/80")
    club.run_turn()
    told = confirm(club, REFEREE, "HURT Brunhild 1d20\nTEST Brunhild 1d6\nREDO\nWHY a fall").text
    assert '"HURT Brunhild 1d20" was rolled again' in told and '1d6" was not rolled again' in told
    assert "verified" in club.ok("verify", "vale")


@pytest.mark.parametrize(("game", "order"), [("swords", "TEST to climb"), ("swarm", "TEST mallet")])
def test_the_digest_has_the_players_rolls_and_tests(tmp_path, game, order):
    with Club(tmp_path / "other") as club:
        club.started(game).send(ANN, f"ROLL 2d6 FOR luck\n{order}")
        club.run_turn()
        digest, report = club.last(REFEREE, "digest").text, club.last(ANN, "report").report
    [faces] = [roll["faces"] for roll in report["rolls"] if roll["purpose"] == "asked-roll"]
    assert "Brunhild, ROLL 2d6 FOR luck: {}, {}".format(*faces) in digest.replace(" + ", ", ")
    assert f"Brunhild, {order}" in digest


def test_a_room_that_halts_comes_as_a_question_with_his_notes(tmp_path):
    (file := tmp_path / "crypt.toml").write_text(
        '[[town]]\nname = "Tang"\n[[dungeon]]\nname = "Crypt"\nroads = "Tang"\n'
        '[[dungeon.room]]\nname = "Porch"\nhalts = true\nnotes = "The statue lies."\n'
    )
    with Club(tmp_path / "other") as club:
        club.start("swords", "--adventure", file).send(ANN, "EXPLORE Crypt")
        club.run_turn()
        question = club.last(REFEREE, "notice")
        assert "Porch" in question.text and "Your notes: The statue lies." in question.text
        club.send(REFEREE, "A statue nods you in.", answering=question)
        assert "A statue nods you in." in club.last(ANN).text and club.show()["questions"] == []
        assert not any("statue lies" in mail.text for mail in club.mails(ANN))


def test_with_forward_off_questions_wait_for_the_digest(club):
    confirm(club, REFEREE, "SETTING forward off")
    assert asked(club).kind == "receipt"
    club.run_turn()
    club.send(REFEREE, "ANSWER 1 Silence.\n\nRoll for it.")
    assert "Silence.\n\nRoll for it." in club.last(ANN).text


def test_a_co_referee_gets_all_and_can_rule_and_each_hears_of_the_others_answer(club):
    confirm(club, REFEREE, f"INVITE Co <{CO}> as a co-referee")
    assert club.last(CO).subject == "[vale] You are a co-referee"
    club.send(ANN, "I listen. SET hp 8/8")
    club.send(CO, "Silence.")
    assert "Silence." in club.last(ANN).text and "Your fellow referee has answered" in club.last(REFEREE).text
    confirm(club, CO, "HURT Brunhild 1 because the door bit\nRUN")
    assert all("Ruling 2, by co-referee 1: HURT" in club.last(each, "digest").text for each in (CO, REFEREE))
    old = club.last(CO)
    club.ok("player", "remove", "vale", CO)
    assert answers_to(club, club.letter(CO, "TELL everyone: Boo.", answering=old)) == []


def test_a_referee_who_also_plays_is_sent_no_secret_but_the_question(club):
    club.ok("player", "add", "vale", BOB, "--co-referee")
    club.send(ANN, "SET luck 4711\nROLL 1d6")
    club.send(ANN, "I wait. SET luck 4712")
    club.run_turn()
    assert "The referee also plays" in club.last(ANN, "report").text
    assert "4,711" in club.last(REFEREE, "digest").text
    assert not any(
        "4,71" in mail.text.partition("Chain")[0].partition("Key: ")[0]
        for mail in club.mails(BOB)[1:]
        if mail.kind != "report"
    )


def test_a_watcher_gets_only_the_gazette_and_can_quit(club):
    club.ok("player", "add", "vale", CY, "--watcher")
    club.send(REFEREE, "Silence.", answering=asked(club, "I listen.\nSAY Well met!"))
    club.send(REFEREE, "NARRATE A comet.\nTELL Osric: You are the spy.\nANNOUNCE Hello.")
    club.run_turn()
    _, gazette = club.mails(CY)
    assert "A comet." in gazette.text and "Brunhild says: Well met!" in gazette.text
    assert not any(word in gazette.text for word in ("listen", "Silence", "spy", "commitment"))
    assert not gazette.sent.attachments
    assert "reaches nobody" in club.send(CY, "CREATE Cy\nTELL everyone: hi").text
    assert "no more" in club.send(CY, "Quit").text
    club.run_turn()
    assert len(club.mails(CY)) == 4 and len(club.show()["characters"]) == 2


def test_a_replacement_gets_a_new_key_the_sheet_and_a_recap(club):
    club.send(REFEREE, "A voice says: the password is eel.", answering=asked(club, "I listen. SET hp 7/8"))
    club.send(REFEREE, "NARRATE A comet.\nTELL Osric: You are the spy.")
    club.run_turn()
    club.send(REFEREE, "TELL Brunhild: It is morning.")
    old = club.last(ANN)
    confirm(club, REFEREE, f"REPLACE Brunhild WITH {CY}")
    new = club.last(CY)
    assert all(words in new.text for words in ("7 of 8", "the password is eel", "A comet.", "It is morning."))
    assert "spy" not in new.text and new.headers["Reply-To"] != old.headers["Reply-To"]
    assert "Another player has taken your place" in club.last(ANN).subject
