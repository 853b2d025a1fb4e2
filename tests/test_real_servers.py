"""A campaign through Dovecot and Postfix. The mailbox is the referee's own."""

import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from pbem.host.core.host import CREATED
from pbem.host.serve import Server
from pbem.store.campaigns import find_hosting
from pbem.store.facts import remember
from tests.club import Club, Mail
from tests.host.replies import add_table, envelope, listed, plan, statuses
from tests.mail.quoting import STYLES
from tests.servers.certificates import Certificates
from tests.servers.fixtures import required_in_ci
from tests.servers.mail import running_mail_servers

ANN, BOB, GAME = "ann@game.test", "bob@game.test", "ref@game.test"


class Table:
    """A club whose clock is the servers' own, until a test moves it on."""

    def __init__(self, club, servers, game="fishing"):
        self.club, self.servers = club, servers
        club.now = datetime.now(UTC).replace(microsecond=0)
        with club.host.database.writing() as session:
            remember(session, CREATED, club.now)
        club.configure('address = "game@example.org"', f'address = "{GAME}"')
        add_table(club, "mail.imap", servers.imap_settings())
        add_table(club, "mail.smtp", servers.smtp_settings())
        club.ok("campaign", "new", "vale", "--game", game, "--referee", GAME)
        club.ok("player", "add", "vale", ANN, "--character", "Brunhild")
        club.ok("player", "add", "vale", BOB, "--character", "Osric")

    def received(self, user, kind):
        """The mails of one kind in someone's own mailbox, once there is one."""
        header, folder = f"X-PBEM-Kind: {kind}".encode(), self.servers.maildir(user)

        def delivered():  # Watching the files saves a login for each look.
            with suppress(FileNotFoundError):
                return any(header in file.read_bytes() for file in folder.glob("[nc][eu][wr]/*"))

        self.servers.wait_for(delivered, f"a {kind} for {user}")
        mails = []
        for raw in self.servers.read(user):
            (path := self.club.home / "read.eml").write_bytes(raw)
            mails.append(Mail(path))
        return [mail for mail in mails if mail.kind == kind]

    def letter(self, user, *lines):
        [welcome] = self.received(user, "welcome")
        headers = envelope(self.club, welcome)
        return user, headers.to, STYLES["Gmail, both"]([*lines], welcome.sent, headers)

    def write(self, user, *lines):
        self.servers.send(*self.letter(user, *lines))

    def tick(self):
        return self.club.tick(self.club.now + timedelta(minutes=5))

    def played(self, user):
        """The orders of his one report, which gives them only if they rolled dice."""
        [report] = self.received(user, "report")
        inputs = (stream["input"] for stream in report.report["streams"])
        return next((text for text in inputs if not text.startswith("CREATE")), "")


