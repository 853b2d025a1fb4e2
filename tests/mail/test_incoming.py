import random
from dataclasses import astuple
from datetime import UTC, datetime

import pytest
from asn1crypto import cms

from pbem.mail import incoming, limits
from pbem.mail.incoming import FAULT, read_message
from pbem.mail.limits import MAX_BYTES
from pbem.mail.outgoing import compose
from tests.mail.forms import FORMS, PHOTO
from tests.mail.letters import Envelope, html_part, multipart, part
from tests.mail.quoting import STYLES
from tests.mail.samples import REPORT, SENT

ORDER = part("REST 3\nFrom here on, north\n")
ENCODED_WRAPPER = b"Content-Type: message/rfc822\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"


def test_headers_are_read():
    extra = {
        "Received": "from a (b; c)\r\n by mx; Sat, 4 May 2030 10:00:05 +0200 (CEST)\r\n"
        "Received: by a; 1 May 2030 1:00",
        "Delivered-To": "Ref+Key@Game.test",
        "Cc": '"Smith, Bob" <bob@game.test>, friends: cy@game.test;',
        "References": "<1@game.test>\r\n <2@game.test> <3@game.test>",
    }
    subject = "=?utf-8?q?Re=3A_Zo=C3=AB?=\r\n =?iso-8859-1?B?IOk?= x"
    envelope = Envelope(
        "Ann@Game.Test", subject=subject, message_id="<[A]@b>", in_reply_to="<2@game.test>", extra=extra
    )
    mail = read_message(envelope.round(ORDER))
    assert (mail.sender, mail.subject, mail.message_id) == ("ann@game.test", "Re: Zoë é x", "<[A]@b>")
    assert mail.recipients == ("ref+key@game.test", "ref@game.test", "bob@game.test", "cy@game.test")
    assert mail.references == ("<2@game.test>", "<3@game.test>", "<1@game.test>")
    assert mail.date == datetime(2030, 5, 4, 8, 0, tzinfo=UTC)
    assert mail.received == datetime(2030, 5, 4, 8, 0, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    "name", [b'"bob@game.test"', b'"<bob@game.test>"', b"bob@game.test", b"(bob@game.test)"]
)
def test_an_address_in_the_display_name_is_not_the_sender(name):
    assert read_message(Envelope(name=name).round(ORDER)).sender == "ann@game.test"


@pytest.mark.parametrize("date", ["", "soon", "31 Feb 2030 10:00 +0000", "31 Dec 9999 23:59 -2300"])
def test_an_impossible_date_is_no_date(date):
    assert read_message(Envelope(date=date).round(ORDER)).date is None


@pytest.mark.parametrize(
    "copy",
    [
        lambda raw: raw.replace(b"\r\n", b"\n"),
        lambda raw: raw.replace(b"\r\n", b"\r"),
        lambda raw: (
            b"From ann@game.test Sat May  4 09:00:00 2030\n" + raw.replace(b"\nFrom ", b"\n>From ") + b"\n"
        ),
        lambda raw: b"Return-Path: <ann@game.test>\nReceived: by mx; 4 May 2030 09:00 +0000\n" + raw,
        lambda raw: b"\xef\xbb\xbf" + raw,
        lambda raw: raw.decode().encode("utf-16"),
    ],
    ids=["LF", "CR", "mbox", "transport headers", "byte-order mark", "UTF-16"],
)
def test_a_mail_is_the_same_whichever_way_it_came(copy):
    raw = Envelope().round(ORDER)
    first, second = read_message(raw), read_message(copy(raw))
    assert (second.fingerprint, second.own) == (first.fingerprint, ("REST 3", "From here on, north"))


def test_different_mails_have_different_fingerprints():
    mails = [
        Envelope(message_id="<1@a>").round(ORDER),
        Envelope(message_id="<2@a>").round(ORDER),
        Envelope(message_id="<1@a>").round(part("REST 4")),
        Envelope("bob@game.test", message_id="<1@a>").round(ORDER),
        Envelope(message_id="").round(ORDER),
        Envelope(message_id="", date="5 May 2030 09:00 +0000").round(ORDER),
    ]
    assert len({read_message(raw).fingerprint for raw in mails}) == len(mails)


