import email
import email.policy
import json
import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from pbem.audit.rolls import RollFilter
from pbem.host.core.sitting import look
from pbem.host.queries.roll_log import find_rolls
from tests.club import ANN, BOB, REFEREE, pbem
from tests.old_names import add_old

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def rest_after_a_wound(club):
    club.ok("rule", "vale", "SET Brunhild max_swd 9", "--why", "test")
    club.ok("rule", "vale", "SET Brunhild arms 2", "--why", "an ogre")
    club.send(ANN, "REST 7")
    club.run_turn()


@pytest.fixture
def rested(swords_club):
    """The report of a wounded fighter who mailed REST 7."""
    return swords_club.once(rest_after_a_wound).last(ANN, "report")


def test_a_resting_fighter_sees_each_days_d4_and_his_arms_stop_at_the_maximum(rested):
    report = rested.report
    rolls = {roll["day"]: roll["faces"][0] for roll in report["rolls"] if roll["purpose"] == "regrowth"}
    arms = 2
    for day in report["days"]:
        assert (day["day"] in rolls) == (arms < 9)
        arms = min(9, arms + rolls.get(day["day"], 0))
        assert day["swd_end"] == arms
    assert (len(report["days"]), report["character"]["swd"]) == (7, 9)
    for day, face in rolls.items():
        assert f"day {day}, regrowth, Brunhild: d4: {face}" in rested.text
        assert f"day {day}, regrowth, Brunhild: d4: {face}" in rested.sent.html


def test_verify_accepts_the_mail_and_its_attachment_without_a_host(rested, swords_club, tmp_path):
    (tmp_path / "report.json").write_bytes(rested.sent.attachments["report.json"])
    for file in (rested.path, tmp_path / "report.json"):
        result = pbem("-C", tmp_path, "verify", file, "--previous", swords_club.last(ANN, "welcome").path)
        assert (result.status, result.out.splitlines()[-1][:10]) == (0, "consistent")
    assert pbem("verify", rested.path, "--previous", swords_club.last(BOB, "welcome").path).status == 1


@pytest.mark.parametrize("part_type", ["text/plain", "text/html", "application/json"])
def test_verify_refuses_the_mail_with_one_face_changed(rested, tmp_path, part_type):
    message = email.message_from_bytes(rested.raw, policy=email.policy.default)
    part = next(part for part in message.walk() if part.get_content_type() == part_type)
    if part_type == "application/json":
        report = rested.report
        roll = report["rolls"][-1]
        roll["total"] = roll["faces"][0] = roll["faces"][0] % 4 + 1
        part.set_content(json.dumps(report).encode(), "application", "json", filename="report.json")
    else:
        changed = re.sub(
            r"(regrowth, Brunhild: d4: )(\d)",
            lambda m: f"{m[1]}{int(m[2]) % 4 + 1}",
            part.get_content(),
            count=1,
        )
        part.set_content(changed, subtype=part.get_content_subtype())
    (tmp_path / "forged.eml").write_bytes(bytes(message))
    result = pbem("verify", tmp_path / "forged.eml")
    assert (result.status, result.out.splitlines()[-1][:6]) == (1, "FAILED")


def test_report_json_has_the_promised_keys_and_no_key_or_other_seed(rested, swords_club):
    promised = {
        "campaign",
        "turn",
        "deadline",
        "character",
        "streams",
        "rolls",
        "next_commitment",
        "chain",
        "days",
    }
    assert promised <= rested.report.keys()
    assert rested.report["character"] == swords_club.character()
    assert [roll["id"] for roll in rested.report["rolls"]] == list(range(1, len(rested.report["rolls"]) + 1))
    assert re.search(r"Key: (\w+)", rested.text)[1] not in json.dumps(rested.report)
    with look(swords_club.host, "vale", swords_club.now) as sitting:
        others = {
            each.stream.seed
            for each in find_rolls(sitting, RollFilter())
            if not each.roll.stream.startswith("p1/")
        }
    assert others and not [seed for seed in others if seed in rested.text + json.dumps(rested.report)]


def test_a_suggestion_is_a_link_whose_mail_is_taken_as_orders(rested, swords_club):
    links = re.findall(r'href="(mailto:[^"]+)"', rested.sent.html)
    link = urlsplit(unescape(links[rested.report["suggestions"][0]["number"] - 1]))
    receipt = swords_club.send(ANN, parse_qs(link.query)["body"][0], keyed=False)
    assert (receipt.kind, link.path) == ("receipt", rested.headers["Reply-To"])
    assert "Not taken" not in receipt.text and "Not read" not in receipt.text
    assert swords_club.character()["orders"] == rested.report["suggestions"][0]["orders"]


