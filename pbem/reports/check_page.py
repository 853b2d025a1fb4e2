"""`check.html`: the one file with which a player checks his `report.json` in a browser."""

from base64 import b64encode
from functools import cache
from hashlib import sha256

from jinja2 import StrictUndefined, Template

from pbem.library import bundled

_SCRIPTS = ("hashes", "faces", "notation", "reading", "rolls", "orders", "ledger", "promise", "audit", "page")
"""In templates/check. Each uses only those before it."""


@cache
def check_page() -> bytes:
    """A host's own templates never change it, so that it is the same file whoever hands it out."""
    script = '"use strict";\n' + "".join(f"\n{_read(f'check/{name}.js')}" for name in _SCRIPTS)
    style = _read("check/page.css")
    policy = (
        f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; "
        "base-uri 'none'; form-action 'none'"
    )
    page = Template(_read("check.html"), undefined=StrictUndefined, keep_trailing_newline=True)
    return page.render(policy=policy, script=script, style=style).encode()


def _read(name: str) -> str:
    return (bundled("templates") / name).read_text("utf-8")


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