def test_our_own_mail_is_known_and_gives_no_orders():
    mail = read_message(compose(REPORT))
    assert (mail.ours, mail.own) == (True, ())


def nested(levels, body=ORDER):
    for _ in range(levels):
        body = multipart("mixed", body)
    return body


def test_fifty_levels_of_nesting_are_read():
    assert read_message(Envelope().round(nested(50))).own[0] == "REST 3"


@pytest.mark.parametrize(
    ("make_body", "limit"),
    [
        (lambda: nested(51), "50 levels"),
        (lambda: b"Content-Type: message/rfc822\r\n\r\n" * 3_000, "50 levels"),
        (lambda: multipart("mixed", *[ORDER] * limits.MAX_PARTS), "1,000 parts"),
        (lambda: b"X-Long: " + b"x" * limits.MAX_HEADER_BYTES + b"\r\n" + ORDER, "256 KB of headers"),
        (lambda: part("x" * (limits.MAX_TEXT_BYTES + 1)), "5 MB of text"),
        (lambda: part("x\n" * (limits.MAX_LINES + 1)), "100,000 lines"),
        (lambda: part("<b>" * (limits.MAX_TAGS + 1), "text/html"), "200,000 HTML tags"),
        (lambda: part(b"\n" * limits.MAX_RAW_LINES, "image/png"), "1,000,000 lines"),
        (lambda: nested(30, part(b"\n" * 500_000, "image/png")), "at its size"),
        (lambda: ENCODED_WRAPPER * 60 + ORDER, "50 levels"),
        (lambda: multipart("mixed", b"a:\r\n" * 100_000), "256 KB of headers"),
        (lambda: part(b"\x30\x80\x06", "application/pkcs7-mime", "base64"), "encrypted"),
        (lambda: ORDER + bytes(MAX_BYTES), "35 MB"),
        (lambda: part(b"\x78\x9f", "application/ms-tnef", "base64"), "winmail.dat"),
        (lambda: multipart("encrypted", part("Version: 1", "application/pgp-encrypted")), "encrypted"),
    ],
)
def test_an_unreadable_mail_names_the_cause_and_keeps_its_headers(make_body, limit):
    mail = read_message(Envelope(in_reply_to="<3@game.test>").round(make_body()))
    assert limit in mail.problem
    assert (mail.sender, mail.references, mail.own) == ("ann@game.test", ("<3@game.test>",), ())


def test_the_head_of_an_oversized_mail_is_refused_as_the_whole_would_be():
    raw = Envelope().round(ORDER)
    assert read_message(raw, size=MAX_BYTES + 1) == read_message(raw + bytes(MAX_BYTES))


def test_a_photo_embedded_in_html_does_not_count_as_text():
    page = f'REST 3<img src="data:image/png;base64,{"A" * limits.MAX_TEXT_BYTES}">'
    assert read_message(Envelope().round(part(page, "text/html"))).own == ("REST 3",)


def test_attachments_that_may_hold_orders_bring_a_warning():
    assert "winmail.dat" in read_message(FORMS["beside winmail.dat"](["REST 3"], SENT)).warnings[0]
    document = part(b"PK", "application/octet-stream", "base64", "orders.docx")
    [warning] = read_message(Envelope().round(multipart("mixed", ORDER, PHOTO, document))).warnings
    assert "orders.docx" in warning


@pytest.mark.parametrize(
    "body",
    [
        b"Content-Type: multipart/mixed\r\n\r\nREST 3",
        b"Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\r\nREST 3",
        b"Content-Type: multipart/mixed; boundary=b\r\n\r\n--b \r\nREST 3\r\n--b--",
        b"Content-Transfer-Encoding: BASE64\r\n\r\nUkVT\r\nVCAz\r\nCg",
        b"X-Folded: badly\r\nat the margin\r\nContent-Type: text/html\r\n\r\n<p>REST 3",
        b"\r\nRE\x00ST 3",
        html_part('<div style="display:none">QUIT</div><p title="a > b">REST 3<script>QUIT</script>'),
    ],
)
def test_a_malformed_mail_is_read_as_a_person_would_read_it(body):
    assert read_message(Envelope().round(body)).own == ("REST 3",)


