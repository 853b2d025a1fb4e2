from datetime import timedelta
from email.utils import format_datetime

from tests.club import ANN, pbem
from tests.host.replies import incoming, on_both_databases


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
