"""What an audit found."""

import re
from dataclasses import dataclass, field

from pbem.engine.text import one_line

_VERIFIED = re.compile("verified", re.IGNORECASE)
_MEANINGS = {
    "verified": "every check was made, and every check passed.",
    "consistent": "nothing disagrees, but not everything could be checked.",
}


class Disagreement(Exception):
    """Something does not check out. An audit stops at the first, and makes it the verdict's failure."""


@dataclass(frozen=True)
class Verdict:
    checked: list[str]
    unchecked: list[str]
    failure: str = ""
    notes: list[str] = field(default_factory=list)
    """What the reader should know that is neither a check made nor one skipped."""

    @property
    def ok(self) -> bool:
        return not self.failure

    @property
    def word(self) -> str:
        if self.failure:
            return "FAILED"
        return "consistent" if self.unchecked else "verified"

    @property
    def meaning(self) -> str:
        return _printable(self.failure) or _MEANINGS[self.word]

    def findings(self) -> dict[str, list[str]]:
        """By title, each list that has anything in it."""
        lists = {"Checked": self.checked, "Not checked": self.unchecked, "Note": self.notes}
        return {title: [*map(_printable, items)] for title, items in lists.items() if items}

    def lines(self) -> list[str]:
        """The verdict for a terminal, with the word itself on the last line."""
        lines = []
        for title, items in self.findings().items():
            lines += [f"{title}:", *(f"  - {item}" for item in items)]
        return [*lines, f"{self.word}: {self.meaning}"]


def _printable(text: str) -> str:
    # Findings quote the file under suspicion, which must not be able to print a pass.
    return _VERIFIED.sub("verif…", one_line(text))
