import hashlib
import json
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from pbem.audit.mailed import read_mailed
from pbem.audit.report import verify_report
from pbem.engine.dice import derive_faces, stream_key
from pbem.engine.json_forms import roll_line
from pbem.engine.registry import find_game
from pbem.mail.outgoing import open_sent
from pbem.reports.check_page import check_page
from pbem.testing import Rehearsal
from tests.audit.campaigns import lake, report_of, void
from tests.club import ANN, BOB
from tests.released import archive
from tests.reports.check_page.conftest import Checker
from tests.reports.check_page.forging import EDITS, forged

SEED = "0123456789abcdef" * 4
VECTORS = [
    ("", "swd", 0, [6, 6, 6], [1, 2, 1]),
    ("REST 3", "regrowth", 0, [4], [2]),
    ("REST 3", "regrowth", 1, [4], [1]),
    ("REST 3", "regrowth", 2, [4], [1]),
    ("REST 3\nBUY 1 arm", "attack", 0, [12], [8]),
    ("DO grüßen", "damage", 5, [6, 6, 8, 6], [2, 2, 4, 3]),
    ("", "test", 0, [100], [33]),
]
DICE = "2d6+1d4-1, 10-1d4, 0-2d6-3, 4d6kh3, 1d20+5 dis, 5d2!dh1x10, 4dF, 3x 3d6, 1d20-2 vs 15, 2x 4dFkl2-1d2!"
WITH_FIELDS = "1d20+str-dex+1 vs 5, 1d20 under dex-2, 2x 5d6! hits 5 vs str, 9-1d4+(dex/2) FOR x BY y"


@cache
def careers():
    """For each player of each game, his welcome and then his reports."""
    found = []
    for game in ("swords", "swordhands", "swarm", "backswords", "tabletop", "fishing"):
        played = Rehearsal(find_game(game), seed="check")
        mails = {(player := played.join(name)): [report_of(played, player)] for name in ("Åsa", "Osric")}
        for turn in range(1, 7 if game == "swords" else 3):
            if turn == 1 and game != "swords":
                played.send("p1", *(f"ROLL {dice} FOR Luck" for dice in DICE.split(", ")))
                if game == "tabletop":
                    played.send("p2", "SET str 1, hp 9/9")
                    played.send(
                        "p1",
                        "SET str 2, dex 11, hp 9/9",
                        *(f"ROLL {dice}" for dice in WITH_FIELDS.split(", ")),
                    )
                played.run_turn()
            else:
                played.play_demo_turn()
            for player, reports in mails.items():
                reports.append(report_of(played, player))
        found += mails.values()
    return found


@cache
def from_1_0_0():
    mails = (open_sent(archive.unpack(path)) for path in sorted(archive.HERE.rglob("*.eml.xz")))
    return [json.loads(mail.attachments["report.json"]) for mail in mails]


def honest():
    return [report for career in careers() for report in career] + from_1_0_0()


@pytest.fixture
def reports():
    """Turns 1 to 3, to edit."""
    return [report_of(lake(turns)) for turns in (1, 2, 3)]


def test_the_published_vectors(checker):
    commitment = "a8ae6e6ee929abea3afcfc5258c8ccd6f85273e0d4626d26c7279f3250f77c8e"
    assert checker.page.evaluate("(seed) => commitmentOf(seed)", SEED) == commitment
    for *roll, faces in VECTORS:
        assert checker.page.evaluate("(roll) => facesOf(...roll)", [SEED, *roll]) == faces


def test_its_hash_is_right_at_every_length_of_padding(checker):
    texts = ["é"[: length % 2] + "x" * length for length in range(200)]
    digests = checker.page.evaluate("(texts) => texts.map(commitmentOf)", texts)
    assert digests == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


def test_a_value_that_would_favour_low_faces_is_drawn_again(checker):
    """No real die is ever seen to need it, but one of 2**63 + 1 sides does every other time."""
    sides, script = (
        2**63 + 1,
        "([seed, sides]) => facesOf(seed, '', 'test', 0, Array(40).fill(BigInt(sides)))",
    )
    faces = checker.page.evaluate(script, [SEED, str(sides)])
    assert faces == pytest.approx(derive_faces(stream_key(SEED, ""), "test", 0, [sides] * 40), rel=1e-12)


def test_honest_reports_of_every_game_and_release_hold_and_are_listed_as_mailed(checker):
    assert {"regrowth", "asked-roll"} <= {roll["purpose"] for each in honest() for roll in each["rolls"]}
    for report, (fault, lines, _) in zip(honest(), checker.audit([[each] for each in honest()]), strict=True):
        assert not fault
        assert lines == [roll_line(roll, number) for number, roll in enumerate(read_mailed(report)[1], 1)]


def test_each_keeps_the_promise_of_the_one_before_in_either_order(checker):
    pairs = [pair[::way] for career in careers() for pair in pairwise(career) for way in (1, -1)]
    for fault, _, holds in checker.audit(pairs):
        assert not fault and "promised" in holds


def test_it_agrees_with_verify_on_seeded_forgeries(checker):
    random, sources = Random(1), [report for report in honest() if report["rolls"]]
    with_notation = [report for report in sources if any("notation" in roll for roll in report["rolls"])]
    cases = [forged(random, random.choice(each)) for each in (sources, with_notation) for _ in range(250)]
    caught = Counter()
    for (report, edit), (fault, *_) in zip(cases, checker.audit([[each] for each, _ in cases]), strict=True):
        failure = verify_report(report).failure
        assert bool(fault) == bool(failure), (edit, fault, failure)
        caught[edit] += bool(fault)
    assert len(+caught) == len(EDITS) and caught.total() < len(cases)


