"""Mail that could be taken in two ways."""

import re

from tests.club import ANN


def test_with_no_date_or_id_a_repeat_is_a_copy_unless_other_mail_came_between(swords_club):
    welcome = swords_club.last(ANN)
    for orders in ("REST 1", "REST 1", "REST 2", "REST 1"):
        swords_club.wait(minutes=5)
        raw = swords_club.letter(ANN, orders, answering=welcome)
        swords_club.drop(re.sub(rb"(?m)^(Date|Message-ID):.*\n( .*\n)*", b"", raw))
        swords_club.tick()
    assert (len(swords_club.mails(ANN, "receipt")), swords_club.character()["orders"]) == (3, ["REST 1"])


def test_a_signature_is_no_order_but_orders_below_it_are(swords_club):
    receipt = swords_club.send(ANN, "REST 1\n-- \nAnn\nTest Engineer\nUse less paper\n\nGo Gloveworks")
    assert swords_club.character()["orders"] == ["REST 1", "GO Gloveworks"]
    assert "(!)" not in receipt.text


def test_a_one_tap_mail_just_after_the_turn_is_not_called_late(swords_club):
    swords_club.run_turn()
    key = re.search(r"Key: \w+", swords_club.last(ANN).text)[0]
    tapped = swords_club.send(ANN, f"REST 1\n\n{key}", keyed=False, subject="[vale] Orders for turn 2")
    typed = swords_club.send(ANN, f"REST 2\n\n{key}", keyed=False)
    assert ("had closed" in tapped.text, "had closed" in typed.text) == (False, True)
