import time

import pytest

from pbem.mail.reply.markup import html_lines


@pytest.mark.parametrize(
    ("page", "lines"),
    [
        ("<![if !supportLists]>1. <![endif]>REST 3", ["1. REST 3"]),
        ("<![unknown]>REST 3", ["REST 3"]),
        ("<!-->REST<!--[if !mso]><!--> 3<!--<![endif]-->", ["REST 3"]),
        ("<xml><o:p>96</o:p></xml><title>QUIT</title>REST 3", ["REST 3"]),
        ("<title/>REST 3<br/>GO Barrow<div/>READY", ["REST 3", "GO Barrow", "READY"]),
        ("Ann <ann@example.org> wrote:", ["Ann <ann@example.org> wrote:"]),
        ("SAY 2 < 3, R&D", ["SAY 2 < 3, R&D"]),
        ("<pre>REST 3&#10;READY</pre>", ["REST 3", "READY"]),
        pytest.param(f"&#{'1' * 5_000}REST 3", ["REST 3"], id="a huge entity"),
    ],
)
def test_a_page_gives_the_lines_that_a_person_sees(page, lines):
    assert [line.text for line in html_lines(page)] == lines


@pytest.mark.parametrize("unfinished", ["<a ", '<a b="', "<!--", "</", "<?"])
def test_unfinished_tags_take_linear_time(unfinished):
    start = time.process_time()
    assert html_lines("<p>REST 3</p>" + unfinished * 100_000)[0].text == "REST 3"
    assert time.process_time() - start < 5
