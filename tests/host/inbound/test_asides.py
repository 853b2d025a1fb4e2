"""Words for one reader reach no other, whether the referee writes them or a player."""

import pytest

from pbem.engine.reading.findings import Line, Unsure
from pbem.host.core.sitting import rehearse
from pbem.host.inbound.refereeing import talk
from pbem.host.inbound.submit import book_for
from pbem.host.inbound.understanding import Understanding
from pbem.store.mail import find_mails
from pbem.store.tables import OutboxMail
from tests.club import ANN, BOB, REFEREE, Club
from tests.host.replies import answers_to, key_of

BOTH = "To Brunhild and Osric"


def _looks(club):
    club.send(ANN, "I look.")


@pytest.fixture
def club(tmp_path):
    """Ann has written "I look.", and the referee's last mail is that question."""
    with Club(tmp_path / "host") as made:
        yield made.started("tabletop").once(_looks)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """What a reply to that question comes to: the rulings that are made, and the buttons that are offered."""
    with Club(tmp_path_factory.mktemp("host")) as club:
        club.started("tabletop").once(_looks)
        with rehearse(club.host, "vale", club.now) as sitting:
            [referee] = sitting.referees()
            [question] = find_mails(sitting.session, OutboxMail, 1, person_id=referee.id)

            def reply(text):
                reading = Understanding(sitting, referee, book_for(sitting.game, referee), question)
                found = reading.read(text.split("\n"))
                made = [reading.answering.readers.label([x.text]) for x in found if isinstance(x, Line)]
                ways = [way for x in found if isinstance(x, Unsure) for way in reading.choices(x, found)]
                return [
                    each.replace(", on question 1", "") for each in (*made, *(f"? {x.label}" for x in ways))
                ]

            yield reply


def heard(club, text, answering, sender=REFEREE):
    """The mails that a reply sets off, as one text for each reader, and its receipt."""
    sent = answers_to(club, club.letter(sender, text, answering=answering))
    texts = {to: "".join(mail.text for mail in sent if mail.to == to) for to in (ANN, BOB)}
    return texts[ANN], texts[BOB], next(mail for mail in sent if mail.kind == "receipt")


@pytest.mark.parametrize(
    ("text", "reader"),
    [
        ("A creak.\n\n(SECRET: a rope.)", "Brunhild"),
        ("A creak. SECRET a rope.\n\nMartin", "Brunhild"),
        ("A creak.\nSecret:\na rope.", "Brunhild"),
        ("A creak. Secret - a rope.", "Brunhild"),
        ("A creak. Privately to her: a rope.", "Brunhild"),
        ("A creak.\n\nSecret for Osric: a rope.", "Osric"),
        ("A creak. SECRET TO Osric: a rope.", "Osric"),
        ("A creak. (Private note for Osric only - a rope.)", "Osric"),
    ],
)
def test_a_marked_secret_goes_to_its_reader_wherever_it_begins(read, text, reader):
    assert read(text) == [f'{BOTH}: "A creak."', f'To {reader} alone: "a rope."']


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("For Brunhild's eyes only: a rope.", 'To Brunhild alone: "For Brunhild\'s eyes only: a…"'),
        ("Ah.\n\nOnly Osric sees it.", f'{BOTH}: "Ah." To Osric alone: "Only Osric sees it."'),
        ("Psst Osric - a rope.", 'To Osric alone: "Psst Osric - a rope."'),
        ("TELL everyone: Only Osric sees it.", 'To Osric alone: "Only Osric sees it."'),
        ("NARRATE Only Osric sees it.", 'To Osric alone: "Only Osric sees it."'),
        ("SECRET Osric, you see a rope.", 'To Osric alone: "Osric, you see a rope."'),
        ("SECRET Ah.\n\nEveryone roll!", 'To Brunhild alone: "Ah." To everyone: "Everyone roll!"'),
        ("SECRET Ah.\n\nMeanwhile it rains.", 'To Brunhild alone: "Ah." To everyone: "Meanwhile it rains."'),
        ("TELL everyone: Ah.\n\nIt is yours.", 'To everyone: "Ah."'),
    ],
)
def test_words_that_seem_to_be_for_other_readers_are_held_and_each_way_names_its_readers(read, text, first):
    assert read(text)[0] == f"? {first}" and all(each.startswith("? To ") for each in read(text)[1:])


@pytest.mark.parametrize(
    "text",
    [
        "SECRET Only you see that Osric is lying.",
        "SECRET Keep this from Osric, but it is a fake.",
        "SECRET Everyone in the inn is lying.",
        "Osric, you are next through the door.",
        "TELL everyone: Only Sprat knows the way.",
    ],
)
def test_words_that_only_speak_of_others_go_at_once(read, text):
    assert [each[0] for each in read(text)] == ["T"]


