"""A report's mail as it may come back: edited, saved anew by a mail program, or forwarded."""

import email
import email.policy
import json
import re
import textwrap
from email.message import EmailMessage

import pytest

from pbem.audit.report import verify_report
from pbem.host.queries.audit_file import read_saved_report
from pbem.reports.check_page import check_page
from tests.club import ANN, Club
from tests.released import archive
from tests.web.desks import VALE, Referee, words


@pytest.fixture(scope="module")
def war(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("war")) as club:
        club.started("swords").send(ANN, "GO Gloveworks\nEXPLORE 3\nROLL 30d6")
        club.run_turn()
        yield club


@pytest.fixture
def mail(war):
    return war.last(ANN, "report")


def edited(raw, **edits):
    """With a function applied to the text of each part that is named by its subtype."""
    message = email.message_from_bytes(raw, policy=email.policy.default)
    for part in message.walk():
        if edit := edits.get(kind := part.get_content_subtype()):
            old = part.get_payload(decode=True).decode()
            new = edit(old)
            assert new != old
            if kind == "json":
                part.set_content(new.encode(), "application", "json", filename="report.json")
            else:
                part.set_content(new, subtype=kind)
    return bytes(message)


def alone(raw):
    report, printed = read_saved_report(raw)
    return verify_report(report, printed=printed)


def against(club, raw):
    (club.home / "saved.eml").write_bytes(raw)
    return club.run("verify", "vale", "--against", club.home / "saved.eml")


def raise_row(label):
    return lambda text: re.sub(rf"({re.escape(label)}(?:: |</td><td[^>]*>))(?=\d)", r"\g<1>9", text)


@pytest.mark.parametrize("part", ["plain", "html"])
def test_an_edit_to_the_printed_arms_gold_or_story_fails(mail, part):
    for label in ("Arms (SWD)", "Gold", "Armour", "Pack"):
        assert f'prints "{label}: 9' in alone(edited(mail.raw, **{part: raise_row(label)})).failure
    for key in ("summary", "story", "gazette"):
        phrase = max(re.findall(r"\w+ \w+ \w+", mail.report[key][-1]), key=len)
        forged = edited(mail.raw, **{part: lambda text, phrase=phrase: text.replace(phrase, "a dragon")})
        assert f"does not print the {key}" in alone(forged).failure


@pytest.mark.parametrize(
    ("game", "label"), [("swordhands", "Hit points"), ("swarm", "Star"), ("backswords", "Arm")]
)
def test_so_does_one_to_the_sheet_of_any_bundled_game(tmp_path, game, label):
    with Club(tmp_path) as club:
        raw = club.started(game).last(ANN, "welcome").raw
    assert alone(raw).ok and f'"{label}: 9' in alone(edited(raw, plain=raise_row(label))).failure


def test_the_sheet_in_mail_from_1_0_0_is_compared_and_its_story_is_said_not_to_be():
    raw = archive.unpack(archive.RELEASES[0] / "report.eml.xz")
    verdict = alone(raw)
    assert verdict.word == "consistent" and "Arms (SWD), Armour, Gold" in verdict.checked[-1]
    assert any("compared with nothing: summary, story" in line for line in verdict.unchecked)
    assert not alone(edited(raw, html=raise_row("Gold"))).ok


def test_what_a_hosts_template_leaves_out_or_rewords_is_listed_and_does_not_fail(swords_club):
    (swords_club.home / "templates").mkdir(exist_ok=True)
    (swords_club.home / "templates" / "report.j2").write_text(
        '{% set subject = "Ours" %}{{ story.summary | join(" ") | replace("gold", "crowns") }}\n'
        "{{ story.headline }}\n\nGold: 3 in the pot\n"
        '{% include "parts/dice.j2" %}{% include "parts/footer.j2" %}'
    )
    swords_club.configure("[serve]", "[serve]")
    swords_club.run_turn()
    verdict = alone(swords_club.last(ANN, "report").raw)
    assert verdict.ok and "Gold" not in verdict.checked[-1]
    assert any("compared with nothing: summary, story" in line for line in verdict.unchecked)


def wrapped(text, indent=""):
    options = {"initial_indent": indent, "subsequent_indent": indent}
    return "\n".join(textwrap.fill(line, 60, **options) for line in text.splitlines())