@pytest.fixture
def table(tmp_path, mail_servers):
    with Club(tmp_path / "host") as club:
        yield Table(club, mail_servers)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_two_players_play_a_turn_against_a_running_server(empty_club, mail_servers):
    table = Table(club := empty_club, mail_servers, "swords")
    club.configure("poll_seconds = 30", "poll_seconds = 0.5")
    command = [sys.executable, "-m", "pbem", "-C", club.home, "serve"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as serve:
        try:
            for user, order in [(ANN, "REST 7"), (BOB, "EXPLORE 2")]:
                assert "Arms (SWD)" in table.received(user, "welcome")[0].text
                table.write(user, "Hello!", order, "ROLL 1d6")
            assert "REST 7" in table.received(ANN, "receipt")[0].text
            assert "EXPLORE 2" in table.received(BOB, "receipt")[0].text
            with club.host.database.writing() as session:  # The week passes.
                find_hosting(session, "vale", lock=True).deadline = datetime.now(UTC)
            assert (table.played(ANN), table.played(BOB)) == ("REST 7\nROLL 1d6", "EXPLORE 2\nROLL 1d6")
            table.received(GAME, "digest")
        finally:
            serve.send_signal(signal.SIGTERM)
        log = serve.communicate(timeout=20)[1]
    assert (serve.returncode, log.count("Ran turn"), "Traceback" in log) == (0, 1, False)
    club.ok("verify", "vale")


def test_with_imap_down_over_the_deadline_the_turn_waits_and_the_orders_count(table):
    club, letter = table.club, table.letter(ANN, "FISH 3")
    table.servers.stop_imap()
    table.servers.send(*letter)
    done = club.tick(club.deadline + timedelta(hours=1))
    assert (done.turns, "IMAP" in done.failures[0]) == ([], True)
    table.servers.start_imap()
    assert [table.tick().turns for _ in range(2)] == [[("vale", 1)], []]
    assert table.played(ANN) == "FISH 3"
    assert "is delayed" in table.received(BOB, "notice")[0].subject
    assert any("cannot be read" in mail.subject for mail in table.received(GAME, "notice"))


def test_mail_counts_once_though_read_duplicated_reordered_or_renumbered(empty_club, mail_servers):
    table = Table(club := empty_club, servers := mail_servers)
    earlier = table.letter(ANN, "FISH 1")
    club.wait(seconds=1)
    time.sleep(max(0, (club.now - datetime.now(UTC)).total_seconds()))  # A Date cannot be after arrival.
    later, addition = table.letter(ANN, "FISH 2"), table.letter(BOB, "ALSO FISH 4")
    for letter in (later, earlier, addition, addition):
        servers.send(*letter)
    servers.read(GAME, mark_seen=True)
    assert table.tick().taken == 3
    servers.change_uidvalidity()
    table.write(BOB, "ALSO FISH 1")
    assert table.tick().taken == 1
    assert (plan(club, ANN), plan(club, BOB)) == (["FISH 2"], ["FISH 4", "FISH 1"])
    assert len(servers.read(GAME)) == 6


def test_only_players_mail_is_taken_from_junk_and_only_once(table):
    keyed, keyless = table.letter(ANN, "ALSO FISH 3")[2], table.club.letter(BOB, "FISH 2", keyed=False)
    with table.servers.imap(GAME) as client:
        if not client.folder_exists("Junk"):
            client.create_folder("Junk")
        for raw in (keyed, keyless, table.club.letter("spam@game.test", "FISH 1", keyed=False)):
            client.append("Junk", raw)
        table.tick()
        client.append("INBOX", keyed)
    table.tick()
    assert (plan(table.club, ANN), statuses(table.club)) == (["FISH 3"], ["done", "held"])
    assert "It is held" in table.received(BOB, "notice")[0].text


def test_behind_an_untrusted_certificate_nothing_moves_and_nothing_is_lost(table, tmp_path):
    club, trusted, other = table.club, str(table.servers.ca_file), str(Certificates(tmp_path).ca_file)
    table.write(ANN, "FISH 3")
    for _ in ("imap", "smtp"):
        club.configure(trusted, other)
    done = club.tick(club.deadline)
    assert (done.turns, done.sent, "certificate is not trusted" in done.failures[0]) == ([], 0, True)
    done = club.tick(club.deadline + timedelta(minutes=15))
    assert ["certificate is not trusted" in failure for failure in done.failures] == [True, True]
    assert club.run("doctor").status == 1
    for _ in ("imap", "smtp"):
        club.configure(other, trusted)
    club.ok("doctor")
    assert table.tick().turns == [("vale", 1)]
    assert table.played(ANN) == "FISH 3"


def test_an_address_that_postfix_refuses_holds_up_nobody(table):
    table.club.ok("player", "set", "vale", ANN, "--email", "nobody@game.test")
    table.club.run_turn()
    assert "turn 1" in table.received(BOB, "report")[0].subject
    assert "550 5.1.1" in table.received(GAME, "notice")[0].text


@pytest.mark.parametrize(
    "hostile", ["v-5.4.5@example.org", "v-5.4.5@game.test", "daily.limit-6.6.0@game.test"]
)
def test_a_join_from_an_address_that_reads_as_a_quota_stops_no_mail(table, hostile):
    club = table.club
    club.ok("campaign", "set", "vale", "open", "true")
    table.servers.send(hostile, GAME, club.letter(hostile, "JOIN vale", keyed=False))
    table.tick()
    club.run_turn()
    assert all(table.received(user, "report") for user in (ANN, BOB))
    assert [line["address"] for line in listed(club, "--status", "failed")] == [hostile]
    assert listed(club, "--status", "queued") == []
    club.ok("doctor")


def test_relay_access_denied_for_one_player_holds_up_neither_the_mail_nor_the_turns(table):
    club = table.club
    club.ok("player", "set", "vale", ANN, "--email", "ann@example.org")
    for _ in range(2):
        assert "Relay access denied" in club.run_turn().warnings[0]
    assert table.received(BOB, "report")
    assert [line["kind"] for line in listed(club, "--status", "failed")] == ["notice", "report", "report"]


def test_relay_access_denied_for_every_player_holds_the_next_turn(table):
    club = table.club
    for user in (ANN, BOB):
        club.ok("player", "set", "vale", user, "--email", user.replace("game.test", "example.org"))
    assert "Relay access denied" in club.tick(club.deadline).failures[0]
    assert club.tick(club.deadline).turns == []
    for user in (ANN, BOB):
        club.ok("player", "set", "vale", user.replace("game.test", "example.org"), "--email", user)
    club.ok("mail", "retry")
    assert table.received(ANN, "report")[0].to == ANN
    assert club.deadline == club.now + timedelta(days=7)


def test_serve_polls_on_one_login_and_gets_over_a_restart_in_silence(table):
    club, servers = table.club, table.servers
    club.configure('# alert_command = "logger -t pbem"', 'alert_command = "cat >> alarms"')
    letter, server = table.letter(ANN, "FISH 3"), Server(club.host, lambda: club.now)

    def logins():
        return (servers.folder / "dovecot.log").read_text().count(f"Login: user=<{GAME}>")

    before = logins()
    for _ in range(5):
        server.step()
    servers.send(*letter)
    club.wait(minutes=5)
    server.step()
    assert (plan(club, ANN), logins() - before) == (["FISH 3"], 1)
    servers.stop_imap()
    server.step()
    servers.start_imap()
    table.write(BOB, "FISH 2")
    club.wait(hours=1)
    server.step()
    assert (plan(club, BOB), (club.home / "alarms").exists()) == (["FISH 2"], False)


def test_one_failed_poll_fails_the_tick_but_only_a_lasting_failure_is_an_alert(table):
    club = table.club
    club.configure('# alert_command = "logger -t pbem"', 'alert_command = "cat >> alarms"')
    table.servers.stop_imap()
    assert (club.run("tick").status, (club.home / "alarms").exists()) == (1, False)
    club.wait(minutes=15)
    assert club.run("tick").status == 1
    assert "the mailbox cannot be read" in (club.home / "alarms").read_text()


def test_doctor_sees_its_own_mail_arrive_through_the_reply_address(table):
    assert re.search(r"round trip: a mail to ref\+pb\w+@game.test arrived", table.club.ok("doctor", "--send"))
    assert statuses(table.club) == []


@pytest.mark.parametrize(("address", "fate"), [("rfe@game.test", "was refused"), (BOB, "did not arrive")])
def test_doctor_finds_out_a_wrong_address(table, address, fate):
    table.club.configure(f'address = "{GAME}"', f'address = "{address}"')
    assert f"not {address}" in table.club.ok("doctor")
    result = table.club.run("doctor", "--send", "--wait", "0.5")
    assert (result.status, fate in result.err, "Check the spelling" in result.err) == (1, True, True)


def test_doctor_finds_out_a_server_that_refuses_plus_addresses(tmp_path):
    with required_in_ci(running_mail_servers(delimiter="")) as servers, Club(tmp_path / "host") as club:
        Table(club, servers)
        result = club.run("doctor", "--send")
        assert (result.status, "or with plus_addressing = false under [mail]" in result.err) == (1, True)
        club.configure("plus_addressing = true", "plus_addressing = false")
        club.ok("doctor", "--send")
