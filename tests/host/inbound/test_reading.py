"""Mail as people type it, in `swords`."""

from dataclasses import replace

import pytest

from tests.club import ANN
from tests.host.replies import answers_to, envelope, plan
from tests.mail.forms import CHARSETS, FORMS

ORDERS = [
    "REST 3",
    "GIVE 1000 gold TO Osric",
    "GO Gloveworks",
    "DO ask the innkeeper about the bell, and say that we will rest there if he can talk sense",
    "EXPLORE 2",
]
CHAT = [
    *(
        "Go team!",
        "Wait, is it Friday?",
        "Use the force",
        "Give my love to Bob",
        "Talk soon",
    ),
    *("Rest in peace Osric", "Sent from my iPhone", "Address: 1 High St", "Tel: 555 0100", "TEL: 555 0100"),
    *(
        "Hi all,",
        "Best,",
        "Drink up!",
        "Ready?",
        "Buy you a pint on Friday",
        "Follow us on Mastodon",
        "Join us on Friday",
    ),
    *("Do have a good weekend", "Go on then, surprise me", "Wait until you see this", "Help is on its way"),
    *("Get Outlook for iOS", "Please consider the environment before printing this email", "Save trees"),
    *("Thanks, go easy on us", "Repeat after me: no more goblins", "Search me!"),
    "IF YOU ARE NOT THE INTENDED RECIPIENT, DELETE IT.",
    "This message is confidential. If you have received it in error then any\n"
    "use or disclosure of it is prohibited, and you should tell the sender and\ndo nothing else with it.",
]


@pytest.fixture
def club(busy_club):
    busy_club.send(ANN, "CANCEL\nREST 1")
    return busy_club


@pytest.fixture(scope="module")
def clean(busy_club):
    """The part of a receipt that gives the orders, when they came as clean text."""
    receipt = busy_club.send(ANN, "\n".join(ORDERS))
    assert len(plan(busy_club)) == len(ORDERS)
    return orders_in(receipt)


def orders_in(receipt):
    return receipt.text.partition("orders for turn 1")[2].split("\n\n")[1]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_orders_as_clean_text(busy_club, clean, form):
    welcome = busy_club.last(ANN, "welcome")
    # Not every charset can carry the signs in our mail, and a client would then not choose it.
    sent = (
        replace(welcome.sent, text=welcome.text.encode("ascii", "replace").decode())
        if form in CHARSETS
        else welcome.sent
    )
    [receipt] = answers_to(busy_club, FORMS[form](ORDERS, sent, envelope(busy_club, welcome)))
    assert orders_in(receipt) == clean
    assert "changed none" not in receipt.text
    assert "please check" not in receipt.subject


@pytest.mark.parametrize("line", CHAT)
def test_chat_raises_no_alarm_and_changes_nothing(busy_club, line):
    receipt = busy_club.send(ANN, line)
    assert "please check" not in receipt.subject
    assert "changed none" in receipt.text
    assert "== Done" not in receipt.text
    assert "nothing was taken" in receipt.subject


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("RETS lots", 'Did you mean "REST lots"?'),
        ("Go north", "Choose Hilt, Span or Gloveworks"),
        ("Rest until it is dark", "could not follow"),
        ("Go to Gloveworks if Osric does", "could not follow"),
        ("BUY 1 arm for Osric to wave", "No item called"),
        ("DO " + "x" * 4001, "4,000 characters"),
        ("ROLL 1001d6", "1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_order_gets_its_mend_and_the_good_lines_stand(club, line, mend):
    receipt = club.send(ANN, f"REST 2\n\n{line}\n\nEXPLORE 1")
    assert "please check" in receipt.subject
    assert mend in receipt.text.partition("orders for turn")[0]
    assert plan(club) == ["REST 2", "EXPLORE 1"]


def test_a_receipt_gives_the_days_the_doubts_and_the_deadline(club):
    text = club.send(ANN, "REST 2\nBUY 1 arm\nEXPLORE").text
    assert "Days 1-2: REST 2" in text
    assert "costs 500 gold" in text
    assert "Friday 8 January 2027, 18:00" in text


def test_a_farewell_under_a_long_order_does_not_spoil_it(club):
    order = "IF AT Gloveworks THEN EXPLORE 12 ROOMS ELSE BUY 2 defensive sword"
    assert "please check" not in club.send(ANN, f"{order}\nThanks").subject


def test_a_player_who_has_just_sent_a_plan_is_not_told_that_he_has_none(swords_club):
    receipt = swords_club.send(ANN, "TAG defensive\nEXPLORE")
    assert "TAG defensive: done" in receipt.text
    assert "no plan" not in receipt.text


def test_a_newcomer_may_create_and_give_orders_in_one_mail(swords_club):
    cy = "cy@example.org"
    swords_club.ok("player", "add", "vale", cy)
    assert "no living character" in swords_club.send(cy, "Go team!\nrets 3\nGO Hilt\nI'll explore").text
    receipt = swords_club.send(cy, "Go to Gloveworks!\nCreate Zoë the Bold\nODDS goblin")
    assert plan(swords_club, cy) == ["GO Gloveworks"]
    assert "against a goblin" in receipt.text
    assert swords_club.last(cy, "welcome").subject.endswith("Zoë the Bold")
