import pytest

from pbem.engine.reading.findings import Line
from pbem.engine.reading.free_form import FreeFormReader
from pbem.engine.reading.lexicon import Lexicon
from pbem.engine.reading.pasting import with_pasted
from pbem.engine.reading.reader import Reader
from pbem.engine.reading.recogniser import Recogniser
from pbem.engine.reading.signatures import unsigned
from pbem.host.inbound.submit import mail_book
from tests.club import ANN, REFEREE, Club
from tests.games.tabletop.tables import ANN_OF_BX, table
from tests.host.replies import confirmation

STORY = "the whole mail, as a DO"
BELL = """title = "The Bell"
texts.job = ["doctor", "priest"]
numbers.pow = "1d6"
gauges = { hp = "1d4", sanity = "pow" }
lists.gear = []
"""


@pytest.mark.parametrize(
    ("mail", "orders"),
    [
        ("I creep up and listen. ROLL 1d6", "DO I creep up and listen. | ROLL 1d6"),
        ("I charge (ROLL attack) and yell DROP IT", "DO I charge ¶ and yell DROP IT | ROLL attack"),
        (
            "DO search the desk\nand under it\nhp -1\nDO leave",
            "DO search the desk ¶ and under it | DO leave | ADJUST hp -1",
        ),
        ("Hi Tom,\n\nI hide.\n\nThen I run.\n\nCheers,\nAnn", "DO I hide. ¶ Then I run."),
        ("Ouch! I take 3 damage. I run.", "DO Ouch! I run. | ADJUST hp -3"),
        ("I drop my sword and surrender", 'DO I drop my sword and surrender | DROP "sword" FROM gear'),
        ("Open the door\nAttack\nRun away", "DO Open the door ¶ Attack ¶ Run away"),
        ("ROLL 1d6\nAnn\n0113 496 0000", "ROLL 1d6"),
        ("set luck 10/10", "set luck 10/10"),
        ("add a rope", "add a rope"),
        ("SECRET I take it. ROLL 1d6. Then I hide it", "SECRET I take it. ¶ Then I hide it | ROLL 1d6."),
        ("I'm down to 4 hp", "SET hp 4"),
        ("+25 gold", "ADJUST gold +25"),
        ("STR 12 DEX 13\nClass: elf\nGear: axe", "SET STR 12 DEX 13 | SET Class: elf | ADD Gear: axe"),
        ("save vs poison", "ROLL 1d20 vs 12[death] FOR death save"),
        ("roll 1d20+strr", "DO roll 1d20+strr | ROLL 1d20+strr"),
        ("Tell Osric to wait", "Tell Osric to wait"),
        ("Set fire to the barn", STORY),
        ("Add a log to the fire", STORY),
        ("I drop to the floor", STORY),
        ("Roll under the table", STORY),
        ("Test the ice with my pole", STORY),
        ("Describe the room", STORY),
        ("Say nothing and wait", STORY),
        ("Tell me more", STORY),
        ("I tell Osric to wait and open the door", STORY),
        ("If it hits me I take 3 damage", "DO * | ?hp -2"),
        ("I spend 10 gold on ale", "DO * | ADJUST gold -10"),
        ("I spend 10 gold on ale and take 3 damage", "DO * | ADJUST gold -10 | ADJUST hp -3"),
        ("I spend 10 gold", "ADJUST gold -10"),
        ("I pay the guard five gold", "DO * | ?gold -2"),
        ("I spend 10 silver on ale", "DO * | ?no number called silver"),
        ("I spend 10 minutes on it", STORY),
        ('I say "I want 10 gold"', STORY),
        ("I'm down to 4 matches", 'DROP all but 4 "matches" FROM gear'),
        ("I light one match", "DO * | ?DROP 2 matches"),
        ("I'm down to 2 friends", STORY),
        ("Dex roll please", "ROLL 1d20 <= 7[dex] FOR dex test"),
        ("I'd like to make a Dex roll on the ice", "DO * | ROLL 1d20 <= 7[dex] FOR dex test for the ice"),
        ("I'd like to make an Occult roll", "DO * | ?no dice were rolled"),
        ("Can I roll?", "DO * | ?no dice were rolled"),
        ("I have a roll of cloth", STORY),
        ("Do I see anything?", STORY),
        ("Yes", STORY),
        ("2", STORY),
        ("I dial 555 01234", STORY),
        ("luck -1", "ADJUST luck -1"),
        ('"Drop the sword!"', STORY),
        ('I shout "Stop! Drop the sword! You, DROP the sword!" and draw', STORY),
    ],
)
def test_what_is_no_order_is_story(mail, orders):
    played = table("bx", ANN_OF_BX)
    played.send("p1", "ADD sword, 6 matches")
    book, view = mail_book(played.game, for_referee=False), played.game.view(played.campaign, "p1")
    reader = FreeFormReader(Recogniser(Lexicon(book, view, {"hearer": lambda _: ["Osric"]})))
    found = reader.read(mail.split("\n"))
    orders, _, hint = ("DO *" if orders is STORY else orders).replace("*", mail).partition(" | ?")
    assert " | ".join(each.text for each in found if isinstance(each, Line)) == orders
    assert [hint in each.why for each in found if not isinstance(each, Line)] == [True] * bool(hint)


