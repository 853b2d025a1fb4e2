"""Replies to a club's mail, and what became of them."""

import json
import re
from email.utils import format_datetime

import pytest

from tests.club import ANN
from tests.mail.letters import Envelope

QUOTED_ALARM = "inside the quoted text"
on_both_databases = pytest.mark.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


def envelope(club, mail, **changes):
    """The headers that a client gives a reply to this mail."""
    fields = {
        "sender": mail.to,
        "to": mail.headers["Reply-To"],
        "subject": f"Re: {mail.subject}",
        "date": format_datetime(club.now),
        "in_reply_to": mail.headers["Message-ID"],
    }
    return Envelope(**fields | changes)


def answers_to(club, *raws):
    """Delivers mail a minute later, and returns all that it sets off."""
    before = len(club.mails())
    club.wait(minutes=1)
    for raw in raws:
        club.drop(raw)
    assert not club.tick().failures
    return club.mails()[before:]


def key_of(mail):
    return re.search(r"Key: (\w+)", mail.text)[1]


def confirmation(mail):
    return re.search(r"CONFIRM [A-Z0-9]{8}", mail.text)[0]


def confirm(club, sender, text):
    """Sends an order that needs confirming, and confirms it."""
    return club.send(sender, confirmation(club.send(sender, text)))


def plan(club, address=ANN, campaign="vale"):
    characters = club.show(campaign=campaign)["characters"]
    return next(each["orders"] for each in characters if each["player"] == address and each["alive"])


def listed(club, *options):
    return json.loads(club.ok("mail", "list", "--json", "--limit", 1000, *options))


def incoming(club):
    return [line for line in listed(club) if line["kind"] == "incoming"]


def statuses(club):
    return [line["status"] for line in incoming(club)]


def add_table(club, name, table):
    """Sets a table of config.toml, such as mail.smtp."""
    rows = "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())
    club.configure("[serve]", f"[{name}]\n{rows}\n[serve]")