def as_a_word_processor_would(html):
    html = re.sub(r"(?<=[a-z]{5}) (?=[a-z]+ [a-z]+[ .,])", "\r\n", html.replace("“", "&ldquo;"))
    return html.replace("Brunhild", '<span class="SpellE">Brunhild</span>').replace(" + ", "&nbsp;+ ")


def test_mail_that_a_program_saved_anew_is_compared_just_the_same(mail):
    for edits in (
        {"plain": wrapped},
        {"plain": lambda text: f"CAUTION: external sender\n{text}\n-- \nScanned. Gold: 5"},
        {"plain": lambda text: ""},
        {"html": as_a_word_processor_would},
    ):
        assert alone(edited(mail.raw, **edits)) == alone(mail.raw)
    assert "the summary, the story, the gazette, Arms (SWD)" in alone(mail.raw).checked[-1]


def forward_of(mail, report=None, name="report.json"):
    forward = EmailMessage()
    forward["Subject"] = f"Fwd: {mail.subject}"
    forward.set_content(f"#1 day 1, I rolled badly! Is this right?\n\n{wrapped(mail.text, '> ')}")
    forward.add_attachment(
        json.dumps(report or mail.report).encode(), "application", "octet-stream", filename=name
    )
    return bytes(forward)


def test_an_inline_forward_is_checked_by_its_attachment(war, mail):
    verdict = alone(forward_of(mail, name="Report (1).json"))
    assert verdict.word == "consistent" and "It is a forward" in " ".join(verdict.unchecked)
    assert not any("prints" in line for line in verdict.checked)
    assert against(war, forward_of(mail)).out.splitlines()[-1].startswith("consistent")
    assert not alone(forward_of(mail, mail.report | {"rolls": mail.report["rolls"][1:]})).ok


def test_the_terminal_ends_in_one_verdict_on_the_log_and_the_mail(war, mail):
    honest = against(war, mail.raw)
    assert honest.out.splitlines()[-1].startswith("verified") and "compared with nothing" in honest.out
    assert "character, summary, story and gazette are those of the log" in honest.out
    forged = against(war, edited(mail.raw, plain=raise_row("Gold")))
    assert (
        forged.status == 1
        and forged.out.splitlines()[-1].startswith("FAILED")
        and "verified" not in forged.out
    )
    war.ok("export", "vale", war.home / "vale.jsonl")
    assert war.run("verify", war.home / "vale.jsonl", "--against", war.home / "saved.eml").status == 1


def test_a_story_edited_in_print_and_json_alike_is_not_vouched_for_by_the_log(war, mail):
    def edit(text):
        return text.replace(mail.report["story"][0], "A dragon falls")

    forged = edited(mail.raw, plain=edit, html=edit, json=edit)
    out = against(war, forged).out
    assert alone(forged).ok and out.splitlines()[-1].startswith("consistent")
    assert re.search(r"Not checked:\n  - The story .*in other words", out)


def test_the_desk_gives_one_verdict_at_the_top(war, mail):
    referee = Referee(war).sign_in()
    for saved, verdict in (
        (None, "verified"),
        (mail.sent.attachments["report.json"], "verified"),
        (mail.raw, "verified"),
        (forward_of(mail), "consistent"),
        (edited(mail.raw, html=raise_row("Gold")), "FAILED"),
        (json.dumps(mail.report | {"chain": "0" * 64}).encode(), "FAILED"),
        (json.dumps(mail.report | {"campaign": "verified"}).encode(), "FAILED"),
    ):
        page = words(referee.submit(f"{VALE}/verify", files=saved and {"report": ("saved", saved)}))
        assert re.findall("verified|consistent|FAILED", page) == [verdict] and f"Verify {verdict}:" in page
        assert ("Not checked" in page) == (verdict == "consistent") and not re.search(
            "`|pbem verify| --", page
        )
    refused = referee.submit(f"{VALE}/verify", files={"report": ("list.txt", b"a shopping list")})
    assert "This is not a mail that pbem sent." in words(refused)


def test_the_desk_hands_out_the_check_page(war):
    referee = Referee(war).sign_in()
    (link,) = re.findall(r'href="([^"]*check\.html)"', referee.get(f"{VALE}/verify").text)
    page = referee.get(link)
    assert page.content == check_page() and page.headers["Content-Disposition"].startswith("attachment")