@pytest.mark.parametrize(
    ("mail", "made"),
    [
        ("Create Jack Marlowe, thief", 'Jack Marlowe WITH class = "thief"'),
        ("CREATE Kit (elf)", 'Kit WITH class = "elf"'),
        ("CREATE Kit, elf, str 15", 'Kit WITH class = "elf", str 15'),
        ("create Kit the Thief", 'Kit the Thief WITH class = "thief"'),
        ("CREATE Kit the Thief AS elf", 'Kit the Thief WITH class = "elf"'),
        ("CREATE Kit, son of Tom AS elf", 'Kit, son of Tom WITH class = "elf"'),
        ("I'd like to be an elf called Sylvie please", 'Sylvie WITH class = "elf"'),
        ("I'm Kit, a magic user", 'Kit WITH class = "magic-user"'),
        ("Call me Kit\nSTR 15, DEX 9\nstr_mod 2\nClass: elf", 'Kit WITH str 15, dex 9, class = "elf"'),
    ],
)
def test_a_class_and_scores_are_read_however_they_are_given(mail, made):
    played = table("bx", "")
    book, view = mail_book(played.game, for_referee=False), played.game.view(played.campaign, played.join())
    sees, lines = Recogniser(Lexicon(book, view, {"nameless": lambda _: [""]})), mail.split("\n")
    order = book.parse(with_pasted(Reader(sees).read(lines), lines, sees)[0][0].text, view)
    assert (order.text(), book.parse(order.text(), view)) == (f"CREATE {made}", order)


@pytest.mark.parametrize(
    ("foot", "is_story"),
    [
        ("Ann x", False),
        ("Nan xx", False),
        ("ann\n\nSent from my iPhone", False),
        ("Ann Price", False),
        ("Charge", True),
        ("Ann runs", True),
        ("The name that I give him is:\nAnn", True),
    ],
)
def test_only_a_name_is_taken_from_the_foot_of_a_story(foot, is_story):
    last = foot.removesuffix("\n\nSent from my iPhone").split("\n")[-1]
    assert (last in unsigned(f"I hide.\n{foot}".split("\n"), "Ann Price")) == is_story


