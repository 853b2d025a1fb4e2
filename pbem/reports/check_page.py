"""`check.html`: the one file with which a player checks his `report.json` in a browser."""

from collections.abc import Sequence
from functools import cache

from jinja2 import StrictUndefined, Template

from pbem.engine.story import Bullets, Prose, Section
from pbem.engine.text import listed
from pbem.library import bundled
from pbem.reports.standalone import allowed

CHECK_PAGE = "check.html"
_SCRIPTS = ("hashes", "faces", "notation", "reading", "rolls", "orders", "ledger", "promise", "audit", "page")
"""In templates/check. Each uses only those before it."""


@cache
def check_page() -> bytes:
    """A host's own templates never change it, so that it is the same file whoever hands it out."""
    script = '"use strict";\n' + "".join(f"\n{_read(f'check/{name}.js')}" for name in _SCRIPTS)
    style = _read("check/page.css")
    policy = (
        f"default-src 'none'; script-src {allowed(script)}; style-src {allowed(style)}; "
        "base-uri 'none'; form-action 'none'"
    )
    page = Template(_read(CHECK_PAGE), undefined=StrictUndefined, keep_trailing_newline=True)
    text: str = page.render(policy=policy, script=script, style=style)
    return text.encode()


def how_to_check(reports: Sequence[str]) -> Section:
    """For a mail that has the page attached, and reports of these names."""
    files = listed(list(reports)) or "the report.json of any report that you get"
    steps = [
        f"Save {listed([CHECK_PAGE, *reports])} from this mail.",
        f"Open {CHECK_PAGE} in a web browser, since a mail program's preview will not run it. "
        "On an iPhone or iPad, use a computer instead.",
        f"Press its button, and choose {files}.",
    ]
    closing = (
        "The page works out each of your dice again, and says what holds and what it cannot check. "
        "It uses no network. The copies in the mails that you first got are the better proof, "
        "since the host cannot have changed those."
    )
    return Section("Checking your dice", [Bullets(steps), Prose(closing)])


def _read(name: str) -> str:
    return (bundled("templates") / name).read_text("utf-8")
