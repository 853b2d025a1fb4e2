"""What a saved mail prints, as lines that read the same however a mail program has laid them out."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pbem.engine.text import one_line
from pbem.reports.wording import without_markup

_AS_IN_TEXT = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\s+", " "),
        (r"<h2\b[^<>]*>", "\n== "),
        (r"</h2>", " ==\n"),
        (r"</t[dh]>", "\t"),
        (r"(?=</?(?:br|div|h1|li|p|pre|tr)\b)", "\n"),
    )
]
_ALTERED_ON_THE_WAY = re.compile(r"[ >\[\]()]")
"""Lines are broken anew, an mbox quotes "From", and brackets that could pass for a marker are rounded."""


class Part(NamedTuple):
    key: str
    name: str
    text: str
    after_label: str
    """What stands between a label and its value."""


@dataclass(frozen=True)
class Printed:
    """A mail's text part, its HTML part and its `rolls.txt`."""

    text: str
    html: str
    attached: str = ""
    excuse: str = ""
    """Why none of it can be compared, if the mail is not the one that its report came in."""

    @cached_property
    def parts(self) -> list[Part]:
        """A mail program may keep only one."""
        html = self.html
        for pattern, replacement in _AS_IN_TEXT:
            html = pattern.sub(replacement, html)
        parts = Part("text", "text", self.text, ":"), Part("html", "HTML", without_markup(html), "\t")
        return [part for part in parts if part.text.strip()] or [parts[0]]


def squeezed(text: str) -> str:
    return _ALTERED_ON_THE_WAY.sub("", one_line(text))
