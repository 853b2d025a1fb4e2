import email
import email.policy
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.engine.errors import Refused
from pbem.engine.story import Rendered
from pbem.engine.text import one_line
from pbem.mail.markers import CLOSING, OPENING
from pbem.mail.outgoing import compose, open_sent
from tests.mail.letters import Envelope, multipart, part
from tests.mail.quoting import STYLES
from tests.mail.samples import REPORT

RAW = compose(REPORT)


def parsed(**changes):
    """As the standard library reads it, which is a check on our writer that shares no code with it."""
    raw = compose(replace(REPORT, **changes))
    assert raw.isascii()
    assert all(len(line) < 998 and b"\n" not in line and b"\r" not in line for line in raw.split(b"\r\n"))
    assert b"\nFrom " not in raw
    message = email.message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=email.policy.default)
    assert [defect for each in message.walk() for defect in each.defects] == []
    return message


def test_a_report_has_text_html_its_image_and_its_files():
    message = parsed()
    kinds = [each.get_content_type() for each in message.walk() if not each.is_multipart()]
    assert kinds == ["text/plain", "text/html", "image/png", "application/json", "text/plain"]
    assert message.get_body(["plain"]).get_content() == f"{OPENING}\n{REPORT.text}\n{CLOSING}\n"
    page = message.get_body(["html"]).get_content()
    assert page.index("<body") < page.index(OPENING) < page.index("<table>")
    assert page.endswith(f"{CLOSING}</div></body></html>")
    files = {each.get_filename(): each.get_payload(decode=True) for each in message.iter_attachments()}
    assert files == REPORT.attachments
    assert message["List-Unsubscribe"] == "<mailto:ref@game.test?subject=QUIT>"


@pytest.mark.parametrize(("kind", "marked"), [("receipt", "auto-replied"), ("report", "auto-generated")])
def test_our_mail_says_that_a_machine_sent_it(kind, marked):
    message = parsed(kind=kind)
    assert (message["X-PBEM-Kind"], message["Auto-Submitted"]) == (kind, marked)
    assert "AutoReply" in message["X-Auto-Response-Suppress"]


def test_a_long_in_reply_to_is_neither_folded_nor_encoded():
    long = f"<{'a' * 200}@phone.test>"
    assert f"\r\nIn-Reply-To: {long}\r\n".encode() in compose(replace(REPORT, in_reply_to=long))


def test_the_same_mail_gives_the_same_bytes():
    assert compose(REPORT) == RAW


@pytest.mark.parametrize("text", ["🗡" * 500, "x" * 2_000, '"' * 500, "Smith, Ann; " * 30 + "Bob"])
def test_a_long_subject_or_name_keeps_within_a_line(text):
    message = parsed(subject=text, sender_name=text, attachments={text: b"x"})
    assert message["Subject"].strip() == text[:400]
    assert [address.addr_spec for address in message["From"].addresses] == [REPORT.sender]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from(["\r\nBcc: x@y.test", '"', "\\", "=?utf-8?q?a?=", " ", "word " * 9])
        | st.text(max_size=9),
        max_size=6,
    ).map("".join)
)
def test_any_text_stays_text_in_a_header(text):
    fields = dict.fromkeys(["subject", "sender_name", "kind", "in_reply_to", "unsubscribe", "text"], text)
    message = parsed(**fields, attachments={text: b"x"}, images={text: b"x"})
    assert set(message) <= {*parsed(), "In-Reply-To", "References"}
    assert message.get("Subject", "") == one_line(text)
    assert [address.addr_spec for address in message["From"].addresses] == [REPORT.sender]


@pytest.mark.parametrize("field", ["sender", "recipient", "reply_to", "message_id"])
def test_an_address_cannot_bring_in_a_header(field):
    with pytest.raises(Refused):
        compose(replace(REPORT, **{field: "ann@game.test\r\nBcc: bob@game.test"}))


@pytest.mark.parametrize("forged", [CLOSING, "[Game <b>mail</b> ends]", "&#91;Game&nbsp;mail ends&rsqb;"])
def test_a_marker_in_the_content_is_defanged(forged):
    sent = open_sent(compose(replace(REPORT, text=f"{CLOSING} [3, 4] [gold]", html=forged)))
    assert sent.text == "(Game mail ends) [3, 4] [gold]"
    assert (sent.html[0], sent.html[-1]) == ("(", ")")


@pytest.mark.parametrize(
    "raw",
    [
        RAW,
        b"From - Sat May  4 09:00:00 2030\nX-Mozilla-Status: 0001\n" + RAW.replace(b"\r\n", b"\n"),
        email.message_from_bytes(RAW, policy=email.policy.SMTP).as_bytes(),
        Envelope().round(multipart("mixed", part("Look."), part(RAW, "message/rfc822"))),
        Envelope().round(
            multipart("mixed", part("Look."), part(RAW, "application/octet-stream", "base64", "3.eml"))
        ),
    ],
    ids=["as sent", "saved", "rewritten", "forwarded", "attached as a file"],
)
def test_a_sent_mail_opens_to_what_was_put_in(raw):
    assert open_sent(raw) == Rendered(
        REPORT.subject, REPORT.text, REPORT.html, REPORT.images, REPORT.attachments
    )


def test_a_mail_may_be_text_alone():
    mail = replace(REPORT, text="Zoë\n", html="", images={}, attachments={})
    assert open_sent(compose(mail)) == Rendered(mail.subject, "Zoë\n", "", {}, {})


@pytest.mark.parametrize("raw", [b"", b"\xff\x00", STYLES["below"](["REST 3"], open_sent(RAW))])
def test_no_other_mail_opens(raw):
    with pytest.raises(Refused, match="not a mail that pbem sent"):
        open_sent(raw)
