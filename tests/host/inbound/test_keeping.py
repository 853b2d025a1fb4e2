"""Nobody's mail cannot fill the disk, and shortening a player's loses no order."""

import random
from datetime import timedelta

from pbem.host.inbound import keeping
from tests.club import ANN
from tests.host.replies import answers_to, confirmation, envelope, incoming, on_both_databases, plan, statuses
from tests.mail.letters import Envelope, multipart, part

PHOTO = part(random.Random(1).randbytes(1_000_000), "image/jpeg", "base64", "photo.jpg")


def disk(club):
    return sum(path.stat().st_size for path in club.home.glob("pbem.db*"))


def stored(club, mail_id):
    return len(club.ok("mail", "show", mail_id, "--raw"))


def spam(number):
    return Envelope(f"s{number}@example.net", subject="Buy").round(multipart("mixed", part("Buy"), PHOTO))


def test_spam_with_attachments_takes_little_room(club):
    before = disk(club)
    answers_to(club, *map(spam, range(4)))
    assert (statuses(club), disk(club) - before < 500_000) == (["ignored"] * 4, True)
    assert "Buy" in club.ok("mail", "show", "in-1")


def test_a_players_keyed_mail_is_stored_whole_up_to_a_weekly_amount_and_counts_beyond_it(club, monkeypatch):
    monkeypatch.setattr(keeping, "_KEYED_A_WEEK", 1_000_000)
    for order in ("FISH 1", "FISH 2"):
        raw = envelope(club, club.last(ANN)).round(multipart("mixed", PHOTO, part(order)))
        answers_to(club, raw)
    assert (stored(club, "in-1") > 1_300_000, stored(club, "in-2") < 2_000, plan(club)) == (
        True,
        True,
        ["FISH 2"],
    )


def test_keyless_orders_below_a_photo_or_in_a_text_file_outlive_the_shortening(club):
    text = part(
        "FISH 3\nDO bake Zoë a cake".encode("utf-16"), "application/octet-stream", "base64", "orders.txt"
    )
    raw = Envelope(ANN, date="").round(multipart("mixed", PHOTO, part("FISH 2"), text))
    [notice] = answers_to(club, raw, raw)
    club.send(ANN, confirmation(notice))
    assert (plan(club), stored(club, "in-1") < 3_000) == (["FISH 2", "FISH 3", "DO bake Zoë a cake"], True)


def test_a_mail_whose_text_had_to_be_cut_says_so_in_its_receipt(club):
    [notice] = answers_to(club, Envelope(ANN).round(part("FISH 2\n\n" + (" " * 900 + "\n") * 700 + "FISH 3")))
    assert "Only the first 512 KB" in club.send(ANN, confirmation(notice)).text
    assert plan(club) == ["FISH 2"]


def test_only_the_latest_ignored_mail_is_kept_and_no_flood_pushes_out_a_players(club, monkeypatch):
    monkeypatch.setattr(keeping, "_IGNORED_MAILS", 3)
    club.send(ANN, "FISH 1")
    notice = club.send(ANN, "FISH 2", keyed=False)
    answers_to(club, *(club.letter(f"s{n}@example.net", "Buy", keyed=False) for n in range(6)))
    assert statuses(club) == ["done", "held", "ignored", "ignored", "ignored"]
    club.send(ANN, confirmation(notice))
    assert plan(club) == ["FISH 2"]


def test_mail_that_is_never_confirmed_is_given_up_with_its_code(club):
    club.send(ANN, "FISH 2", keyed=False)
    club.tick(club.now + timedelta(days=15))
    assert [line["note"] for line in incoming(club)] == ["It was neither confirmed nor taken within 14 days."]


@on_both_databases
def test_purge_frees_the_room_of_spam_that_was_stored_whole(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(keeping, "_ANY_MAIL", 2**30)
        patch.setattr(keeping, "_IGNORED_BYTES", 2**30)
        club.send(ANN, "FISH 1")
        club.send(ANN, "FISH 2", keyed=False)
        answers_to(club, spam(1), spam(2))
    assert "Erased 2 mails of nobody's, 2." in club.ok("mail", "purge")
    assert (statuses(club), disk(club) < 1_000_000) == (["done", "held"], True)
    club.run_turn()
