"""Each button on the mail pages says what happened, and no more."""

import re

from tests.club import ANN
from tests.host.replies import add_table, plan, statuses
from tests.web.desks import Referee, words


def setback(page):
    """Neither a success, nor "Nothing was done"."""
    assert not re.search('role="status"|id="refusal"|Nothing was done', page.text)
    return re.search(r'<p class="notice bad" role="alert">(.*)</p>', page.text)[1]


def test_mail_that_is_not_taken_is_not_said_to_be(swords_club, referee):
    swords_club.send(ANN, "REST 3", keyed=False)
    swords_club.send("cy@example.org", "REST 4", keyed=False)
    for path, mail, why in (
        ("retry", "in-1", "It is held"),
        ("take", "in-2", "It was ignored. It is from no player"),
    ):
        page = referee.submit(f"/mail/{path}", mail=mail, form=path)
        assert setback(page).startswith(f"{mail} was not taken. {why}")
        assert "`pbem" not in words(page)
    assert (statuses(swords_club), plan(swords_club)) == (["held", "ignored"], [])
    assert "in-1 is held (no-key)" in swords_club.ok("mail", "retry", "in-1")


def test_a_retry_that_the_server_refuses_is_no_success_and_an_old_tab_repeats_none(
    swords_club, scripted_smtp
):
    club = swords_club
    add_table(club, "mail.smtp", scripted_smtp.settings())
    scripted_smtp.refused[ANN] = "550 5.1.1 No such user"
    club.send(ANN, "REST 3")
    referee = Referee(club).sign_in()
    seen = re.search(r'name="seen" value="(\w+)"', referee.get("/mail").text)[1]
    page = referee.submit("/mail/retry", seen=seen)
    assert setback(page).startswith("Tried 1 mail again, and sent 0.")
    assert "`pbem" not in words(page)
    del scripted_smtp.refused[ANN]
    assert "Nothing was done. The undelivered mail has changed" in words(
        referee.submit("/mail/retry", seen=seen)
    )
    assert "Tried 1 mail again, and sent 1." in words(referee.submit("/mail/retry"))
    assert [mail.recipient for mail in scripted_smtp.accepted].count(ANN) == 1
    assert re.search(r"Receipt out-\d+: \[vale\] Receipt for turn 1 sent", referee.read("/mail/in-1"))
    assert "none to try again" in words(referee.submit("/mail/retry"))


def test_a_mailbox_that_cannot_be_read_is_not_said_to_have_been(swords_club, referee):
    swords_club.host.inbox.rename(swords_club.home / "elsewhere")
    page = referee.submit("/mail/fetch")
    assert setback(page) and "now it cannot be read" in words(page)


def test_a_dropped_mail_from_a_player_in_two_campaigns_can_still_be_taken_for_either(swords_club, referee):
    swords_club.ok("campaign", "new", "fen", "--game", "fishing")
    swords_club.ok("player", "add", "fen", ANN, "--character", "Maud")
    swords_club.send(ANN, "STATUS", keyed=False)
    referee.submit("/mail/cancel", mail="in-1")
    assert "Take it anyway," not in referee.read("/mail/in-1")
    page = referee.submit("/mail/take", mail="in-1")
    assert setback(page) == "in-1 is held, and may be meant for vale or fen. Say which."
    assert all(f"Take it anyway, for turn 1 of {name}" in words(page) for name in ("vale", "fen"))
