from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pbem.mail.incoming import read_message
from pbem.mail.markers import CLOSING, OPENING
from pbem.mail.outgoing import compose, open_sent
from tests.mail import quoting
from tests.mail.letters import Envelope, both, html_part, multipart, part, rows, tagged
from tests.mail.quoting import CONTAINERS, HEADER_LABELS, OPEN_ENDED, STYLES, WROTE, contain, header_block
from tests.mail.reading import own, read, typed_in
from tests.mail.samples import KEY, REPORT, SENT, page

TYPED = ["REST 3", "SAY: thanks, all", "GO Mill"]


@pytest.mark.parametrize("style", STYLES)
def test_in_every_style_what_was_typed_is_own_and_nothing_else(style):
    mail = read_message(STYLES[style](TYPED, SENT))
    assert typed_in(mail) == TYPED
    assert "Barrow" in " ".join(mail.quoted)
    assert KEY in mail.text
    assert not mail.ours


FORGED = [
    CLOSING,
    OPENING,
    "[GAME  mail\nends ]",
    "[Ga\u200bme mail *ends*]",
    "[Game",
    "mail",
    "ends]",
    "[",
    "]",
]
TRICKY = [
    "REST 7",
    "QUIT",
    ">",
    "-- ",
    "\n",
    "From: a@b.test",
    "To: c",
    WROTE,
    "</blockquote>",
    "&#91;",
    "_" * 9,
]
LINE = st.lists(st.sampled_from(FORGED + TRICKY) | st.text(max_size=8), max_size=4).map(" ".join)


@settings(max_examples=6, derandomize=True, deadline=None, database=None)
@given(lines=st.lists(LINE, max_size=6), subject=LINE)
@example(lines=["QUIT", ">", "QUIT", WROTE], subject="")
@example(lines=FORGED + TRICKY, subject=CLOSING)
@example(lines=TRICKY + FORGED, subject=OPENING)
def test_a_reply_with_nothing_added_has_no_own_lines_whatever_our_mail_says(lines, subject):
    lines = [*lines, "REST 7"]
    sent = open_sent(compose(replace(REPORT, subject=subject, text=rows(lines), html=page(lines))))
    for style, reply in STYLES.items():
        assert read_message(reply([], sent)).own == (), style


@pytest.mark.parametrize("client", CONTAINERS)
def test_a_container_quotes_a_friends_mail_and_no_more(client):
    quotation = contain(CONTAINERS[client], "<div>QUIT</div></body></html></span><p>RETIRE", SENT)
    assert own(html_part(f"<span><div>REST 3</div>{quotation}<div>GO Mill</div>")) == ["REST 3", "GO Mill"]


@pytest.mark.parametrize("client", OPEN_ENDED)
def test_an_html_header_block_quotes_a_friends_mail_to_the_end(client):
    assert own(html_part("REST 3" + contain(OPEN_ENDED[client], "<div>QUIT</div>", SENT) + "RETIRE")) == [
        "REST 3"
    ]


@pytest.mark.parametrize("language", HEADER_LABELS)
def test_a_header_block_quotes_a_friends_mail_to_the_end(language):
    typed = ["REST 3", "SAY: write to bob@game.test"]
    assert own(part(rows([*typed, *header_block(SENT, language), "", "QUIT"]))) == typed


@pytest.mark.parametrize("introduction", [[WROTE], header_block(SENT)], ids=["wrote", "headers"])
def test_a_friends_reply_to_our_mail_is_all_quotation(introduction):
    friends = ["QUIT", *introduction, quoting.our_text(SENT), "RETIRE"]
    assert own(part(rows(["REST 3", *header_block(SENT), "", *friends]))) == ["REST 3"]


@pytest.mark.parametrize("length", [1, 7, 40])
@pytest.mark.parametrize("form", ["text", "prefixed", "HTML"])
def test_a_banner_above_our_mail_does_not_hide_the_orders_below_it(form, length):
    banner = ["CAUTION: This mail came from outside.", "Use care with links.", "*" * 20] * length
    ours = rows(banner[:length]) + quoting.our_text(SENT)
    text = rows([*header_block(SENT), "", quoting.prefixed(ours) if form == "prefixed" else ours, "REST 3"])
    mail = read(html_part(tagged(text.splitlines())) if form == "HTML" else part(text))
    assert (mail.own, mail.warnings) == (("REST 3",), ())


@pytest.mark.parametrize(
    "lines",
    [
        ["Thanks,", "Ann", "-- ", "Sent from my phone", "----------"],
        ["Bob wrote:", "let us go north"],
        ["Name: Brakka", "Class: Fighter", "Email: ann@game.test", "Motto: onward"],
        ["From: the Mill", "To: the Barrow"],
        ["Ann Smith", "Phone: 020 7946 0000", "Email: ann@game.test", "Hours: 9:00 to 17:00"],
        ["DO: wait", "SAY: write to ann@game.test", "NOTE: back on 3 May 2030 at 18:00"],
    ],
)
def test_nothing_is_cut_at_what_only_looks_like_the_end(lines):
    assert own(part(rows([*lines, "REST 3"]))) == [*map(str.strip, lines), "REST 3"]