@pytest.mark.parametrize(
    ("subject", "read"),
    [
        ("Zoë =?utf-8?q?a_b?= C:\\users", "Zoë a b C:\\users"),
        ("=?utf-8?q?Zo=C3?= =?UTF-8?Q?=AB?=", "Zoë"),
        ("=?iso-8859-1*en?q?=93a=94?=", "“a”"),
        ("=?windows-949?b?vsiz5w?=", "안녕"),
        ("=?utf-8?b?a?=", "=?utf-8?b?a?="),
    ],
)
def test_encoded_words_are_read_beside_raw_text(subject, read):
    assert read_message(Envelope(subject=subject).round(ORDER)).subject == read


@pytest.mark.parametrize(
    "parameters",
    [
        'filename="Zoë.pdf"',
        'filename="=?utf-8?q?Zo=C3=AB.pdf?="',
        "filename*=iso-8859-1''Zo%EB.pdf",
        "filename*0*=utf-8''Zo%C3;\r\n filename*1*=%AB.pdf",
    ],
)
def test_an_attachments_name_is_read_however_it_was_encoded(parameters):
    document = f"Content-Disposition: attachment; {parameters}\r\n".encode() + part("%", "application/pdf")
    assert " Zoë.pdf " in read_message(Envelope().round(multipart("mixed", ORDER, document))).warnings[0]


def test_a_parameter_that_the_standard_parser_raises_on_is_passed_over():
    mail = read_message(Envelope().round(part("Failed", "multipart/report; a*=1; a*0=2")))
    assert (mail.problem, mail.robot) == ("", "it is a delivery report")


def test_signed_mail_is_read_when_its_content_is_in_one_piece():
    signed = {
        "version": "v1",
        "digest_algorithms": [],
        "encap_content_info": {"content_type": "data", "content": ORDER},
        "signer_infos": [],
    }
    data = cms.ContentInfo({"content_type": "signed_data", "content": signed}).dump()
    assert read_message(Envelope().round(part(data, "application/pkcs7-mime", "base64"))).own[0] == "REST 3"


def test_a_fault_in_the_reader_spoils_only_that_message(monkeypatch):
    monkeypatch.setattr(incoming, "read_body", lambda root: 1 / 0)
    assert read_message(Envelope().round(ORDER)).problem.startswith(f"{FAULT} (ZeroDivisionError)")


def test_a_large_mail_is_not_decoded_again_for_each_of_many_wrappers(monkeypatch):
    monkeypatch.setattr("pbem.mail.parts.MAX_BYTES", 100_000)
    picture = part(b"x" * 91_000, "image/png")
    few, many = (read_message(Envelope().round(ENCODED_WRAPPER * n + picture)) for n in (2, 9))
    assert not few.problem
    assert "at its size" in many.problem


DEBRIS = [
    b"\0",
    b"\xff",
    b"\xed\xa0\x80",
    b"\r",
    b"\n",
    b"\n\n",
    b"=",
    b'"',
    b"<",
    b">",
    b";",
    b"--",
    b"&#xD800;",
]
DEBRIS += [b"=?utf-7?q?+2AA-?=", b"; charset=utf-7", b"; name*=idna''%FF", b"\nFrom: postmaster\n", b"\x1b$B"]


def mangled(raw, chance):
    for _ in range(chance.randint(1, 8)):
        at = chance.randrange(len(raw) + 1)
        piece = chance.choice([*DEBRIS, raw[chance.randrange(len(raw) + 1) :][:60]])
        raw = raw[:at] + piece + raw[at + chance.choice([0, 0, 1, 30]) :]
    return raw


def strings(value):
    if isinstance(value, tuple):
        return [text for item in value for text in strings(item)]
    return [value] if isinstance(value, str) else []


def test_mangled_mail_never_raises_and_gives_only_text_that_a_database_takes(monkeypatch):
    chance = random.Random(1)
    monkeypatch.setattr("tests.mail.letters.unique", lambda: f"{chance.getrandbits(128):032x}")
    originals = [build(["REST 3"], SENT) for build in (FORMS | STYLES).values()] + [compose(REPORT), b""]
    for raw in (mangled(original, chance) for original in originals * 4):
        mail = read_message(raw)
        assert FAULT not in mail.problem, raw
        assert b"\0" not in "".join(strings(astuple(mail))).encode(), raw
