"""A receipt or reminder as the mail before a report."""

import re
from email.message import EmailMessage
from email.parser import BytesParser

from tests.club import ANN, pbem


def promise_kept(club, mail):
    (club.home / "earlier.eml").write_bytes(mail)
    result = pbem("verify", club.last(ANN, "report").path, "--previous", club.home / "earlier.eml")
    return result.status == 0 and "the previous mail committed to" in result.out


def test_a_reworded_footer_still_promises_the_dice_even_in_a_forward(club):
    (club.home / "templates" / "parts").mkdir(parents=True)
    (club.home / "templates" / "parts" / "footer.j2").write_text("Würfel: {{ envelope.commitment }}", "utf-8")
    club.configure("[serve]", "[serve]")
    receipt = club.send(ANN, "FISH 7")
    club.run_turn()
    forward = EmailMessage()
    forward.add_attachment(BytesParser().parsebytes(receipt.raw))
    assert "Würfel" in receipt.text and promise_kept(club, receipt.raw) and promise_kept(club, bytes(forward))


def test_mail_from_1_0_0_promises_them_by_its_footer_alone(club):
    raw, headers = re.subn(rb"X-PBEM-Commitment: .*\n", b"", club.send(ANN, "FISH 7").raw)
    club.run_turn()
    assert headers == 1 and promise_kept(club, raw)
