import pytest

from pbem.engine.errors import Refused
from pbem.mail.addresses import parse_address


@pytest.mark.parametrize(
    "typed",
    [
        " Ann@Example.ORG\u00a0",
        "Ann <ann@example.org>",
        '"Smith, Ann <bob@example.org>" <ann@example.org>',
        "ann@example.org (Ann)",
        '"ann@example.org"',
        "mailto:ann%40example.org?subject=Hello",
        "ann@example.org<mailto:ann@example.org>",
        "\ufeffann@example.org.",
    ],
)
def test_an_address_is_read_however_it_was_pasted(typed):
    assert parse_address(typed) == "ann@example.org"


@pytest.mark.parametrize(
    ("domain", "carried"),
    [
        ("bücher.example", "xn--bcher-kva.example"),
        ("BÜCHER。example", "xn--bcher-kva.example"),
        ("straße.example", "xn--strae-oqa.example"),
        ("xn--n3h.example", "xn--n3h.example"),
    ],
)
def test_a_domain_with_accents_takes_the_form_that_servers_carry(domain, carried):
    assert parse_address(f"o'neil+x@{domain}") == f"o'neil+x@{carried}"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "missing"),
        ("ann", "an @"),
        ("ann@example", "whole domain"),
        ("ann@example,org", "whole domain"),
        ("ann@bü..example", "whole domain"),
        ("ann smith@example.org", "space"),
        ("<ann@example.org>, <bob@example.org>", "more than one"),
        ("ann@example.org\nBcc: bob@example.org", "more than one"),
        ("zoë@example.org", "before the @"),
        ("a" * 300 + "@example.org", "longer than 254"),
    ],
)
def test_a_wrong_address_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        parse_address(typed)
