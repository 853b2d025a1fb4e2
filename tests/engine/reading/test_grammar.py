import pytest

from pbem.engine.errors import Refused
from pbem.engine.orders import ORDERS
from pbem.engine.reading.grammar import ruling_book
from pbem.engine.rulings import RULINGS


@pytest.mark.parametrize(
    "typed",
    [
        *("fish 3", "Fish three.", "FISH 3!", "FISH: 3", "FISH3", "\tFISH \t 3 "),
        *("- FISH 3", "• fish 3", "* FISH 3", "1. FISH 3", "2) FISH 3", "(a) FISH 3", "- 1. FISH 3"),
        *("**FISH 3**", "`FISH 3`", "“FISH 3”", "‘fish 3’.", "- *FISH 3*", "*FISH* 3", "**FISH** 3"),
        *("FISH\u00a03", "\ufeffFI\u200bSH 3", "FISH\u20093", "FISH\u30003"),
        *("FISH 3 # then home", "FISH 3#x", "FISH 3. # then home"),
    ],
)
def test_an_order_reads_the_same_however_a_phone_typed_it(book, typed):
    assert book.parse(typed, {}).text() == "FISH 3"


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("do ask about “the bell”.", 'DO ask about "the bell"'),
        ("DO wait . .", "DO wait"),
        ("DO wait...", "DO wait..."),
        ("DO try door #3 # the red one", "DO try door #3"),
        ("SAY Wait... what?!", "SAY Wait... what?!"),
        ("roll a d20 for luck.", "ROLL 1d20 FOR luck"),
        ("also fish two", "ALSO FISH 2"),
        ("cancel# all of it", "CANCEL"),
    ],
)
def test_an_order_has_one_canonical_form(book, typed, text):
    assert book.parse(typed, {}).text() == text


@pytest.mark.parametrize(
    ("typed", "mend"),
    [
        ("FSIH 3", 'Did you mean "FISH 3"'),
        ("cancle", 'Did you mean "CANCEL"'),
        ("xyzzy", "Begin with one of ALSO, BAIT"),
        ("FISH 100", "from 1 to 99"),
        ("FISH 3 quickly", '"quickly" is not understood'),
        ("BAIT cheese", "Choose worm or fly"),
        ("ALSO SAY hello", "without ALSO"),
        ("DO", "Say what you do"),
        ("DO " + "x" * 5000, "limited to 4,000"),
        ("ALSO " * 800 + "FISH", "nested"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_order_gets_its_reason_and_a_mend(book, typed, mend):
    with pytest.raises(Refused, match=mend):
        book.parse(typed, {})


@pytest.mark.parametrize("kind", ORDERS)
def test_each_orders_example_is_canonical_and_survives_filing(book, kind):
    order = book.parse(kind.example, {})
    assert (type(order), order.text()) == (kind, kind.example)
    assert book.open(order.filed()) == order


@pytest.mark.parametrize("kind", RULINGS)
def test_each_rulings_example_is_canonical_and_survives_filing(lake, kind):
    lake.send("p1", "DO ask about the bell")
    book = ruling_book(lake.game)
    ruling = book.parse(kind.example, lake.campaign)
    assert (type(ruling), ruling.text()) == (kind, kind.example)
    assert book.open(ruling.filed()) == ruling
