"""Campaigns that are played on a host, by command and by mail."""

import email
import json
import re
from io import BytesIO

from PIL import Image

from tests.club import ANN, BOB, POLICY, REFEREE
from tests.released import archive
from tests.released.scenarios.stage import HERE

CAT, DOT = "cat@example.org", "dot@example.org"
DEPUTY, WATCHER = "deputy@example.org", "watcher@example.org"
HOUSE_RULES = ["players_roll=true", "bonus_cap=true", "defence=true", "sundering=soak", "convictions=true"]


def turn(club, name):
    club.ok("turn", "run", name, club.show(campaign=name)["turn"])


def resume(club, name):
    """One that was imported, and so has no addresses."""
    for seat in json.loads(club.ok("player", "list", name, "--json")):
        if seat["status"] != "left":
            club.ok("player", "set", name, seat["player"], "--email", f"{seat['player']}@example.org")
    club.ok("campaign", "resume", name)


class Evening:
    """One campaign of a club."""

    def __init__(self, club, name, *options):
        self.club, self.name = club, name
        club.ok("campaign", "new", name, "--timezone", "Europe/Berlin", *options)

    def add(self, address, character):
        self.club.ok("player", "add", self.name, address, "--character", character)

    def send(self, address, *lines):
        answer = self.club.send(address, "\n".join(lines))
        assert "Not taken" not in answer.text, answer.text
        return answer

    def confirm(self, address, *lines):
        self.send(address, re.search(r"CONFIRM [A-Z0-9]{8}", self.send(address, *lines).text)[0])

    def rule(self, *rulings):
        for ruling in rulings:
            self.club.ok("rule", self.name, ruling, "--why", "so ruled")

    def turn(self):
        turn(self.club, self.name)

    def redo(self, *options):
        self.club.ok("turn", "redo", self.name, "--why", "a slip", *options)

    def report_of_a_fight(self, address):
        mail = self.club.last(address, "report")
        assert any(roll["purpose"] == "attack" for roll in mail.report["rolls"]), "Change `record.SEED`."
        return mail


def kept_club(club):
    """Plays the host whose database is kept, and returns some of its mail, by the names of their files.

    Stored mail is most of its size, so it sends as little as it can. Orders wait in every campaign.
    """
    mails = {"vale.eml": _vale(club), "fens.eml": _fens(club)}

    ring = Evening(club, "ring", "--game", "swordhands")
    ring.add(ANN, "Brunhild")
    ring.add(BOB, "Osric")
    ring.send(ANN, "CHALLENGE Osric", "DEED disarm him", "REST 2")
    ring.send(BOB, "ACCEPT Brunhild", "TEST luck")

    hive = Evening(club, "hive", "--game", "swarm")
    hive.add(ANN, "Brunhild AS sage")
    hive.send(ANN, "TEST runes SPEND 1", "REST", "DO climb")

    inn = Evening(club, "inn", "--game", "backswords", "--adventure", "examples")
    inn.add(ANN, "Brunhild AS noble")
    inn.rule("BENE Brunhild")
    inn.send(ANN, "BENE", "TEST arm", "ROLL 1d20")
    return mails | _keep(club)


def _keep(club):
    """Everyone who can take part, and the mails that still wait for an answer."""
    keep = Evening(club, "keep", "--game", "tabletop", "--adventure", "bx", "--referee", REFEREE)
    keep.add(ANN, "Brunhild AS thief WITH hp 9/9")
    keep.add(BOB, "Osric")
    club.ok("player", "add", "keep", DEPUTY, "--co-referee")
    club.ok("player", "add", "keep", WATCHER, "--watcher")
    keep.send(BOB, "DO study the map")
    answer = email.message_from_bytes(club.letter(DEPUTY, "It looks like this."), policy=POLICY)
    Image.new("RGB", (120, 120), "red").save(picture := BytesIO(), "PNG")
    answer.add_attachment(picture.getvalue(), "image", "png", filename="map.png")
    club.drop(bytes(answer))
    club.tick()
    keep.turn()
    club.ok("player", "replace", "keep", BOB, CAT)
    receipt = keep.send(ANN, "ROLL attack vs 15", "ROLL 4d6!kh3", "ADD rope", "DO open the door")
    question = club.last(REFEREE)
    request = keep.send(REFEREE, "HURT Brunhild 2", "WHY a loose tile")
    return {"receipt.mail": receipt, "question.mail": question, "request.mail": request}


def _vale(club):
    vale = Evening(club, "vale", "--days", 3)
    vale.add(ANN, "Brunhild")
    vale.add(BOB, "Osric")
    vale.rule("SET Brunhild arms 30", "PLACE 2 skeletons IN Gloveworks 1")
    vale.send(ANN, "STANCE fight", "EXPLORE 6", "LUCK grüße")
    vale.send(BOB, "BUY 20 torches")
    vale.turn()
    vale.rule("PLACE 1 goblin IN Gloveworks 2")
    vale.redo()
    report = vale.report_of_a_fight(ANN)
    vale.send(BOB, "SELL 20 torches", "GO Gloveworks", "GIVE 5 gold TO Brunhild", "DO knock")
    return report


def _fens(club):
    settings = [word for rule in HOUSE_RULES for word in ("--set", rule)]
    fens = Evening(club, "fens", "--adventure", "centerra", "--days", 3, *settings)
    fens.add(ANN, "Brunhild")
    fens.add(BOB, "Osric")
    fens.rule("HURT Osric 20", "HURT Osric 1", "SET Brunhild arms 30", "PLACE 1 verminator IN Pumphouse 1")
    plan = ["BUY 1 wooden shield", "BUY 2 rations", "HIRE Blup", "EXPLORE 4", "QUEST Dunk", "REPEAT"]
    fens.send(ANN, "STANCE fight", "DEFEND block", *plan)
    fens.turn()
    return fens.report_of_a_fight(ANN)


