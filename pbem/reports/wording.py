"""The words of a mail that its `report.json` repeats, by which an edit to either can be told."""

import re
from collections.abc import Mapping
from html import unescape
from typing import Any

from pbem.engine.story import Story
from pbem.engine.text import paragraphs

WORDING = ("summary", "story", "gazette")
"""Keys of `report.json`, each a list of paragraphs."""

_MARKUP = re.compile(r"<(?:!--.*?(?:-->|\Z)|(head|style)\b.*?(?:</\1>|\Z)|[^<>]*>)", re.I | re.S)


def with_summary(report: Mapping[str, Any], story: Story) -> dict[str, Any]:
    """A game may have a key of that name already."""
    summary = [paragraph for sentence in story.summary for paragraph in paragraphs(sentence)]
    return {**report, "summary": report.get("summary", summary)}


def without_markup(html: str) -> str:
    return unescape(_MARKUP.sub("", html))


def wording_printed(report: Mapping[str, Any], text: str, html: str) -> dict[str, list[str]]:
    """The keys that each part prints in full. A host's templates may leave out or reword any of them."""
    told = {key: report[key] for key in WORDING if isinstance(report.get(key), list) and report[key]}
    return {
        part: [key for key in told if all(str(each) in words for each in told[key])]
        for part, words in (("text", text), ("html", without_markup(html)))
    }
