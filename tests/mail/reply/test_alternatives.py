"""An HTML part that was cut short."""

import pytest

from tests.mail.letters import both, rows, tagged
from tests.mail.quoting import (
    CONTAINERS,
    OPEN_ENDED,
    WROTE,
    contain,
    header_block,
    our_page,
    our_text,
    prefixed,
)
from tests.mail.reading import own
from tests.mail.samples import SENT

ORDERS = ["REST 3", "SAY salt & bread", "REST 14", "REST 3"]
TYPED, SHOWN = rows(ORDERS), tagged(ORDERS)
GMAIL = f"{WROTE}\n{prefixed(our_text(SENT))}", contain(CONTAINERS["Gmail"], our_page(SENT), SENT)
OUTLOOK = rows(header_block(SENT)) + our_text(SENT), contain(OPEN_ENDED["Outlook web"], our_page(SENT), SENT)
MAILS = {
    "no quotation": (TYPED, SHOWN),
    "above": (TYPED + GMAIL[0], SHOWN + GMAIL[1]),
    "below": (GMAIL[0] + TYPED, GMAIL[1] + SHOWN),
    "below Outlook's": (OUTLOOK[0] + TYPED, OUTLOOK[1] + SHOWN),
}


@pytest.mark.parametrize("name", MAILS)
def test_wherever_the_html_is_cut_the_orders_are_those_of_the_text(name):
    """At every character in and near the orders, and at one in thirteen of the quotation."""
    text, page = MAILS[name]
    page = f"<html><body>{page}</body></html>"
    start = page.index(SHOWN)
    ends = [end for end in range(len(page)) if -15 < end - start < len(SHOWN) + 15 or end % 13 == 0]
    assert [end for end in ends if own(both(text, page[:end])) != ORDERS] == []


def test_numbers_and_links_in_the_text_do_not_hide_the_cut():
    text = "1. SAY my map (https://example.org/map) is here\n2. REST 14"
    page = "<ol><li>SAY <a href='map'>my map</a> is here<li>REST 1"
    assert own(both(text, page)) == text.split("\n")


def test_what_only_the_cut_html_quotes_does_not_run():
    quotation = '<p>REST 3</p><blockquote type="cite">QUIT'
    assert own(both("REST 3\nQUIT\nRETIRE", quotation)) == ["REST 3"]
    assert own(both("REST 3\nQUIT\nREST 14", f"{quotation}</blockquote>REST 1")) == ["REST 3", "REST 14"]


def test_a_whole_html_part_keeps_its_line_breaks():
    assert own(both("REST 3\nSAY a long\nway home", "REST 3<br>SAY a long way home")) == [
        "REST 3",
        "SAY a long way home",
    ]