def test_a_newcomer_pastes_his_sheet_and_plays(tmp_path):
    (file := tmp_path / "bell.toml").write_text(BELL)
    with Club(tmp_path / "host") as club:
        club.ok("campaign", "new", "vale", "--game", "tabletop", "--adventure", file, "--referee", REFEREE)
        club.ok("player", "add", "vale", ANN)
        club.tick()
        assert "For your job, choose doctor or priest" in club.last(ANN, "invitation").text
        assert "Choose doctor or priest" in club.send(ANN, "Create Jack, reporter").text
        club.send(ANN, "I'd like to be a priest called Jack please\nHP 9\nPOW 65\nGear: 6 matches")
        assert "vale · the bell" in club.last(ANN, "welcome").text.lower()
        letter = club.letter(
            ANN, "DROP a match\nI'm down to 3 matches\nI pay him with 2 matches.\nMartin", written=club.now
        )
        club.drop(letter.replace(f"From: {ANN}".encode(), f"From: Martin Hale <{ANN}>".encode()))
        club.tick()
        assert "your sheet is unchanged" in club.last(ANN, "receipt").text
        (jack,) = club.show()["characters"]
        assert jack["orders"] == ["DO I pay him with 2 matches"]
        assert jack["sheet"] == {"job": "priest", "pow": 65, "gear": ["3 matches"]} | {
            "hp": 9,
            "max_hp": 9,
            "sanity": 65,
            "max_sanity": 65,
        }
        assert "SET field value, ...:" in club.send(ANN, "HELP").text


@pytest.fixture
def keep(tmp_path):
    with Club(tmp_path / "host") as club:
        yield club.started("tabletop", "--adventure", "bx")


def asked_rolls(club):
    return club.ok("rolls", "vale", "--purpose", "asked-roll", "--format", "csv").count("asked-roll")


def test_rolls_are_answered_in_the_receipt_from_the_promised_stream(keep):
    welcome = keep.last(ANN, "welcome")
    keep.send(ANN, "I attack.")
    before = len(keep.mails(ANN))
    receipt = keep.send(ANN, "SET str 18\nI attack.\nROLL attack\nROLL nonsense\nhp +0\nROLL damage")
    (stream,) = receipt.report["streams"]
    assert (receipt.kind, len(keep.mails(ANN))) == ("receipt", before + 1)
    assert stream["commitment"] in welcome.text and "committed after" not in receipt.text
    assert f"rolls 1d6+3[str_mod] for damage: {receipt.report['rolls'][1]['total']}." in receipt.text
    assert receipt.report["next_between_commitment"] in receipt.text
    checked = keep.ok("verify", receipt.path, "--previous", welcome.path)
    assert "modifiers of 2 rolls are those ordered" in checked and "committed beforehand" not in checked
    assert keep.character()["orders"] == ["DO I attack"] * 2
    keep.run_turn()
    assert "verified" in keep.ok("verify", "vale", "--against", receipt.path)


def test_a_roll_written_before_its_commitment_was_out_is_marked(keep):
    keep.wait(minutes=5)
    early = keep.now
    assert "committed after" not in keep.send(ANN, "ROLL 1d6").text
    assert "committed after" in keep.send(ANN, "ROLL 1d6", written=early).text
    assert "committed after" in keep.send(ANN, "TEST dex\ndex +1\nTEST dex").text


def test_no_second_delivery_check_or_redo_gives_a_second_chance(keep, tmp_path):
    keep.run_turn()
    keep.wait(minutes=1)
    letter = keep.letter(ANN, "ROLL 1d1000000\nADD rope")
    for _ in range(2):
        keep.drop(letter)
        keep.tick()
    promised = keep.last(ANN, "receipt").report["next_between_commitment"]
    (file := tmp_path / "orders").write_text("ROLL 1d1000000")
    previewed = keep.ok("check", "vale", ANN, file)
    assert "was not rolled again" in keep.run("turn", "redo", "vale", "--why", "a slip").err
    assert (asked_rolls(keep), keep.character()["sheet"]["gear"]) == (1, ["rope"])
    (stream,) = keep.send(ANN, "ROLL 1d1000000").report["streams"]
    assert stream["commitment"] == promised and stream["seed"] not in previewed
    assert "verified" in keep.ok("verify", "vale")


def test_the_referees_dice_are_rolled_once_he_confirms(keep):
    asked = keep.send(REFEREE, "ADJUST Brunhild xp +1d1000000\nWHY a dragon")
    assert keep.character()["sheet"]["xp"] == 0
    keep.send(REFEREE, confirmation(asked))
    xp = keep.character()["sheet"]["xp"]
    assert f"for the change to xp: {xp}." in keep.last(ANN).text
    assert "verified" in keep.ok("verify", "vale")
