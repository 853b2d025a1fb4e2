"""The commands that deal with mail: deliver, check, mail and doctor, and their settings."""

import codecs
from datetime import timedelta
from email.utils import format_datetime

import pytest

from pbem.engine.errors import Refused
from pbem.host.campaign.roster import read_roster
from pbem.host.core.config import read_config
from pbem.library import bundled
from tests.club import ANN, pbem
from tests.host.mail.replies import add_table, incoming, listed, on_both_databases, plan


@on_both_databases
def test_piped_mail_is_answered_at_once_and_arrived_at_its_topmost_received_time(club, tmp_path):
    deadline = club.deadline
    club.now = deadline - timedelta(minutes=5)
    stamps = "".join(f"Received: by mx; {format_datetime(club.now - timedelta(days=n))}\n" for n in (0, 2))
    (tmp_path / "mail").write_bytes(
        f"From {ANN} Fri Jan  8 17:55:00 2027\n{stamps}".encode() + club.letter(ANN, "FISH 2")
    )
    club.wait(minutes=20)
    for _ in range(2):
        club.ok("deliver", tmp_path / "mail")
    assert [line["time"] for line in incoming(club)] == ["2027-01-08T17:55:00Z"]
    assert club.last(ANN).subject == "[vale] Receipt for turn 1"


def test_deliver_asks_the_server_to_try_again_if_it_cannot_store(tmp_path):
    (tmp_path / "mail").write_text("From: ann@example.org\n\nFISH 2")
    result = pbem("-C", tmp_path, "deliver", tmp_path / "mail")
    assert (result.status, "was not stored" in result.err) == (75, True)


@on_both_databases
def test_check_prints_the_receipt_and_stores_nothing(club, tmp_path):
    before = club.show(), listed(club), club.ok("verify", "vale")
    orders = tmp_path / "orders.txt"
    orders.write_text("FISH 2\r\nTELL Osric hello\r\nNEWKEY\r\nQUIT\r\n", "utf-16")
    assert "    FISH 2" in club.ok("check", "vale", ANN, orders)
    orders.write_text("FSIH 2")
    result = club.run("check", "vale", ANN, orders)
    assert (result.status, 'Did you mean "FISH 2"' in result.out) == (1, True)
    assert (club.show(), listed(club), club.ok("verify", "vale")) == before
    assert club.send(ANN, "FISH 3").kind == "receipt"


def test_mail_is_listed_and_shown_and_is_never_taken_twice(club):
    club.send(ANN, "ALSO FISH 2\n> FISH 3")
    assert [line["kind"] for line in listed(club, "vale")][-2:] == ["incoming", "receipt"]
    assert "ALSO FISH 2\n> FISH 3" in club.ok("mail", "show", "in-1")
    assert "could repeat its orders" in club.run("mail", "retry", "in-1").err
    assert "pbem mail list" in club.run("mail", "show", "in-99").err
    assert plan(club) == ["FISH 2"]


def test_doctor_passes_a_new_host_and_names_a_login_that_fails(club, scripted_smtp):
    club.ok("doctor")
    add_table(club, "mail.smtp", scripted_smtp.settings(user="game", password_command="echo hunter2"))
    result = club.run("doctor")
    assert (result.status, "[mail.smtp]" in result.out + result.err) == (1, True)
    assert "hunter2" not in result.out + result.err


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("max_answers = 25", "max_anwsers = 25", "Did you mean mail.max_answers?"),
        ("max_answers = 25", "max_answers = 0", "mail.max_answers"),
        ('address = "game@example.org"', 'address = "game"', "mail.address"),
        ('name = "pbem"', "name = “pbem”", "straight quotes"),
        ("plus_addressing = true", "plus_addressing = True", "plus_addressing"),
        ("backups = 7", 'alert_command = "true"', "Move alert_command to the top"),
        ("# [mail.imap]", '[mail.imap]\nhost = "x.example.org"\nuser = "u"\npassword = "p"', "password_file"),
        ("sqlite:///pbem.db", "pbem.db", "database"),
    ],
)
def test_a_wrong_setting_names_its_file_and_key(tmp_path, old, new, complaint):
    (tmp_path / "config.toml").write_text(bundled("config.toml").read_text().replace(old, new), "utf-8")
    with pytest.raises(Refused) as raised:
        read_config(tmp_path)
    assert str(raised.value).startswith(str(tmp_path / "config.toml"))
    assert complaint in str(raised.value)


def test_settings_pasted_from_a_page_and_saved_on_windows_read_the_same(tmp_path):
    text = bundled("config.toml").read_text().replace(" = ", "\u00a0=\u00a0").replace("\n", "\r\n")
    (tmp_path / "config.toml").write_bytes(codecs.BOM_UTF8 + text.encode())
    assert read_config(tmp_path) == read_config(bundled("config.toml").parent)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("email,character\nann@example.org,Zoë\n", "utf-8-sig"),
        ("Friday's players;\r\n\r\nCharacter;E-mail\r\nZoë;ann@example.org\r\n;\r\n", "cp1252"),
        ("Email\tCharacter name\tPaid\nann@example.org\t Zoë \tyes", "utf-16"),
        ("```csv\nemail,character\nann@example.org,Zoë\n```\n", "utf-8"),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    assert [(each.address, each.character) for each in read_roster(tmp_path / "roster.csv")] == [(ANN, "Zoë")]