def test_an_aside_can_be_parted_from_its_paragraph_for_anyone_whom_it_names(read):
    ways = read("Ah. Osric, you feel guilty, but the others can't tell.")
    assert f'? {BOTH}: "Ah." To Osric alone: "Osric, you feel guilty, but…"' in ways


def test_an_aside_can_be_parted_from_the_middle_of_a_paragraph(read):
    ways = read("Ah. (Only you see it.) He begs.")
    assert f'? {BOTH}: "Ah." To Brunhild alone: "(Only you see it.)" {BOTH}: "He begs."' in ways


def test_a_button_that_parts_an_answer_is_read_whole(read):
    assert read('ANSWER "1" Ah.\nANSWER "1" SECRET Yours.') == [
        f'{BOTH}: "Ah."',
        'To Brunhild alone: "Yours."',
    ]


def test_held_words_and_their_ruling_outlast_an_unclear_reply(club):
    words = "Between you and me, the rope is yours.\n\nGIVE Brunhild a rope"
    *_, query = heard(club, words, club.last(REFEREE))
    *nothing, query = heard(club, "Hmm, what would you do", query)
    assert nothing == ["", ""]
    *_, query = heard(club, "Looks good", query)
    assert club.character()["sheet"]["gear"] == ["rope"]
    hers, his, _ = heard(club, "1", query)
    assert "To you alone: Between you and me" in hers and not his


def test_a_tapped_button_is_not_queried_again(club):
    words = "Only Osric sees it, " + "and so does the whole of the rest of the world, " * 3 + "in truth."
    *_, query = heard(club, f"TELL everyone: {words}", club.last(REFEREE))
    tap = club.letter(REFEREE, f"TELL everyone: {words}\n\nKey: {key_of(query)}", keyed=False)
    assert [mail.to for mail in answers_to(club, tap) if words in mail.text][:2] == [ANN, BOB]


def test_he_is_asked_who_is_to_read_what_he_adds_to_a_secret(club):
    *_, receipt = heard(club, "A voice.\n\nSECRET It is your mother's.\n\nShe is cross.", club.last(REFEREE))
    *nothing, query = heard(club, "She also says that the dwarf must die.", receipt)
    *_, receipt = heard(club, "just to her", query)
    *_, query = heard(club, "And there is a smell of soup.", receipt)
    *_, receipt = heard(club, "2", query)
    heard(club, "It is leek, with a little barley.", receipt)
    club.run_turn()
    his, hers = (club.last(each, "report").text for each in (BOB, ANN))
    assert nothing == ["", ""] and "A voice.\n\nAnd there is a smell of soup.\n\nIt is leek" in his
    assert "mother's.\n\nShe is cross.\n\nTo you alone: She also says" in hers
    assert not any(word in mail.text for mail in club.mails(BOB) for word in ("mother", "cross", "dwarf"))


def test_a_players_reply_to_a_private_mail_is_secret_and_one_to_any_other_is_not(club):
    heard(club, "A creak. SECRET It is the guild's mark.", club.last(REFEREE))
    *_, open_part, secret = club.mails(ANN)
    receipt = club.send(ANN, "I knock the guild's way.", answering=secret)
    club.send(ANN, "I give the guild's word too.", answering=receipt)
    club.send(ANN, "I light a lamp.", answering=open_part)
    club.run_turn()
    assert "lamp" in club.last(BOB).text and "guild" not in club.last(BOB).text


@pytest.mark.parametrize(
    ("plea", "questions"),
    [
        ("Oh no, keep that secret please", 1),
        ("Oops, that was meant to be private. I also take his boots.", 2),
        ("yes keep it secret please", 1),
        ("Oh no, don't let them see the bit about the boots!", 2),
        ("I take his boots.\nKEEP SECRET", 2),
    ],
)
def test_a_player_hides_his_action_in_his_own_words(club, plea, questions):
    club.send(ANN, plea)
    assert len(club.show()["questions"]) == questions
    club.run_turn()
    assert not any(words in club.last(BOB).text for words in ("I look", "boots"))


def test_he_is_told_when_it_is_too_late_to_hide(club):
    club.send(REFEREE, "You see a rope.")
    assert "no DO of yours waits to be hidden" in club.send(ANN, "KEEP SECRET").text


@pytest.mark.parametrize(
    "words",
    [
        "Looks good",
        "Yes that's right",
        "Go on then",
        "Yes, do both",
        "👍",
        "No I meant yes, confirm the damage",
    ],
)
def test_a_yes_in_any_words(words):
    assert talk.yes_in(words)


@pytest.mark.parametrize(
    "words",
    [
        "Thanks",
        "No",
        "Don't confirm",
        "Can I confirm later?",
        "Right. The door opens.",
        "Yes but make it 3",
        "Yes, give her the sword instead",
        "Ok?",
    ],
)
def test_what_is_no_yes(words):
    assert not talk.yes_in(words)