def test_it_agrees_with_verify_on_swapped_dice(checker):
    pairs = [
        (earlier | {"next_commitment": "a" * 64}, later) for c in careers() for earlier, later in pairwise(c)
    ]
    assert not any(verify_report(later, previous=earlier).ok for earlier, later in pairs)
    for fault, *_ in checker.audit([pair[::way] for pair in pairs for way in (1, -1)]):
        assert "swapped" in fault


@pytest.mark.parametrize("reopened", [False, True])
def test_a_turn_that_ran_again_is_no_forgery(checker, reopened):
    played = lake(2)
    voided = report_of(played)
    void(played, reopened=reopened)
    played.send("p1", "FISH 2") if reopened else None
    played.run_turn()
    for files in (voided, report_of(played)), (report_of(played), voided):
        assert checker.choose(*files) == "consistent"
        assert ("the ones that the earlier file promised" in checker.text) == reopened


def test_a_player_checks_what_check_sent_him_and_a_wrong_pair_is_no_forgery(checker, swords_club):
    assert checker.verdicts() == "" and "cannot run" not in checker.text
    for _ in range(2):
        swords_club.send(ANN, "ROLL 2d6")
        swords_club.run_turn()
    sent = swords_club.send(ANN, "CHECK").sent.attachments
    assert checker.choose(sent["report.json"], sent["report-before.json"]) == "consistent"
    assert "earlier file promised" in checker.text and "What cannot be checked" in checker.text
    assert checker.page.evaluate("document.documentElement.scrollWidth") == 390
    for other, why in (
        (swords_club.last(ANN, "welcome").report, "a report came between them"),
        (swords_club.mails(BOB, "report")[0].report, "different players"),
        (report_of(lake(1)), "different campaigns"),
        (sent["report.json"], "copies of one report"),
    ):
        assert checker.choose(other, sent["report.json"]) == "consistent" and why in checker.text


@pytest.mark.parametrize("way", [1, -1])
def test_two_files_may_come_one_after_the_other(checker, reports, way):
    earlier, later = reports[:2]
    assert [checker.choose(each) for each in (earlier, later)[::way]] == ["consistent"] * 2
    assert "earlier file promised" in checker.text
    checker.page.click("text=Start again")
    assert checker.verdicts() == ""
    swapped = earlier | {"next_commitment": "a" * 64}, later
    assert [checker.choose(each) for each in swapped[::way]] == ["consistent", "FAILED"]


def test_a_file_that_does_not_belong_with_the_last_takes_its_place(checker, reports):
    edited = reports[2] | {"rolls": reports[2]["rolls"][1:]}
    files = edited, reports[2], edited, reports[0]
    assert [checker.choose(each) for each in files] == ["FAILED", "consistent"] * 2
    assert "a report came between them" in checker.text


def test_a_forged_earlier_report_is_named(checker, reports):
    reports[0]["rolls"][-1]["total"] += 1
    assert checker.choose(*reports[:2]) == "FAILED" and "wrong in the report for turn 1" in checker.text


def test_a_file_can_put_neither_a_verdict_nor_markup_on_the_page(checker, reports):
    report, words = reports[0], "FAILED con\u200bsistent Veri\u00adfied provably fair <img src=x>"
    report["campaign"] = report["character"]["name"] = report["rolls"][0]["actor"] = words
    assert checker.choose(report, name=words) == "consistent" and "<img src=x>" in checker.text
    report["rolls"][0]["notation"] = words
    assert checker.choose(report, name=words) == "FAILED" and "sistent" not in checker.text
    assert checker.choose(b"?", name=words) == ""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_report_reads_the_same_however_it_was_saved(checker, encoding):
    played = lake(0)
    played.send("p2", "LUCK grüßen", "FISH 7")
    played.run_turn()
    text = json.dumps(report_of(played, "p2"), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    saved = ("\ufeff" * (encoding == "utf-16-be") + text).encode(encoding)
    assert checker.choose(saved) == "consistent" and "LUCK grüßen" in checker.text


def test_a_wrong_file_is_not_called_a_forgery(checker, reports, tmp_path):
    assert checker.choose(reports[0]) == "consistent"
    for files, why in (
        ([archive.unpack(archive.RELEASES[0] / "report.eml.xz")], "is a whole mail"),
        ([b"\x89PNG\r\n\x1a\n\xff\x00"], "is not a report"),
        ([b""], "is not a report"),
        ([b"null"], "is not a report"),
        ([json.dumps(reports[0]).encode()[:300]], "cut short"),
        ([reports[0] | {"rolls": [None]}], '"id" of roll #1 cannot be read'),
        (reports, "or two"),
    ):
        assert checker.choose(*files) == "" and why in checker.text
    with (tmp_path / "film.mov").open("wb") as film:
        film.truncate(2**30)
    checker.page.set_input_files("input", tmp_path / "film.mov")
    checker.page.wait_for_selector("text=film.mov is over 20 MB")
    assert checker.verdicts() == ""


def test_its_policy_forbids_any_request(checker):
    assert checker.page.evaluate("fetch('data:,x').then(() => 'fetched', () => 'refused')") == "refused"


def test_it_works_over_plain_http_where_the_browser_has_no_hashes(chromium, reports):
    checker = Checker(chromium, "http://club.test/check.html")
    checker.page.route("**", lambda route: route.fulfill(body=check_page(), content_type="text/html"))
    assert checker.open().page.evaluate("crypto.subtle") is None
    assert checker.choose(reports[0]) == "consistent" and checker.requests == [checker.address]


def test_with_scripts_off_it_says_what_to_do(chromium, checker):
    text = Checker(chromium, checker.address, java_script_enabled=False).open().text
    assert "open it in an up-to-date web browser" in text and "Choose report.json" not in text