def comings_and_goings(club):
    """All that only a host can put in a log. The campaign `again` is then kept as an export."""
    vale = Evening(
        club, "vale", "--adventure", "starter", "--days", 2, "--referee", REFEREE, "--set", "missed_turns=2"
    )
    vale.add(ANN, "Brunhild")
    vale.add(BOB, "Osric")
    vale.add(CAT, "Cato")
    club.ok("player", "add", "vale", DOT)
    vale.send(DOT, "CREATE Dorrit", "TAG flame", "DESCRIBE Short.", "AWAY UNTIL 14 March")
    vale.rule("SET Brunhild arms 30", "SET Osric arms 30", "HURT Osric 9")
    vale.send(ANN, "EXPLORE 3", "DO knock", "DO shout", "STANCE fight", "LUCK herring", "SAY Onward.")
    vale.send(ANN, "EXPLORE 4", "DO shout", "TELL Osric Come along.")
    vale.send(BOB, "GO Gloveworks", "STANCE avoid")
    vale.send(BOB, "CANCEL", "REST 1", "ROLL 2d6")
    vale.turn()

    # A redo on the same streams, with rulings and next turn's orders to carry over.
    vale.send(REFEREE, "ANSWER Brunhild An echo.", "HEAL Osric 1d4", "ROLL 1d6", "WHY mercy")
    vale.send(BOB, "ALSO REST 1", "DESCRIBE Pale.")
    vale.redo()
    vale.redo()
    vale.turn()

    # A reopened one, on new streams.
    vale.rule("GIVE Osric 900 gold")
    vale.redo("--reopen")
    vale.send(BOB, "BUY 1 arm", "REST")
    vale.turn()

    # A ruling that leaves a stream of the voided turn unused.
    vale.rule("SET Osric arms 31", "HEAL Osric 40")
    vale.redo()
    vale.confirm(BOB, "QUIT")
    vale.confirm(DOT, "RETIRE")
    vale.send(DOT, "CREATE Dorrit II")
    club.ok("adventure", "add", "vale", HERE / "loft.toml", "--why", "more room")
    vale.turn()
    vale.send(CAT, "REST 1")  # He is on leave by now.
    club.ok("player", "add", "vale", BOB, "--character", "Oswin")
    club.ok("campaign", "set", "vale", "days", 3)
    vale.turn()
    club.ok("player", "remove", "vale", DOT)
    vale.send(CAT, "FOLLOW Brunhild", "ROLL 1d6")

    club.ok("export", "vale", club.home / "vale.jsonl")
    club.ok("import", club.home / "vale.jsonl", "--name", "again")
    for address, character in (ANN, "Brunhild"), (BOB, "Oswin"), (CAT, "Cato"):
        club.ok("player", "set", "again", character, "--email", address)
    club.ok("campaign", "resume", "again")
    vale.name = "again"
    vale.turn()


def partings(club):
    """Players who go with no living character, and a redo in which one who rolled is dead."""
    hive = Evening(club, "partings", "--game", "swarm", "--set", "missed_turns=0")
    hive.add(ANN, "Brunhild")
    hive.add(BOB, "Osric")
    hive.add(CAT, "Cato")
    hive.send(ANN, "TEST key", "DO climb")
    hive.send(BOB, "TEST key", "DO dig")
    hive.turn()
    hive.rule("KILL Osric", "ORDERS Cato TEST mallet; DO wait")
    hive.redo()
    hive.confirm(BOB, "QUIT")
    hive.send(ANN, "DO descend")
    hive.confirm(ANN, "QUIT")
    hive.send(CAT, "TEST runes")
    hive.turn()


def second_thoughts(club):
    """Rulings taken back on both sides of a redo, a vote that is counted again, and words for several."""
    saga = Evening(club, "undone", "--adventure", HERE / "saga.toml", "--days", 2, "--referee", REFEREE)
    for address, character in (ANN, "Brunhild"), (BOB, "Osric"), (CAT, "Cato"):
        saga.add(address, character)
    saga.rule("GIVE Brunhild 40 gold")
    saga.send(ANN, "CHOOSE Muster", "DO knock", "TELL Osric, Cato: Stand up.", "TELL referee Hello.")
    saga.send(BOB, "FOLLOW Brunhild")
    saga.turn()
    saga.rule("UNDO 1", "HURT Osric 1d2", "UNDO 3", "ANSWER 1 Nobody.", "UNDO 5", "ANSWER 1 Somebody.")
    saga.redo()
    saga.rule("UNDO 7")
    saga.turn()


def upgraded(club):
    """A campaign of the first release, with plans under way, meets today's rules and then the war."""
    old = archive.Log(archive.HERE / "1.0.0/vale.jsonl.xz", "vale")
    (club.home / "old.jsonl").write_bytes(old.export())
    club.ok("import", club.home / "old.jsonl", "--name", "upgraded")
    resume(club, "upgraded")
    turn(club, "upgraded")
    club.ok("adventure", "add", "upgraded", "war", "--why", "the war has come")
    turn(club, "upgraded")


HOSTED = {"upgraded": upgraded, "again": comings_and_goings, "partings": partings, "undone": second_thoughts}
"""Those that are kept as exports, by the name of the campaign."""
