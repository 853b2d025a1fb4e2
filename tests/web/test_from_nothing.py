"""From an empty folder to a turn's orders, by browser and real mail servers, with one command."""

import signal
from email import message_from_bytes
from email.message import EmailMessage
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.club import MONDAY
from tests.web.desks import running_desk


def test_a_referee_sets_up_invites_and_is_answered(chromium, mail_servers, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(mail_servers.ca_file))
    empty = SimpleNamespace(home=tmp_path, now=MONDAY.replace(year=2020))
    with (
        running_desk(empty, "serve", "--web") as (process, address),
        chromium.new_context(viewport={"width": 390, "height": 800}, timezone_id="Europe/Berlin") as context,
    ):
        page = context.new_page()
        page.goto(address)
        page.get_by_role("link", name="set the mailbox").click()
        page.get_by_text("Use another provider's servers").click()
        servers = page.locator("#servers")
        for label, value in {
            "Address": "ref@game.test",
            "Incoming server": mail_servers.host,
            "IMAP port": mail_servers.imaps_port,
            "Outgoing server": mail_servers.host,
            "SMTP port": mail_servers.smtps_port,
            "Password": "a wrong one",
        }.items():
            servers.get_by_label(label).fill(str(value))
        servers.get_by_role("button").click()
        page.get_by_role("button", name="Check the host").click()
        expect(page.locator("#health")).to_contain_text("refused the login of ref@game.test")
        page.get_by_text("Use another provider's servers").click()
        servers.get_by_label("Password").fill(mail_servers.password)
        servers.get_by_role("button").click()
        expect(page.get_by_role("status")).to_contain_text("The mailbox is saved, as ref@game.test")
        page.get_by_label("Also send a test mail").check()
        page.get_by_role("button", name="Check the host").click()
        expect(page.locator("#health")).to_contain_text("None of 7 checks failed")
        assert mail_servers.password not in page.content() + (tmp_path / "config.toml").read_text()

        page.get_by_role("link", name="Campaigns").click()
        page.get_by_role("link", name="Start a campaign").click()
        page.get_by_label("Name").fill("Friday")
        page.get_by_label("Your own address").fill("ref@game.test")
        page.get_by_role("button", name="Start the campaign").dblclick()
        expect(page.get_by_role("status")).to_contain_text("18:00 CET (Europe/Berlin)")
        page.get_by_label("Their addresses").fill('"Ann, of Hilt" <ann@game.test>; bob@game.test')
        page.get_by_role("button", name="Invite them").click()
        expect(page.get_by_role("status")).to_contain_text("2 mails went to the mail server")

        invitation, reply = message_from_bytes(mail_servers.wait_for_mail("ann")[0]), EmailMessage()
        reply["From"], reply["To"] = "ann@game.test", invitation["Reply-To"]
        reply.set_content("CREATE Hedda")
        config = tmp_path / "config.toml"
        config.write_text(config.read_text().replace("poll_seconds = 30", "poll_seconds = 0.3"))
        mail_servers.send("ann", invitation["Reply-To"], bytes(reply))
        mail_servers.wait_for_mail("ann", 2, timeout=60)
        page.reload()
        expect(page.locator("main")).to_contain_text("Hedda")

        page.get_by_role("link", name="Host").click()
        page.get_by_role("button", name="Back up now").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="desk-").click()
        assert b"ann@game.test" in download.value.path().read_bytes()
        process.send_signal(signal.SIGTERM)
        printed = "".join(process.communicate(timeout=30))
    assert process.returncode == 0 and "Traceback" not in printed