@on_sqlite
def test_a_long_roll_log_continues_in_an_attachment(club):
    club.ok("campaign", "set", "vale", "days", "60")
    club.send(ANN, "\n".join(["ROLL 1000d1000000"] * 10 + ["FISH 60"]))
    club.run_turn()
    report = club.last(ANN, "report")
    assert len(report.sent.html.encode()) < 90_000
    assert report.sent.attachments["rolls.txt"].count(b"\n") == len(report.report["rolls"]) == 71
    club.ok("verify", report.path)


@on_sqlite
def test_long_speeches_give_way_in_the_html_before_the_story_does(club):
    for player in (ANN, BOB):
        club.send(player, "\n\n".join(f"SAY {n} " + "&" * 3900 + " end" for n in range(2)))
    club.run_turn()
    report = club.last(ANN, "report")
    assert len(report.sent.html.encode()) < 90_000 and "too long to show" not in report.sent.html
    assert report.text.count("& end") == report.sent.attachments["rolls-and-days.txt"].count(b"& end") == 4


HOSTILE = [
    "<script>alert(1)</script>",
    "=1+1 cmd",
    "{{ x }}{% if",
    "Red\x1b[31m\x07",
    "Two\r\nBcc: x",
    "Rob'); --",
]


def test_what_users_write_stays_text(swords_club):
    club, names = swords_club, {}
    for number, name in enumerate(HOSTILE):
        add_old(club, name, cy := f"cy{number}@example.org")
        shown = names[cy] = club.show()["characters"][-1]["name"]
        assert shown == " ".join(re.sub("[\x00-\x1f]", " ", name).split())
        orders = f"SAY {shown}\nDO {shown}\nDESCRIBE {shown}\nROLL d6 FOR {shown}\nTELL Brunhild {shown}"
        club.send(cy, orders)
    together = " ".join(HOSTILE)
    club.ok("rule", "vale", f"NARRATE {together}", "--why", together)
    club.ok("announce", "vale", together)
    club.run_turn()
    for mail in club.mails():
        assert (
            "<script" not in mail.sent.html
            and "\x1b" not in mail.text + mail.sent.html
            and "Bcc" not in mail.headers
        )
    for cy, shown in names.items():
        assert club.last(cy, "report").subject.endswith(shown)
        assert f"{shown} says: {shown}" in club.last(ANN, "report").text
        assert shown in club.last(REFEREE, "digest").text
        club.ok("verify", club.last(cy, "report").path)
    for command in (
        "show vale",
        "rolls vale",
        "player list vale",
        "mail list",
        *(f"mail show in-{number}" for number, _ in enumerate(HOSTILE, 1)),
        "stats vale",
    ):
        assert not re.search("[\x00-\x09\x0b-\x1f]", club.ok(*command.split()))
    assert not re.search(r'(^|,)"?[=+@]', club.ok("rolls", "vale", "--format", "csv"), re.MULTILINE)


@pytest.mark.parametrize("part", ["plain", "html"])
def test_verify_refuses_a_face_changed_in_the_ledger_alone(rested, tmp_path, part):
    message = email.message_from_bytes(rested.raw, policy=email.policy.default)
    body = message.get_body((part,))
    changed, count = re.subn(r"(?<=\(d4: )\d", lambda m: str(int(m[0]) % 4 + 1), body.get_content(), count=1)
    body.set_content(changed, subtype=part)
    (tmp_path / "forged.eml").write_bytes(bytes(message))
    assert count == 1 and "table headed" in pbem("verify", tmp_path / "forged.eml").out


def test_a_receipt_serves_as_the_previous_mail(rested, swords_club):
    result = pbem("verify", rested.path, "--previous", swords_club.last(ANN, "receipt").path)
    assert (result.status, "previous mail committed to" in result.out) == (0, True)


def test_a_doctored_sheet_or_ledger_fails_against_the_log(rested, swords_club, tmp_path):
    sheet, ledger = (json.loads(rested.sent.attachments["report.json"]) for _ in range(2))
    file = tmp_path / "report.json"
    sheet["character"]["gold"] = 9000
    ledger["days"][3]["severed"] = ledger["days"][3]["healed"] = 1
    for report, named in ((sheet, "character.gold"), (ledger, "days[3].")):
        file.write_text(json.dumps(report))
        result = swords_club.run("verify", "vale", "--against", file)
        assert result.status == 1 and named in result.out, result.out