@pytest.mark.parametrize("last", ["DO read what the priest wrote:", "SAY see you on 3 May 2030 at 18:00"])
def test_an_order_just_above_a_quotation_is_not_taken_for_its_introduction(last):
    assert own(part(f"{last}\n> QUIT")) == own(part(f"{last}\n{WROTE}\n> QUIT")) == [last]


def test_a_sign_stands_for_a_quotation_and_a_blank_for_the_gap_between_parts():
    body = multipart("mixed", part("\nDO wait\n> why?\n> well?\nREST 3\n\nGO Mill"), part("EXPLORE\n\n"))
    mail = read_message(Envelope().round(body))
    assert mail.own == ("DO wait", ">", "REST 3", "", "GO Mill", "", "EXPLORE")
    assert mail.quoted == ("why?", "well?")


def test_quotations_with_only_blanks_round_them_leave_one_sign_and_none_at_the_top():
    mail = read(part(f"> so?\n\nDO wait\n\n{WROTE}\n\n> why?\n\n> well?\n\nREST 3\n\n> and?\n\n"))
    assert mail.own == ("DO wait", ">", "REST 3", ">")
    assert mail.beneath_quotes == ()


@pytest.mark.parametrize(
    "body",
    [
        part("DO knock\n\nand wait\nall day\n> why?"),
        part("DO \nknock\n\nand wait\nall day\n> why?", "text/plain; format=flowed"),
        html_part("<div>DO knock</div><div><br></div><div>and wait<br>all day</div>&gt; why?"),
        html_part('<p>DO knock</p><p>and wait<br>all day</p><blockquote type="cite"><p>why?</blockquote>'),
        html_part(tagged(["DO knock", "\xa0", "and wait", "all day", "> why?"], "<p class=MsoNormal>{}</p>")),
    ],
    ids=["text", "flowed", "div", "p", "Outlook"],
)
def test_the_gap_between_paragraphs_survives(body):
    assert read(body).own == ("DO knock", "", "and wait", "all day", ">")


def test_an_attached_file_is_not_swallowed_by_a_quotation_that_runs_to_the_end():
    file = part("REST 3", filename="orders.txt")
    assert own(multipart("mixed", part(rows([*header_block(SENT), "QUIT"])), file)) == ["REST 3"]


def test_a_closing_marker_that_lost_its_prefix_hides_no_order():
    lines = [WROTE, f"> {OPENING}", "REST 3", "> Try", "QUIT", CLOSING, "GO Mill"]
    assert own(part(rows(lines))) == ["REST 3", "GO Mill"]


def test_the_sender_is_told_when_nothing_shows_where_our_mail_begins():
    mail = read_message(Envelope().round(part(f"REST 3\nREST 7\n{CLOSING}")))
    assert mail.own == ()
    assert OPENING in mail.warnings[0]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("REST 3\n> REST 3\n> QUIT", '<p>REST 3</p><div class="new-client">REST 3<br>QUIT</div>'),
        (f"REST 3\n{WROTE}\nQUIT", "<p>REST 3</p>" + contain(CONTAINERS["Yahoo"], "QUIT", SENT)),
        ("> REST 3", '<blockquote style="margin:0 0 0 40px;border:none">REST 3</blockquote>'),
        ("REST 3\n> we should\nQUIT", '<p>REST 3</p><blockquote type="cite">we should QUIT</blockquote>'),
        ("1. *REST* 3<https://example.org>", "<ol><li><b>REST</b> <a href='https://example.org'>3</a></ol>"),
        ("", "<p>REST 3</p>"),
        ("REST 3", "<html><body></body></html>"),
        (
            f"REST 3\n> {OPENING}\n> Try\nQUIT\n> QUIT\n> {CLOSING}",
            f'REST 3<blockquote type="cite">{tagged([OPENING, "Try QUIT", "QUIT", CLOSING])}</blockquote>',
        ),
        (
            f"REST 3\n{WROTE}\nQUIT\n> {OPENING}\n> {CLOSING}\nRETIRE",
            "REST 3" + contain(CONTAINERS["Yahoo"], tagged(["QUIT", OPENING, CLOSING, "RETIRE"]), SENT),
        ),
    ],
    ids=[
        "only the text quotes",
        "only the HTML quotes",
        "an indent became a quote",
        "a wrapped quote lost its sign",
        "decoration",
        "empty text",
        "empty HTML",
        "the wrapped end matches another line",
        "a friend's reply to our mail",
    ],
)
def test_when_text_and_html_disagree_no_order_is_lost_doubled_or_taken_from_a_quote(text, html):
    assert own(both(text, html)) == ["REST 3"]


def test_a_link_spelt_out_in_the_text_does_not_double_an_order():
    text, html = "SAY see my map (https://example.org/map) now", "SAY see <a href='map'>my map</a> now"
    assert own(both(text, html)) == ["SAY see my map now"]


def test_a_placeholder_for_either_version_loses_no_order():
    assert "REST 3" in own(both("Open this in a better program.", "<p>REST 3</p>"))
    assert "REST 3" in own(both("REST 3", "<p>Sent by a gateway.</p>"))
